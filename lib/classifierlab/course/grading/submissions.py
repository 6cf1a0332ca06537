"""Picks a student's work from their files: its code, the modules beside it, and its written answers."""

import io
import re
from dataclasses import dataclass, field, replace

from .assignment import Assignment, student_text
from .downloads import File, files_in_zip
from .names import Student, Upload
from .notebooks import MAX_CHARACTERS, Cell, notebook_cells, script_cells, squeezed, written_answers

MAX_NOTEBOOKS = 20
MAX_MODULES = 200


@dataclass
class Submission:
    student: Student
    code: list[str] = field(default_factory=list)
    modules: dict[str, str] = field(default_factory=dict)  # the student's .py files, by path
    answers: dict[str, str] = field(default_factory=dict)
    found: str = ""  # text and files that may hold an answer which is not in its place
    elsewhere: dict[str, str] = field(default_factory=dict)  # for a task, where else it may be written
    notes: list[str] = field(default_factory=list)
    problem: str | None = None
    upload: Upload | None = None  # the one that holds the work, if an LMS named it


@dataclass(frozen=True)
class _Work:
    """A notebook or script with this assignment's tasks. Two that have the same content are equal."""

    file: File = field(compare=False)
    cells: list[Cell] = field(compare=False)
    code: tuple[str, ...]
    answers: tuple[tuple[str, str], ...]
    prose: str = field(compare=False)

    def is_begun(self, assignment: Assignment) -> bool:
        handout = {squeezed(student_text(cell)) for cell in assignment.cells}
        return any(answer for _, answer in self.answers) or any(squeezed(c) not in handout for c in self.code)


def _text(file: File) -> str:
    return file.read().decode("utf-8-sig", errors="replace").replace("\r\n", "\n")


def _unpacked(files: list[File], damaged: list[str]) -> list[File]:
    unpacked = []
    for file in files:
        try:
            inside = files_in_zip(io.BytesIO(file.read())) if file.suffix == ".zip" else [file]
            unpacked += [replace(each, upload=file.upload) for each in inside]
        except Exception as error:  # a damaged archive can fail in many ways
            damaged.append(f"Cannot read {file.name}: {error}.")
    return unpacked


def _works(files: list[File], assignment: Assignment, damaged: list[str], foreign: list[str]) -> list[_Work]:
    """The different works in these files. What is wrong with the other files is added to the two lists."""
    works = []
    for file in files:
        try:
            cells = script_cells(_text(file)) if file.suffix == ".py" else notebook_cells(file.read())
        except Exception as error:
            damaged.append(f"Cannot read {file.name}: {error}.")
            continue
        code = tuple(cell.text for cell in cells if cell.is_code and cell.text.strip())
        if any(re.search(rf"\b{task.name}\b", text) for task in assignment.tasks for text in code):
            answers, prose = written_answers(cells, assignment)
            works.append(_Work(file, cells, code, tuple(answers.items()), prose))
        else:
            foreign.append(f"Cannot read {file.name}: it has none of this assignment's tasks.")
    return list(dict.fromkeys(works))


def _modules(work: _Work, scripts: list[File]) -> dict[str, str]:
    """The .py files by their paths from the notebook. Of two that differ under one name, neither is used."""
    home = work.file.parts[:-1]
    versions: dict[str, set[str]] = {}
    for file in scripts:
        folders = file.parts[len(home) : -1] if file.parts[: len(home)] == home else ()
        if file is not work.file:
            versions.setdefault("/".join([*folders, file.own_name]), set()).add(_text(file))
    modules = {path: texts.pop() for path, texts in versions.items() if len(texts) == 1}
    for text in work.code:
        if written := re.match(r"\s*%%(?:write)?file +(\w+\.py) *\n", text):
            modules[written[1]] = text[written.end() :]
    if sum(map(len, modules.values())) > MAX_CHARACTERS:
        raise ValueError(f"they have more than {MAX_CHARACTERS:,} characters")
    return modules


def _elsewhere(work: _Work, modules: dict[str, str], assignment: Assignment) -> dict[str, str]:
    """The tasks that are also defined in a place which is not run."""
    places = {"a text cell": "\n".join(cell.text for cell in work.cells if not cell.is_code)} | modules
    handout = "\n".join(student_text(cell) for cell in assignment.cells if cell["cell_type"] != "code")
    unwritten = r".*\n(?:(?!def ).*\n)*?[ \t]*raise NotImplementedError"
    return {
        task.name: f"it is defined in {place}"
        for task in assignment.tasks
        for place, text in places.items()
        if re.search(rf"(?m)^def {task.name}\b(?!{unwritten})", text)
        and (place in modules or f"def {task.name}" not in handout)
    }


def _submission(student: Student, files: list[File], assignment: Assignment) -> Submission:
    """Copies and untouched handouts do not count. If two works remain, a person decides."""
    damaged: list[str] = []
    foreign: list[str] = []
    files = _unpacked(files, damaged)
    scripts = [file for file in files if file.suffix == ".py"]
    notebooks = [file for file in files if ".ipynb" in file.name.lower() and file not in scripts]
    others = [file for file in files if file not in scripts and file not in notebooks]
    if len(notebooks) > MAX_NOTEBOOKS or len(scripts) > MAX_MODULES:
        limits = f"There are more than {MAX_NOTEBOOKS} notebooks, or {MAX_MODULES} .py files."
        return Submission(student, problem=limits)

    works = _works(notebooks or ([] if scripts else others[:MAX_NOTEBOOKS]), assignment, damaged, foreign)
    begun = [work for work in works if work.is_begun(assignment)]
    if not begun:  # a script beside a worked notebook is its export, or a module
        begun = _works(scripts, assignment, damaged, [] if works else foreign)
    if len(begun) > 1 and len(late := [work for work in begun if work.file.is_late]) == 1:
        begun = late  # Canvas calls all the files of one attempt late, or none: these are two attempts
    choices = begun or ([] if damaged or foreign else works)
    if len(choices) > 1:
        names = ", ".join(work.file.name for work in choices)
        return Submission(student, problem=f"There are different notebooks: {names}. Keep one.")
    if not choices:
        return Submission(student, problem=" ".join((damaged + foreign)[:3]) or "There is no notebook.")

    work = choices[0]
    try:
        modules = _modules(work, scripts)
    except Exception as error:
        return Submission(student, problem=f"Cannot read the .py files: {error}.")
    attached = [f"{file.name} ({file.size:,} bytes)" for file in others if file is not work.file][:10]
    elsewhere = _elsewhere(work, modules, assignment)
    if damaged or (attached and not begun and not assignment.questions):
        elsewhere = {task.name: "another file could not be read" for task in assignment.tasks} | elsewhere
    notes = (damaged + foreign)[:3] + ([f"Also handed in: {', '.join(attached)}."] if attached else [])
    left_out = [other.prose for other in works if other is not work and other.prose != work.prose]
    found = "\n".join(filter(None, [work.prose, *left_out, *notes]))
    code = [cell.text for cell in work.cells if cell.is_code]
    return Submission(
        student, code, modules, dict(work.answers), found, elsewhere, notes, upload=work.file.upload
    )


def read_submission(student: Student, files: list[File], assignment: Assignment) -> Submission:
    submission = _submission(student, files, assignment)
    submission.upload = submission.upload or min(files, key=lambda file: file.is_late).upload
    if any(file.is_late for file in files):
        submission.notes.insert(0, "Canvas marks it as late.")
    return submission
