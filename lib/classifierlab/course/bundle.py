"""`classifierlab bundle`: write a student edition of a course, as a zip that sets itself up.

Nothing goes in merely because it lies in the course's folders. A file needs a reason to be there.
"""

import argparse
import json
import posixpath
import re
import tomllib
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import unquote

from ..material import PACKAGED, Course, number_of, read_course
from ..writing import Output, zipped
from .contents import contents, source_course, title_of
from .notebook_json import notebook_cells

_PACKAGE = Path(__file__).resolve().parents[1]
_SET_UP = ["run.py", "pyproject.toml", "hatch_build.py", "LICENSE"]
_SET_UP += ["requirements.lock", "requirements-dev.lock", "environment.yml"]
_PAGES = ["first-week", "your-progress", "own-data", "reading-files", "reading-the-library", "departures"]
_PAGES += ["classifiers", "trees", "ensembles", "evaluation", "symbolic"]
_OF_A_LESSON = ["notebooks/{0}.ipynb", "exercises/{0}.ipynb", "exercises/solutions/{0}.ipynb"]
_OF_A_LESSON += ["exercises/quizzes/{0}.toml", "exercises/gaps/{0}.py", "notebooks/formulas/{1}.md"]
_OF_THE_COURSE = ["data/README.md", "exercises/worksheets.ipynb"]
_GRADED = re.compile(r"BEGIN\W+(HIDDEN\W+TESTS|MARK\W+SCHEME)", re.IGNORECASE)
_README = """\
# {title}

{author}In this course you build the classic classifiers yourself, in Jupyter notebooks. You need basic
Python and school algebra.

With Python 3.11 or newer, open a terminal in this folder, and type:

    python run.py start

The first time, that takes a few minutes and needs the internet. Then it opens the course in your
browser. Type the same command whenever you want to go on. If something goes wrong, see [the first
week](docs/first-week.md).

Your own copies of the lessons go to `classifierlab-course` in your home folder. Work there: the notebooks
in *this* folder are the originals, with their gaps filled in. If you get a newer zip, unpack it and start
from it. Your answers are carried into the new lessons.

Graded assignments are handed out separately. Put each one, with any data files that come with it, in your
`classifierlab-course` folder, and open it there.

## Lessons

{lessons}

Look things up in the [glossary](docs/glossary.md) and the [notation](docs/notation.md). Code and lessons
from classifierlab are under the [MIT licence](LICENSE). The [data sets](data/README.md) keep their own
licences and credits.
"""


def _text(name: str, content: bytes) -> str:
    if name.endswith(".ipynb"):
        return "\n".join(cell["source"] for cell in notebook_cells(content, name))
    return content.decode(errors="replace") if name.endswith((".py", ".md", ".toml")) else ""


def _led_to(name: str, text: str, others: list[str]) -> Iterator[str]:
    """The files that a notebook, module or page imports, loads, or names by their path."""
    statements = re.findall(r"(?m)^\s*(?:from|import) (?:[^(\n]*\([^)]*\)|.*)", text)
    imported = {"__init__", *re.findall(r"\w+", " ".join(statements))}
    loaded = re.findall(r"""\bload(?:_table)?\(\s*["'](.+?)["']""", text)
    text = unquote(text)
    for other in others:
        top, _, path = other.partition("/")
        file = Path(path)
        is_imported = file.suffix == ".py" and file.stem in imported
        is_loaded = top == "data" and str(file.with_suffix("")) in loaded
        is_named = path in text and re.search(rf"(?<![\w.-]){re.escape(path)}(?![\w-])", text)
        # The project names a reader's own table and results, and the lecturer may have some beside it.
        is_an_example = top == "notebooks" and name.startswith("notebooks/project_")
        if is_imported or is_loaded or (is_named and not is_an_example):
            yield other


