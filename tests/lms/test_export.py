"""The command's files, as each system's importer would read them."""

import json
import tomllib
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st
from nbformat.v4 import new_markdown_cell

from classifierlab.course.lms.bank import Answer, Bank, Question, literal
from classifierlab.course.lms.formats import FORMATS
from classifierlab.course.markup import markup
from classifierlab.material import PACKAGED, read_course
from lms_importers import READERS, seen
from small_course import command, write

AWKWARD = (
    r"""x<y & <b>z</b> &lt; ]]> $5 $$a$$ \(b\) \[c\] \begin{d} [x] {#a} {{ 1 }} *e* # _f_ H(y) "é" '🍒'"""
)


@pytest.fixture(params=READERS)
def system(request):
    return request.param


def export(system, out, *options):
    return command("quizzes", "--format", system, "--out", out, "--variants", 2, *options)


def read(system, out, part):
    (file,) = out.glob(f"{system}-{part}.???")
    return READERS[system](file.read_bytes())


def through(system, bank):
    (group,) = READERS[system](FORMATS[system][0]("A course", [bank]))
    return group


def own_course(folder, lessons=("30_fruit",), title="Fruit", heading="Ripeness", **question):
    write(folder, "course.toml", f"title = {json.dumps(title)}\nlessons = {json.dumps(lessons)}")
    for lesson in lessons:
        write(folder, f"notebooks/{lesson}.ipynb", [new_markdown_cell(f"# {heading}")])
    question = {"ask": "Which?", "right": ["This", "It is."], "wrong": [["That", "It is not."]]} | question
    lines = [f"{key} = {json.dumps(value, ensure_ascii=False)}" for key, value in question.items()]
    write(folder, "exercises/quizzes/30_fruit.toml", "\n".join(["[[question]]", *lines]))
    return folder


def as_read(text):
    return " ".join(text.replace("`", "").split())


def test_every_question_of_the_course_arrives_with_its_answer_and_explanations(system, tmp_path):
    assert export(system, tmp_path) == 0
    files = (PACKAGED / f"exercises/quizzes/{lesson}.toml" for lesson in read_course(PACKAGED).lessons)
    quizzes = [tomllib.loads(file.read_text(encoding="utf-8"))["question"] for file in files if file.exists()]
    groups, places = read(system, tmp_path, "lessons"), Counter()
    for group, quiz in zip(groups, quizzes, strict=True):
        assert group.shuffles and group.pick is None
        assert sorted(q.name for q in group.questions) == [q.name for q in group.questions]
        for question, source in zip(group.questions, quiz, strict=True):
            assert (seen(question.html), question.numerical) == (as_read(source["ask"]), False)
            wanted = [(source["right"], 1), *((option, 0) for option in source["wrong"])]
            assert sorted((seen(text), seen(why), credit) for text, credit, why, _ in question.answers) == (
                sorted((as_read(text), as_read(why), credit) for (text, why), credit in wanted)
            )
            places[[credit for _, credit, _, _ in question.answers].index(1)] += 1
    assert max(places.values()) < 0.3 * places.total()  # in case the system is told not to shuffle
    above = ["classifierlab", "Lessons"] if system == "moodle" else []
    assert groups[2].path == [*above, "02 · The perceptron: learning from mistakes"]
    assert [*above, "Part 3 wrap-up: Trees"] in [group.path for group in groups]

    problems = read(system, tmp_path, "problems")
    assert [len(group.questions) for group in problems] == [2] * 10
    assert {question.points for group in groups + problems for question in group.questions} == {1}
    if system == "canvas":
        assert {group.pick for group in problems} == {1}
        assert {group.settings["available"] for group in groups + problems} == {"false"}
    else:
        assert problems[3].path == ["classifierlab", "Problems", "06 · Problem: Kappa"]


@pytest.mark.parametrize("number", [0, -0.0, 0.01, -0.01, -0.038, -17, 0.305, 13.25])
def test_a_number_within_a_hundredth_is_right_and_a_usual_mistake_is_not(system, number):
    answers = [Answer(number, "", True), Answer(number + 1, "<p>Advice</p>", False)]
    bank = Bank("Numbers", [Question("n", "<p>How many?</p>", answers, "<p>Steps</p>")], numerical=True)
    (question,) = through(system, bank).questions
    credits = [question.mark(f"{number + off:.4f}")[0] for off in (-0.0101, -0.01, 0, 0.01, 0.0101)]
    assert credits == [0, 1, 1, 1, 0]
    assert question.mark(round(number + 1, 3)) == (0, "<p>Advice</p>" if system == "moodle" else "")
    assert question.general == "<p>Steps</p>"


