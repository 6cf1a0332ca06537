"""The cells of a student's notebook or script, and the written answers in them. Nothing is run."""

import json
import re
from dataclasses import dataclass

from .assignment import NO_ANSWER, Assignment, kind_of, student_text

MAX_CELLS = 5000
MAX_CHARACTERS = 1_000_000
NOT_FOUND = "(This answer could not be found. Please look in the notebook.)"

_PROSE = re.compile(
    r"""#|["']|(?!(for|from|if|elif|while|with|assert|return|import)\b)(?![\w.]+\()([^\s=]+ +){3}\w"""
    r"""|(?!get_ipython).*["'](?:[^\s"']+ +){7}\w"""  # a sentence that is printed, or given a name
)


@dataclass(frozen=True)
class Cell:
    is_code: bool
    text: str
    id: str = ""
    grade_id: str = ""


def notebook_cells(content: bytes) -> list[Cell]:
    try:
        cells = []
        for cell in json.loads(content)["cells"]:
            text = "".join(cell.get("source") or "").encode(errors="replace").decode()
            grade_id = ((cell.get("metadata") or {}).get("nbgrader") or {}).get("grade_id")
            cells.append(Cell(cell["cell_type"] == "code", text, str(cell.get("id")), str(grade_id)))
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError):
        raise ValueError("it is not a notebook, or it is damaged") from None
    return _within_limits(cells)


def script_cells(text: str) -> list[Cell]:
    """A notebook that was exported as a script. Its text cells have become comments."""
    code = re.split(r"(?m)^# (?:In\[.*\]:|%%.*)$", text)
    code = [re.sub(r"(?m)^#.*", "", part) for part in code]
    comments = re.findall(r"(?m)^# (?!In\[|%%|coding:)(.*)", text)
    return _within_limits([*(Cell(True, part) for part in code), Cell(False, "\n".join(comments))])


def _within_limits(cells: list[Cell]) -> list[Cell]:
    if sum(len(cell.text) for cell in cells if cell.is_code) > MAX_CHARACTERS or len(cells) > MAX_CELLS:
        raise ValueError(f"it has more than {MAX_CHARACTERS:,} characters of code, or {MAX_CELLS:,} cells")
    return cells


def squeezed(text: str) -> str:
    return "".join(text.split())


def _answer_cells(cells: list[Cell], handout: list[str], position: int, name: str) -> tuple[list[int], bool]:
    """Where the answer is, and whether its question is still there.

    That is the answer cell, and all between the question and the next cell of the handout.
    """
    known = {text for text in handout if squeezed(NO_ANSWER) not in text}
    texts = [squeezed(cell.text) for cell in cells]
    asked = [index + 1 for index, text in enumerate(texts) if text == handout[position - 1]]
    marked = [i for i, cell in enumerate(cells) if name == cell.grade_id or cell.id == f"cell-{position + 1}"]
    chosen = set()
    for index in asked + marked:
        while index < len(cells) and texts[index] not in known and index not in chosen:
            chosen.add(index)
            index += 1
    return sorted(chosen), bool(asked)


def _lines_handed_out(cell: dict) -> list[str]:
    """A source cell's lines, with those that it had in a handout from before it was reworded."""
    earlier = cell["metadata"].get("classifierlab", {}).get("earlier_lines", [])
    return student_text(cell).splitlines() + earlier


def _is_prose(line: str, cell: Cell) -> bool:
    """Beside a function, only a whole sentence in a comment at the margin may be an answer."""
    if not cell.is_code:
        return True
    defines = re.search(r"(?m)^(def|class) ", cell.text)
    return bool(re.match(r"# *(\S+ +){7}\w", line) if defines else _PROSE.match(line))


def _own_prose(cells: list[Cell], assignment: Assignment) -> str:
    """The lines that the student added in words, wherever they are."""
    given = {squeezed(line) for cell in assignment.cells for line in _lines_handed_out(cell)}
    lines = [
        line.strip()
        for cell in cells
        for line in cell.text.splitlines()
        if line.strip() and squeezed(line) not in given and _is_prose(line, cell)
    ]
    return "\n".join(lines)


def written_answers(cells: list[Cell], assignment: Assignment) -> tuple[dict[str, str], str]:
    """The answer to each question, and any text that the student wrote somewhere else."""
    handout = [squeezed(student_text(cell)) for cell in assignment.cells]
    positions = [index for index, cell in enumerate(assignment.cells) if kind_of(cell) == "answer"]
    answers, used = {}, set()
    for question, position in zip(assignment.questions, positions, strict=True):
        chosen, is_asked = _answer_cells(cells, handout, position, question.name)
        texts = {index: re.sub(f"(# )?{NO_ANSWER}", "", cells[index].text).strip() for index in chosen}
        written = [index for index in chosen if texts[index]]
        answer = "\n\n".join(texts[index] for index in written)
        answers[question.name] = answer or ("" if is_asked and chosen else NOT_FOUND)
        used.update(written[:1])  # a further cell may be the next answer, put above its question
    return answers, _own_prose([cell for index, cell in enumerate(cells) if index not in used], assignment)
