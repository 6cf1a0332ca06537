"""What the site adds to a page, as Markdown: notes, and places for exercises, quizzes and progress.

This HTML is all that a reader without scripts gets. `web/page.js` finds it by its classes.
"""

import json
import re
from html import escape

from ..quizzes import Quiz

NOTES = {
    "first": """
**On this site you install nothing.** The lessons are written for JupyterLab, and a few things differ
here. Every cell has been run for you, so where the text says "run the cell", read its output, or unfold
it. You can change only the gaps, under "Your turn": write your code there, and press *Check*. Explorers
and quizzes work in the page. You can skip what is said about changing other cells, and about kernels,
saving and the terminal. [Your progress](../progress.md) is kept in this browser.
""",
    "gaps": """
The outputs and figures on this page were made with the course's functions. They do not change when you
write yours. To see your own functions at work in them, take the lesson in JupyterLab.
""",
    "practice": """
On this site, press *Check* where the text says to run a cell and its check. NumPy is there as `np`, and
a task may call your functions from the tasks above it.
""",
    "choice": """
On this site, write your letter and your reason on paper. Then press *Show code cell output*, below.
""",
    "milestone": """
**On this site a milestone is for reading**, since it needs pandas and scikit-learn. Its results come
from the course's functions. To run it with yours, press *Export* in [Your progress](../progress.md),
[install the course](../docs/first-week.md), and put the exported file into your course folder.
""",
    "project": """
**On this site the project is for reading.** To do it with a table of your own, [install the
course](../docs/first-week.md).
""",
    "worksheets": """
This site has one set of problems. Work each on paper, and then unfold its key. Fresh numbers and checks
need [the installed course](../docs/first-week.md).
""",
}
NO_EDITOR = '<p class="lab-missing">This copy of the site was built without editors and Check buttons.</p>'
PROGRESS = """# Your progress

Your code and your results are kept in this browser, and are sent nowhere. A browser can clear them, so
*Export* them now and then. *Import* merges such a file, from another browser or from your course folder, with
what is here.
"""


def _raw(html: str) -> str:
    """Markdown that holds this HTML, whatever is in it."""
    fence = "`" * (3 + max(map(len, re.findall("`+", html)), default=0))
    return f"{fence}{{raw}} html\n{html}\n{fence}"


def _as_attribute(value: object) -> str:
    return escape(json.dumps(value))


def _needs_scripts(what: str) -> str:
    return (
        f'<noscript><p class="lab-missing">{what} needs JavaScript.</p></noscript>'
        f'<p class="lab-missing lab-if-file" hidden>{what} needs a web server, and this page was opened '
        "from a file. <code>classifierlab site --serve</code> starts one.</p>"
    )


def note(name: str) -> str:
    return f'<div class="lab-note">\n\n{NOTES[name]}\n\n</div>'


def head(scripts: str) -> str:
    """Loads the styles and scripts from their folder."""
    sheets = "".join(f'<link rel="stylesheet" href="{scripts}/{name}.css">' for name in ("page", "quiz"))
    return _raw(f'{sheets}<script defer src="{scripts}/start.js"></script>')


def exercise(item: str, blank: str, help_html: str, can_check: bool) -> str:
    from pygments import formatters, highlight, lexers

    name = item.rpartition("/")[2]
    code = highlight(blank, lexers.PythonLexer(), formatters.HtmlFormatter(cssclass="highlight lab-blank"))
    missing = _needs_scripts("Writing and checking code here") if can_check else NO_EDITOR
    box = f'<div class="lab-exercise" id="write-{name}" data-item="{item}" data-name="{name}">'
    return _raw(f'{box}{code}{missing}<div class="lab-help">{help_html}</div></div>')


def quiz(questions: list[dict], anchor: str) -> str:
    still = Quiz(questions=questions).as_html() + _needs_scripts("Keeping your score")
    return _raw(
        f'<div class="lab-quiz" id="{anchor}" data-questions="{_as_attribute(questions)}">{still}</div>'
    )


def progress(lessons: list[dict], scripts: str) -> str:
    """The whole page "Your progress"."""
    missing = _needs_scripts("Keeping your progress")
    box = f'<div class="lab-progress" data-lessons="{_as_attribute(lessons)}">{missing}</div>'
    return "\n\n".join([PROGRESS, head(scripts), _raw(box)])
