"""The milestones run on a learner's own right code, and on nothing else. nbval runs the worked ones."""

import os
import re
import shutil
import sys

import nbformat
import pytest
from nbclient import NotebookClient

from classifierlab.course.gaps import read_gaps
from classifierlab.course.milestones import WAITING, Milestone, milestone
from classifierlab.course.progress import FILE, read_record
from classifierlab.course.sources import source_of
from classifierlab.course.stages import needs_of
from classifierlab.course.start import lay_out
from classifierlab.course.your_turn import called_by
from classifierlab.material import PACKAGED, lesson_file, number_of, read_course
from classifierlab.plots.explorer import Explorer
from course_files import cells, tags

COURSE = read_course(PACKAGED)
MILESTONES = [name for name in COURSE.lessons if name.startswith("milestone")]
CORE_PATH = {f"{number:02}" for number in [*range(7), *range(9, 15), 18, 19]}
every_milestone = pytest.mark.parametrize("name", MILESTONES)


@pytest.fixture(autouse=True)
def no_library_is_left_imported():
    yield
    for name in [name for name in sys.modules if name.startswith("my_classifiers")]:
        del sys.modules[name]


def gaps_of(lesson):
    return read_gaps(lesson_file("exercises/gaps", lesson))


def needed_gaps(name):
    for lesson, names in needs_of(COURSE.notebook(name)).items():
        yield from ((lesson, gap) for gap in gaps_of(lesson).values() if gap.name in names)


def write_what_it_needs(learner, name):
    for lesson, gap in needed_gaps(name):
        assert "It is saved" in learner.check(source_of(gap.solution), gap.name, lesson).saved


def faults(learner, name="milestone1"):
    work = Milestone(read_course(learner.folder).notebook(name))
    return {function: fault for (_, function), fault in work.faults.items()}


def tries(folder, name):
    return [each["right"] for each in read_record(folder).tries.get(f"milestone/{number_of(name)}", [])]


@every_milestone
def test_it_needs_exactly_the_gaps_that_it_uses_and_all_are_from_earlier_core_lessons(name):
    code = "\n".join(cell.source for cell in cells("notebooks", name) if cell.cell_type == "code")
    used = {}
    for lesson in set(re.findall(r'work\.lesson\("(\d\d)"\)', code)):
        gaps = gaps_of(lesson)
        worked = next(iter(gaps.values())).solution.__globals__
        called = called_by(re.findall(rf"\blesson{lesson}\.(\w+)", code), worked)
        used[lesson] = [gap for gap in gaps if gap in called]
    assert needs_of(COURSE.notebook(name)) == used
    assert set(used) <= CORE_PATH & set(map(number_of, COURSE.lessons[: COURSE.lessons.index(name)]))


@every_milestone
def test_the_worked_notebook_says_whose_functions_ran_and_leads_on(name):
    notebook = cells("notebooks", name)
    shown = str([cell.get("outputs") for cell in notebook])
    assert (
        "runs on the course" in shown and "your functions" not in shown and "Milestone reached" not in shown
    )
    assert all(len(cell.metadata["alt"]) > 30 for cell in notebook if "image/png" in str(cell.get("outputs")))
    assert all(cell.source.startswith("# ") for cell in notebook if "hide-input" in tags(cell))
    assert f"({COURSE.lessons[COURSE.lessons.index(name) + 1]}.ipynb)" in notebook[-1].source
    links = re.findall(r"\]\((\w+)\.ipynb\)", " ".join(cell.source for cell in notebook))
    assert set(links) <= set(COURSE.lessons)


@every_milestone
def test_right_code_reaches_it_and_is_recorded_once(name, learner):
    write_what_it_needs(learner, name)
    learner.names.clear()
    for cell in nbformat.read(f"{name}.ipynb", as_version=4).cells:
        shown = learner.run(cell.source) if cell.cell_type == "code" else None
        if "work.finish(" in cell.source:
            assert shown.passed and learner.run(cell.source).passed
        if isinstance(shown, Explorer):
            menu, other = shown.controls.values()
            other.value = getattr(other, "max", True)
            for option in menu.options:
                menu.value = option
                assert shown.problem is None, shown.text
    assert tries(learner.folder, name) == [True]
    for lesson, gap in needed_gaps(name):
        assert getattr(learner.names[f"lesson{lesson}"], gap.name).__module__.startswith("my_classifiers.")


