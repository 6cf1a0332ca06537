"""Each part's formula sheet: Markdown with TeX, made into one page that needs no script or network."""

import html
import re
from collections.abc import Iterator
from pathlib import Path
from string import Template

from ..writing import fingerprint

_PAGE = Path(__file__).with_name("formula_sheet.html").read_text(encoding="utf-8")
_FORMULA_AND_STOP = re.compile(r'<span class="math inline">(?:(?!</span>).)*</span>[.,:;]')
_STAMPS = re.compile(r"<!-- Made by classifierlab sync\. Source (\w+), page (\w+)\. -->\n\Z")


def _stamp(text: str) -> str:
    return fingerprint(text.encode())[:10]


def _text(file: Path) -> str:
    return file.read_text(encoding="utf-8-sig") if file.is_file() else ""


def stale_sheets(root: Path, part: str = "") -> Iterator[Path]:
    """Each sheet that was not made from its source as it is, or that was edited since."""
    for source in sorted(root.glob(f"notebooks/formulas/{part or '[!.]*'}.md")):
        sheet = source.with_suffix(".html")
        stamps = _STAMPS.search(_text(sheet))
        if not stamps or stamps[1] != _stamp(_PAGE + _text(source)) or is_edited(sheet):
            yield sheet


def is_edited(sheet: Path) -> bool:
    """Whether the page holds something that `sync` did not put there."""
    page = _text(sheet)
    stamps = _STAMPS.search(page)
    return not stamps or stamps[2] != _stamp(page[: stamps.start()])


def sheet_bytes(sheet: Path) -> bytes:
    """The page, from the Markdown file beside it. Each second-level heading begins a box."""
    from .publishing import require

    require("latex2mathml", "markdown_it", "mdit_py_plugins")
    from latex2mathml.converter import convert
    from markdown_it import MarkdownIt
    from mdit_py_plugins.dollarmath import dollarmath_plugin

    def mathml(tex: str, options: dict) -> str:
        try:
            return convert(tex, display="block" if options["display_mode"] else "inline")
        except Exception as error:  # its errors have no common class
            raise ValueError(f"{source} has a formula that cannot be read: {tex.strip()}") from error

    source = sheet.with_suffix(".md")
    text = _text(source)
    markdown = MarkdownIt("js-default").use(dollarmath_plugin, renderer=mathml)
    body = _FORMULA_AND_STOP.sub(r'<span class="unbroken">\g<0></span>', markdown.render(text))
    header, *sections = re.split(r"(?=<h2>)", body)
    title = re.search(r"^# +(.+)", text, re.MULTILINE)
    page = Template(_PAGE).substitute(
        title=html.escape(title[1] if title else source.stem),
        header=header,
        sections="".join(f"<section>\n{section}</section>\n" for section in sections),
    )
    stamps = f"<!-- Made by classifierlab sync. Source {_stamp(_PAGE + text)}, page {_stamp(page)}. -->\n"
    return (page + stamps).encode()
