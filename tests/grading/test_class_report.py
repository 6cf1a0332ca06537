import json
import re
from dataclasses import replace
from textwrap import indent

import pytest

from classifierlab.course.grading.assignment import read_assignment
from classifierlab.course.grading.likeness import look_alikes
from classifierlab.course.grading.shapes import Reader
from classifierlab.material import material
from classroom import LAST_NEAREST, MEANS, MEDIANS, NEAREST, grade, hand_in, notebook, template

LONG_MEDIANS = """\
table = []
for kind in sorted(set(y.tolist())):
    rows = [X[i] for i in range(len(X)) if y[i] == kind]
    middles = []
    for j in range(X.shape[1]):
        column = sorted(row[j] for row in rows)
        half = len(column) // 2
        middles.append(column[half] if len(column) % 2 else (column[half - 1] + column[half]) / 2)
    table.append(middles)
return table"""
LONG_NEAREST = """\
found = []
for row in X:
    best, least = None, float("inf")
    for place, prototype in enumerate(prototypes):
        total = 0
        for a, b in zip(row, prototype):
            total += a - b if a > b else b - a
        if total < least:
            best, least = place, total
    found.append(best)
return found"""


def disguised(code):
    code = re.sub(r"\b(table|rows|half|column|best|total|least|node|counts|values)\b(?!\")", r"my_\1", code)
    return re.sub(r"(?m)^( *)(for .*)$", r"\1print('here')  # my own idea\n\1\2", code)


def test_the_page_counts_marks_and_misconceptions_and_lists_look_alikes(tmp_path):
    works = {f"short{n}.ipynb": notebook() for n in range(3)} | {
        "means.ipynb": notebook(MEANS),
        "<both>.ipynb": notebook(MEANS, LAST_NEAREST),
        "blank.ipynb": notebook(None, "return 0"),
        "first.ipynb": notebook(LONG_MEDIANS, LONG_NEAREST),
        "second.ipynb": notebook(disguised(LONG_MEDIANS), disguised(LONG_NEAREST)),
        "source.ipynb": notebook(after=template().solutions),
        "broken.ipynb": "{",
    }
    marks = grade(hand_in(tmp_path / "class.zip", works), tmp_path / "out")
    assert [marks[name]["total"] for name in ("first", "second", "source")] == ["7", "7", "7"]
    page = (tmp_path / "out/class-report.html").read_text(encoding="utf-8")
    text = " ".join(re.sub(r"<[^>]*>", " ", page).split())
    assert "8 graded, 1 provisional, 1 in review" in text and "Median 7 of 10 , mean 5.2, from 0 to 7" in text
    assert "70–79% 6 60–69% 0" in text
    assert "Mean mark class_medians 9 marked, 1 not attempted 67% nearest 9 marked 85%" in text
    assert (
        "2 These are the means." in text and "1 Of equally near" in text and "1 Wrong in another way" in text
    )
    assert re.findall(r"<li><b>(.*?)</b>", page) == ["first · second", "source"]


def test_the_obvious_short_answer_is_listed_for_nobody():
    reader = Reader(template())
    obvious = [f"def class_medians(X, y): {MEDIANS}", f"def nearest(prototypes, X): {NEAREST}"]
    for size in (1, 2, 150):
        assert look_alikes([reader.answers(obvious)] * size, reader.published) == []


@pytest.mark.parametrize("name", ["linear", "trees", "evaluation", "ensembles", "symbolic", "pipeline"])
def test_a_published_solution_is_listed_however_many_have_it(name):
    assignment = read_assignment(material(f"exercises/graded/{name}"))
    reader = Reader(assignment)
    works = [[], *[assignment.solutions, list(map(disguised, assignment.solutions))] * 10]
    findings = look_alikes([reader.answers(work) for work in works], reader.published)
    assert [finding.works for finding in findings] == [[index] for index in range(1, 21)]


def test_one_answer_that_is_the_published_one_may_be_chance():
    assignment = read_assignment(material("exercises/graded/linear"))
    reader = Reader(assignment)
    for solution in assignment.solutions:
        assert look_alikes([reader.answers([solution])], reader.published) == []


@pytest.mark.parametrize(("copies", "size"), [(2, 150), (3, 5), (30, 150)])
def test_whole_copies_are_listed_however_many_share_them(copies, size):
    reader = Reader(read_assignment(material("exercises/graded/linear")))
    bodies = [LONG_MEDIANS, LONG_NEAREST] * 4
    copy = [f"def {task}(X, y):\n" + indent(body, "    ") for task, body in zip(reader.tasks, bodies)]
    own = [f"def {task}(X, y): return X" for task in reader.tasks]
    answers = [reader.answers(copy)] * copies + [reader.answers(own)] * (size - copies)
    assert [finding.works for finding in look_alikes(answers, reader.published)] == [list(range(copies))]


def test_a_lessons_helper_is_anyones_but_a_lessons_answer_is_published(tmp_path):
    def function(name, body):
        return f"def {name}(X, y):\n" + indent(body, "    ")

    answers = [function("class_medians", LONG_MEDIANS), function("nearest", LONG_NEAREST)]
    lesson = notebook(after=[function("taught", LONG_MEDIANS), *answers])
    hand_in(
        tmp_path, {"course.toml": "", "notebooks/01_a.ipynb": json.dumps(lesson), "notebooks/b.ipynb": "{"}
    )
    reader = Reader(replace(template(), folder=tmp_path / "exercises/graded/template"))
    uses_it = [function("taught", LONG_MEDIANS), function("class_medians", "return taught(X, y)")]
    works = [uses_it, uses_it, answers]
    findings = look_alikes([reader.answers(work) for work in works], reader.published)
    assert findings == [([2], {"class_medians": 1, "nearest": 1})]


def test_code_that_is_hard_to_read_stops_nothing():
    reader = Reader(template())
    bodies = [
        "return " + "1+" * 900 + "1",
        "return " + "(" * 900,
        "a = b; b = a; return a",
        "return nearest(X)",
    ]
    answers = [reader.answers([f"def nearest(X): {body}"]) for body in bodies]
    assert look_alikes(answers, reader.published) == []