def test_with_blank_code_run_all_ends_calmly_without_a_score(learner):
    """One real kernel takes all five in turn. A cell of the learner's own still runs."""
    notebook = nbformat.v4.new_notebook()
    for name in MILESTONES:
        notebook.cells += nbformat.read(f"{name}.ipynb", as_version=4).cells
    notebook.cells.append(nbformat.v4.new_code_cell("print(6 * 7)"))
    NotebookClient(notebook, coalesce_streams=True).execute(cwd=learner.folder / "notebooks")

    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert {output.text for output in outputs if "text" in output} == {f"{WAITING}\n", "42\n"}
    lists = [output.data for output in outputs if "data" in output]
    for name, shown in zip(MILESTONES, lists, strict=True):
        wanted = [f"{gap.name}, lesson {lesson}: not written yet" for lesson, gap in needed_gaps(name)]
        assert re.findall(r"(?m)^  (.*)", shown["text/plain"]) == wanted
        assert shown["text/html"].count(".ipynb#Your-turn:-") == len(wanted)
    assert not (learner.folder / FILE).exists()


@every_milestone
def test_wrong_code_does_not_reach_it(name, learner):
    for lesson, gap in needed_gaps(name):
        assert not learner.check(source_of(gap.mistakes[0]), gap.name, lesson).passed
    assert list(faults(learner, name)) == [gap.name for _, gap in needed_gaps(name)]
    with pytest.raises(RuntimeError, match="waits"):
        milestone(number_of(name)).finish(True, "any score")
    assert tries(learner.folder, name) == []


def test_a_module_that_was_edited_is_judged_as_it_now_is(learner):
    write_what_it_needs(learner, "milestone1")
    module = learner.folder / "my_classifiers/rocchio.py"
    right = module.read_text()

    def after(text):
        module.write_text(text)
        os.utime(module, (1e9, 1e9))  # so stored bytecode would pass for any edit of the same length
        return faults(learner)

    assert after(right) == {}
    assert after(right.replace("np.log2(", "np.sqrt(")) == {"idf": "does not pass its check"}
    for mistake in gaps_of("04")["centroids"].mistakes:
        assert after(f"{right}\n{source_of(mistake)}") == {"centroids": "does not pass its check"}
    assert after(f"{right}\ndel idf") == {"idf": "begun, but not saved: its check says why"}
    borrowed = "from classifierlab.linear.rocchio import cosine as cosine_similarity"
    assert after(f"{right}\n{borrowed}") == {"cosine_similarity": "not a function of your own"}
    for broken in ["def (", "import absent", "raise SystemExit"]:
        assert "`my_classifiers/rocchio.py` does not run" in after(f"{right}\n{broken}")["centroids"]

    (module.parent / "helpers.py").write_text("from numpy import log2")
    assert after(right.replace("np.log2(", "log2(") + "\nfrom .helpers import log2") == {}
    shutil.rmtree(module.parent)
    assert faults(learner) == {} and module.read_text() == right


def test_the_courses_function_never_stands_in_for_a_missing_one(learner):
    for lesson, gap in needed_gaps("milestone1"):
        if gap.name != "rule":
            learner.check(source_of(gap.solution), gap.name, lesson)
        else:
            learner.check(gap.blank, gap.name, lesson)
    assert faults(learner) == {
        "rule": "not written yet",
        "find_threshold": "it calls `rule`, so write that too, in lesson 01",
    }
    learner.check("def rule(values, threshold, below, above):\n    return values", "rule", "01")
    assert faults(learner)["rule"] == "begun, but not saved: its check says why"


def test_a_print_that_was_left_in_a_function_is_silent(learner, capsys):
    write_what_it_needs(learner, "milestone1")
    noisy = (
        "def accuracy_score(actual, predicted):\n    print(actual)\n    return np.mean(actual == predicted)"
    )
    assert "It is saved" in learner.check(noisy, "accuracy_score", "01").saved
    lesson = milestone("milestone1").lesson("01")
    capsys.readouterr()
    assert lesson.accuracy_score(1, 1) == 1 and capsys.readouterr().out == ""


def test_a_score_below_the_bar_is_not_recorded(learner):
    write_what_it_needs(learner, "milestone1")
    assert "Not reached" in milestone("milestone1").finish(False, "a high score").headline
    assert tries(learner.folder, "milestone1") == []


@pytest.mark.parametrize("is_copy", [False, True])
def test_the_checkout_and_a_worked_copy_run_the_courses_functions_and_record_nothing(
    is_copy, tmp_path, monkeypatch
):
    folder = tmp_path / "worked" if is_copy else PACKAGED
    if is_copy:
        lay_out(folder, course=None, worked=True, restore=None)
    monkeypatch.chdir(folder / "notebooks")
    work = milestone("milestone1")
    assert work.lesson("01").accuracy_score(["a", "b"], ["a", "a"]) == 0.5
    assert work.whose == "the course's functions" and not work.finish(True, "any score").passed
    assert not (folder / FILE).exists()