def test_a_lecturers_text_stays_text(system, tmp_path):
    texts = {"ask": f"{AWKWARD} `a[b[0]]>1`", "right": ["0", AWKWARD], "wrong": [[AWKWARD, "a\x01b"]]}
    course = own_course(tmp_path / "course", title="AI/ML & <you>/", heading="/TP/FP: x<y", **texts)
    assert export(system, tmp_path / "out", "--course", course) == 0
    (group,) = read(system, tmp_path / "out", "lessons")
    assert group.path == ["AI/ML & ＜you>/", "Lessons", "30 · /TP/FP: x＜y"][-len(group.path) :]
    (question,) = group.questions
    assert seen(question.html) == f"{AWKWARD} a[b[0]]>1" and "<code>a[b[0]]&gt;1</code>" in question.html
    answers = {(seen(text), credit, seen(why)) for text, credit, why, _ in question.answers}
    assert answers == {("0", 1, AWKWARD), (AWKWARD, 0, "a b")}
    assert not any(start in question.html for start in ("$$", r"\(", r"\[", r"\begin"))  # of mathematics
    assert question.html.startswith('<span class="nolink">')  # or Moodle makes a picture of (y)
    assert [file.stem for file in (tmp_path / "out").glob("[!.]*")] == [f"{system}-lessons"]


@given(st.lists(st.sampled_from([*"<>&$\\([]\"'ab;#{%", "]]>", "&amp;", "<!--"]), min_size=1).map("".join))
def test_any_text_comes_through(text):
    html = literal(markup(text))
    bank = Bank("Text", [Question("q", html, [Answer(html, html, False), Answer(html, html, True)])])
    for system in READERS:
        (question,) = through(system, bank).questions
        assert [(seen(a), credit, seen(why)) for a, credit, why, _ in question.answers] == [
            (text, 0, text),
            (text, 1, text),
        ]


def test_a_folder_keeps_its_secret_variants_and_the_lecturers_edits(tmp_path, capsys):
    course = own_course(tmp_path / "course", lessons=("30_fruit", "06_measuring_classifiers"))
    one, other = tmp_path / "one", tmp_path / "other"

    def variants(system, out):
        assert export(system, out, "--course", course) == 0
        return [question.html for group in read(system, out, "problems") for question in group.questions]

    first = variants("moodle", one)
    assert len(first) == 4 and variants("canvas", one) == first
    assert not set(first) & set(variants("moodle", other))
    assert len(read("moodle", one, "lessons")) == 2  # as `cl.quiz` does, it finds 06's quiz in the package
    seed = (one / "quiz-seed.txt").read_bytes().strip()
    assert len(seed) == 16 and seed not in (one / "moodle-problems.xml").read_bytes()

    (one / "moodle-lessons.xml").write_text("edited")
    assert export("moodle", one, "--course", course) == 0
    assert (one / "moodle-lessons.mine-1.xml").read_text() == "edited"
    assert "answers are in every student's course folder" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("changes", "options", "message"),
    [
        ({"wrong": []}, [], "30_fruit.toml has no wrong option"),
        ({"right": "This"}, [], "30_fruit.toml is not a quiz"),
        ({"ask": "Why? " * 4000}, [], "is over 16,384 characters"),
        ({"lessons": ["31_nuts"]}, [], "has a quiz, as exercises/quizzes/LESSON.toml"),
        ({}, ["--variants", 0], "--variants must be from 1 to 200"),
        ({}, ["--variants", 201], "--variants must be from 1 to 200"),
    ],
)
def test_what_cannot_be_imported_is_refused(changes, options, message, tmp_path, capsys):
    course = own_course(tmp_path / "course", **changes)
    assert export("moodle", tmp_path / "out", "--course", course, *options) == 2
    assert message in capsys.readouterr().err and not (tmp_path / "out").exists()
