"""A notebook's cells as blocks of HTML for a slide."""

import base64
import html
import io
import mimetypes
import re
from pathlib import Path
from urllib.parse import unquote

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
    text = re.sub(r'href="(\d\d_[\w-]+)\.ipynb[^"]*"', r'href="\1.html"', _MARKDOWN.render(source))
    return re.sub(r'<a href="(?!https?:|\d\d_[\w-]+\.html)[^>]*>(.*?)</a>', r"\1", text, flags=re.DOTALL)


def shows_code(cell: NotebookNode) -> bool:
    """A room wants a figure, not the line that drew it. The live slides keep the same rule."""
    tags = cell.metadata.get("tags", [])
    return "show-code" in tags or not ("hide-code" in tags or "hide-input" in tags or "alt" in cell.metadata)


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


def _with_pictures(text: str, cell: NotebookNode, folder: Path) -> str:
    """The HTML of a text cell with its pictures inside it, whether they were pasted in or are files."""

    def embedded(match: re.Match) -> str:
        name = unquote(html.unescape(match[2]))
        if pasted := cell.get("attachments", {}).get(name.removeprefix("attachment:")):
            kind, data = next(iter(pasted.items()))
        elif (folder / name).is_file():
            kind, data = (
                mimetypes.guess_type(name)[0],
                base64.b64encode((folder / name).read_bytes()).decode(),
            )
        else:
            raise ValueError(f"A lesson shows the picture {name}, which is not in {folder}.")
        return f'{match[1]}data:{kind};base64,{data}"'

    return re.sub(r'(<img [^>]*?src=")(?!https?:|data:)([^"]+)"', embedded, text)


def as_html(cell: NotebookNode, folder: Path) -> str:
    """A cell of a notebook that is in this folder."""
    if cell.cell_type == "markdown":
        return f'<div class="prose">{_with_pictures(prose(cell.source), cell, folder)}</div>'
    code = pygments.highlight(cell.source, PythonLexer(), HtmlFormatter(nowrap=True)).rstrip()
    blocks = [f'<pre class="code">{code}</pre>'] if shows_code(cell) else []
    return "".join(blocks + [_output(out, cell.metadata.get("alt", "")) for out in cell.get("outputs", [])])
