"""Picks a student's notebook from their files, and reads its code and written answers without running it."""

import io
import json
import re
from dataclasses import dataclass, field

from .assignment import NO_ANSWER, Assignment, kind_of, student_text
from .downloads import File, Student, files_in_zip, without_earlier_uploads

MAX_NOTEBOOKS = 20
MAX_CHARACTERS = 1_000_000
NOT_FOUND = "(This answer could not be found. Please look in the notebook.)"


@dataclass(frozen=True)
class Cell:
    is_code: bool
    text: str
    id: str
    grade_id: str


@dataclass
class Submission:
    student: Student
    code: list[str] = field(default_factory=list)
    answers: dict[str, str] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    problem: str | None = None


def _cells(content: bytes) -> list[Cell]:
    try:
        cells = []
        for cell in json.loads(content)["cells"]:
            text = "".join(cell.get("source") or "").encode(errors="replace").decode()
            grade_id = ((cell.get("metadata") or {}).get("nbgrader") or {}).get("grade_id")
            cells.append(Cell(cell["cell_type"] == "code", text, str(cell.get("id")), str(grade_id)))
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError):
        raise ValueError("it is not a notebook, or it is damaged") from None
    return cells


def _squeezed(text: str) -> str:
    return "".join(text.split())


def _answer(cells: list[Cell], handout: list[str], position: int, name: str) -> str:
    """All that the student put between a question and the next cell of the handout, or in the answer cell."""
    known = {text: index for index, text in enumerate(handout) if NO_ANSWER.replace(" ", "") not in text}
    texts = [_squeezed(cell.text) for cell in cells]
    asked = [index + 1 for index, text in enumerate(texts) if text == handout[position - 1]]
    marked = [i for i, cell in enumerate(cells) if name == cell.grade_id or cell.id == f"cell-{position + 1}"]
    chosen = set(marked)
    for index in asked + marked:
        while index < len(cells) and texts[index] not in known:
            chosen.add(index)
            index += 1
    written = [cells[index].text for index in sorted(chosen) if texts[index] not in known]
    answer = "\n\n".join(filter(None, (re.sub(f"(# )?{NO_ANSWER}", "", text).strip() for text in written)))
    return answer or ("" if asked and written else NOT_FOUND)


def _work(cells: list[Cell], assignment: Assignment) -> tuple[list[str], dict[str, str]]:
    handout = [_squeezed(student_text(cell)) for cell in assignment.cells]
    positions = [index for index, cell in enumerate(assignment.cells) if kind_of(cell) == "answer"]
    code = [cell.text for cell in cells if cell.is_code]
    if sum(map(len, code)) > MAX_CHARACTERS or len(cells) > 5000:
        raise ValueError(f"it has more than {MAX_CHARACTERS:,} characters of code, or 5,000 cells")
    if not any(re.search(rf"\b{task.name}\b", text) for task in assignment.tasks for text in code):
        raise ValueError("it has none of this assignment's tasks")
    places = zip(assignment.questions, positions, strict=True)
    return code, {question.name: _answer(cells, handout, at, question.name) for question, at in places}


def _notebooks(files: list[File], problems: list[str]) -> list[File]:
    """The files that may be notebooks, also from inside the student's own zip."""
    unpacked = []
    for file in files:
        try:
            unpacked += (
                files_in_zip(io.BytesIO(file.read())) if file.name.lower().endswith(".zip") else [file]
            )
        except Exception as error:  # a damaged archive can fail in many ways
            problems.append(f"Cannot read {file.name}: {error}.")
    return [file for file in unpacked if ".ipynb" in file.name.lower()] or unpacked[:MAX_NOTEBOOKS]


def read_submission(student: Student, files: list[File], assignment: Assignment) -> Submission:
    """Of several notebooks, copies and untouched handouts do not count. If two remain, a person decides."""
    latest = without_earlier_uploads(files) if student.lms == "Canvas" else files
    notes = ["Canvas marks it as late."] if any(file.is_late for file in latest) else []
    notes += ["An earlier upload was left out."] if len(latest) < len(files) else []
    problems: list[str] = []
    notebooks, found = _notebooks(latest, problems), {}
    if len(notebooks) > MAX_NOTEBOOKS:
        return Submission(student, notes=notes, problem=f"There are more than {MAX_NOTEBOOKS} notebooks.")
    for file in notebooks:
        try:
            work = _work(_cells(file.read()), assignment)
            found[json.dumps(work)] = file.name, *work
        except Exception as error:
            problems.append(f"Cannot read {file.name}: {error}.")

    untouched = [student_text(cell) for cell in assignment.cells if cell["cell_type"] == "code"]
    worked = [
        (name, code, said) for name, code, said in found.values() if code != untouched or any(said.values())
    ]
    choices = worked or ([] if problems else list(found.values()))
    if len(choices) > 1:
        names = ", ".join(name for name, _, _ in choices)
        return Submission(student, notes=notes, problem=f"There are different notebooks: {names}. Keep one.")
    if not choices:
        return Submission(student, notes=notes, problem=" ".join(problems[:3]) or "There is no notebook.")
    _, code, answers = choices[0]
    return Submission(student, code, answers, notes + problems[:3])