def _used(course: Course) -> dict[str, bytes]:
    """The lessons with their exercises and pages, and each file that one of those leads to."""
    files = contents(course)
    wanted = [place.format(lesson, number_of(lesson)) for lesson in course.lessons for place in _OF_A_LESSON]
    used = [name for name in files if name in wanted + _OF_THE_COURSE or name.startswith("docs/")]
    for name in used:
        text = _text(name, files[name])
        if _GRADED.search(text):
            raise ValueError(
                f"{course.folder / name} holds hidden tests or a mark scheme, and students would get it. "
                "Move it to exercises/graded/, and remove any link to it."
            )
        used += _led_to(name, text, [other for other in files if other not in used])
    return {name: files[name] for name in used}


def _course_files(course: Course) -> dict[str, bytes]:
    """Its own files, and those of the package in which `cl.load`, `cl.quiz` and `cl.recall` look next."""
    own = _used(course)
    packaged = own if course.folder == PACKAGED else _used(read_course(PACKAGED))
    second_place = ("data/", "docs/", "exercises/quizzes/", "exercises/solutions/", "exercises/gaps/")
    dropped = {f"notebooks/{name}.ipynb" for name in read_course(PACKAGED).lessons}
    return {
        name: packaged[name] for name in packaged if name.startswith(second_place) or name in dropped
    } | own


def _library() -> dict[str, bytes]:
    names = (file.relative_to(_PACKAGE).as_posix() for file in sorted(_PACKAGE.rglob("*")) if file.is_file())
    unwanted = re.compile(r"^material/|(^|/)(\.|__pycache__)|\.mine-|~$")
    return {f"lib/classifierlab/{n}": (_PACKAGE / n).read_bytes() for n in names if not unwanted.search(n)}


def _settings(course: Course) -> bytes:
    """Without the lecturer's comments, or the path that their folder was copied from."""
    settings = tomllib.loads((course.folder / "course.toml").read_text(encoding="utf-8-sig"))
    kept = [name for name in settings if name not in ("copy_of", "gaps")]
    return "".join(f"{name} = {json.dumps(settings[name], ensure_ascii=False)}\n" for name in kept).encode()


def _unlinked(page: str, files: dict[str, bytes]) -> bytes:
    """A page of the manual, with plain text for each link to something that students do not get."""

    def link_or_text(link: re.Match) -> bytes:
        return link[0] if posixpath.normpath(f"docs/{link[2].decode()}") in files else link[1]

    return re.sub(rb"!?\[([^\[\]]*)\]\(([^\s:()#]+)(#[^)]*)?\)", link_or_text, files[page])


def student_edition(course: Course) -> dict[str, bytes]:
    """Each file by its path. The folder is a checkout in which this course is the package's own."""
    lessons = "\n".join(f"- {title_of(course.notebook(lesson))}" for lesson in course.lessons)
    readme = _README.format(
        title=course.title, author=course.author and f"{course.author}\n\n", lessons=lessons
    )
    pages = [f"docs/{page}.md" for page in _PAGES]
    files = {name: (PACKAGED / name).read_bytes() for name in [*_SET_UP, *pages]}
    files |= _course_files(course) | {"README.md": readme.encode(), "course.toml": _settings(course)}
    files |= {name: _unlinked(name, files) for name in files if name.startswith("docs/")}
    return files | _library()


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--out", type=Path, required=True, metavar="FILE.zip", help="the zip to write")


def run(options: argparse.Namespace) -> int:
    out = options.out.expanduser()
    if out.suffix.lower() != ".zip" or out.is_dir():
        raise ValueError(f"--out must name a zip file, such as course.zip, and not {out}.")
    course = source_course(options.course)
    files = student_edition(course)
    content = zipped({f"{out.stem}/{name}": files[name] for name in sorted(files)})
    for kept in Output(out.parent, "bundle").write({out.name: content}):
        print(kept)
    print(f"Wrote {out}. Students unpack it and type: python run.py start")
    if unused := [name for name in course.files() if name not in files]:
        print(
            "Left out, as no lesson uses them (to include one, name it in data/README.md):",
            *unused,
            sep="\n  ",
        )
    return 0
