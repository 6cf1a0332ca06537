"""A notebook's cells as blocks of HTML for a slide."""

import base64
import html
import io
import re

import pygments
from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin
from nbformat import NotebookNode
from PIL import Image
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer


def _formula(tex: str, options: dict) -> str:
    return html.escape(rf"\[{tex}\]" if options["display_mode"] else rf"\({tex}\)")


_MARKDOWN = MarkdownIt().enable("table").use(dollarmath_plugin, double_inline=True, renderer=_formula)


def prose(source: str) -> str:
    """Markdown as HTML. A link to a lesson leads to its deck; one to another course file becomes text."""
    text = re.sub(r'href="(\d\d_\w+)\.ipynb[^"]*"', r'href="\1.html"', _MARKDOWN.render(source))
    return re.sub(r'<a href="(?!https?:|\d\d_\w+\.html)[^>]*>(.*?)</a>', r"\1", text, flags=re.DOTALL)


def shows_code(cell: NotebookNode) -> bool:
    """A room wants a figure, not the line that drew it. The live slides keep the same rule."""
    tags = cell.metadata.get("tags", [])
    return "show-code" in tags or not ("hide-code" in tags or "alt" in cell.metadata)


def _output(output: NotebookNode, alt: str) -> str:
    data = output.get("data", {})
    if "image/png" in data:
        width, height = Image.open(io.BytesIO(base64.b64decode(data["image/png"]))).size
        return (
            f'<img class="figure" style="--width:{width};--height:{height}" alt="{html.escape(alt)}" '
            f'src="data:image/png;base64,{data["image/png"].strip()}">'
        )
    if "text/html" in data:
        return f'<div class="output">{data["text/html"]}</div>'
    text = output.get("text") or data.get("text/plain", "")
    return f'<pre class="output">\n{html.escape(text.rstrip())}</pre>'


def as_html(cell: NotebookNode) -> str:
    if cell.cell_type == "markdown":
        return f'<div class="prose">{prose(cell.source)}</div>'
    code = pygments.highlight(cell.source, PythonLexer(), HtmlFormatter(nowrap=True)).rstrip()
    blocks = [f'<pre class="code">{code}</pre>'] if shows_code(cell) else []
    return "".join(blocks + [_output(out, cell.metadata.get("alt", "")) for out in cell.get("outputs", [])])
