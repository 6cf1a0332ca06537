"""The checks of each lesson's gaps, tried as a reader meets them."""

import ast
import re

from classifierlab.course.gaps import is_gap, read_gaps
from classifierlab.course.practice import feedback
from classifierlab.course.tasks import Raised
from classifierlab.material import lesson_file, material
from course_files import cells, every_lesson, tags


def gaps_of(lesson):
    return read_gaps(lesson_file("exercises/gaps", lesson))


@every_lesson
def test_each_gap_passes_when_it_is_written_as_in_the_worked_lesson(lesson, run_cell):
    names, written = {}, []
    run_cell("import numpy as np\nimport classifierlab as cl", names)
    for cell in cells("notebooks", lesson):
        if is_gap(cell):
            written.append(ast.parse(cell.source).body[-1].name)
            said = run_cell(f"{cell.source}\ncl.check({written[-1]}, lesson={lesson!r})", names)
            assert said.passed, said
            names[written[-1]] = None  # as if it were wrong, which must not fail the later gaps
        elif "given" in tags(cell):
            run_cell(cell.source, names)
    assert written == list(gaps_of(lesson))
    assert len(written) >= 3


@every_lesson
def test_each_gap_has_hints_and_random_cases_and_names_its_usual_mistakes(lesson):
    for gap in gaps_of(lesson).values():
        assert len(gap.hints) >= 2 and len(gap.mistakes) >= 2 and gap.draw, gap.name
        assert [outcome for outcome in gap.expected if isinstance(outcome, Raised)] == [], gap.name
        for wrong in gap.mistakes:
            assert feedback(gap, wrong).advice == f"Likely cause: {' '.join(wrong.__doc__.split())}", gap.name


@every_lesson
def test_a_folded_cell_says_what_it_does(lesson):
    for cell in cells("notebooks", lesson):
        if "hide-input" in tags(cell):
            assert cell.source.startswith("# ") and not is_gap(cell), cell.source


@every_lesson
def test_the_answer_to_a_prediction_is_out_of_sight(lesson):
    lesson_cells = cells("notebooks", lesson)
    for number, cell in enumerate(lesson_cells):
        if cell.cell_type == "markdown" and "**Predict" in cell.source:
            later = lesson_cells[number + 1 :]
            answer = next(i for i, c in enumerate(later) if "<summary>Answer</summary>" in c.source)
            for between in later[:answer]:
                assert not between.get("outputs") or {"explorer", "hide-output"} & set(tags(between)), (
                    cell.source
                )


@every_lesson
def test_the_fields_words_are_used(lesson):
    folders = ["notebooks"] + ["exercises/solutions"] * (not lesson.startswith("00"))
    texts = [cell.source for folder in folders for cell in cells(folder, lesson)]
    texts += [
        lesson_file(f"exercises/{kind}", lesson).read_text(encoding="utf-8") for kind in ("quizzes", "gaps")
    ]
    private = r"\b(piles?|borders?|giveaways?|holes?|many comparisons|(?:a|its|their|larger|equal) say)\b"
    assert re.findall(private, "\n".join(texts), re.IGNORECASE) == []


@every_lesson
def test_each_term_in_bold_is_in_the_glossary(lesson):
    terms = " ".join(
        re.findall(r"(?m)^\| (.*?) \|", material("docs/glossary.md").read_text(encoding="utf-8"))
    )
    prose = "\n".join(cell.source for cell in cells("notebooks", lesson) if cell.cell_type == "markdown")
    labels = r"You will|You need|Time|Predict|Practise|Next|Further reading|Sources|\[?\d\d "
    bold = [
        term
        for term in re.findall(r"\*\*(.+?)\*\*", re.sub(r"`[^`]*`", "e", prose))
        if not re.match(labels, term)
    ]
    assert [term for term in bold if re.sub(r"e?s$", "", term.lower()) not in terms.lower()] == []
