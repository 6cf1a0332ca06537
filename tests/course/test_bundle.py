"""The student edition: it holds the course, starts from its own folder, and gives nothing away."""

import json
import os
import re
import shutil
import subprocess
import sys
import zipfile

import pytest
from nbformat.v4 import new_markdown_cell

from classifierlab.course.grading.assignment import kind_of, read_assignment, student_text, text_of
from classifierlab.course.notebook_json import notebook_cells
from classifierlab.material import PACKAGED, read_course
from small_course import LESSON, code, command, edit, write, write_course

GRADED = PACKAGED / "exercises/graded"


def bundled(out, *options):
    assert command("bundle", "--out", out, *options) == 0
    with zipfile.ZipFile(out) as archive:
        return {name.removeprefix(f"{out.stem}/"): archive.read(name) for name in archive.namelist()}


@pytest.fixture(scope="module")
def whole(tmp_path_factory):
    return bundled(tmp_path_factory.mktemp("bundle") / "course.zip")


@pytest.fixture
def course(tmp_path):
    folder = write_course(tmp_path / "mine")
    write(folder, "course.toml", 'title = "Fruit"  # SECRET\ncopy_of = "/SECRET"\nlessons = ["30_doubling"]')
    added = [code("cl.load('sizes')\nfrom orchard import tree"), new_markdown_cell("![](figures/a%20b.png)")]
    edit(folder / LESSON, "print(double", lambda cell: [cell, *added])
    write(folder, "notebooks/orchard.py", "tree = open('../data/more/tree.txt')")
    write(folder, "notebooks/figures/a b.png", "picture")
    write(folder, "data/more/tree.txt", "oak")
    return folder


def test_it_holds_every_file_of_the_course_and_nothing_for_instructors(whole):
    assert [name for name in read_course(PACKAGED).files() if name not in whole] == []
    unwanted = r"^(tests|benchmarks|\.git|\.ci|exercises/graded|docs/(teaching|grading|writing-))|__pycache__"
    assert [name for name in whole if re.search(unwanted, name)] == []
    for page in [name for name in whole if name == "README.md" or name.startswith("docs/")]:
        for target in re.findall(r"\]\(([^\s:()#]+)[#)]", whole[page].decode()):
            assert os.path.normpath(os.path.join(os.path.dirname(page), target)) in whole, (page, target)


def test_no_solution_hidden_check_or_mark_scheme_is_anywhere_in_it(whole):
    texts = [
        "\n".join(cell["source"] for cell in notebook_cells(content, name))
        if name.endswith(".ipynb")
        else content.decode(errors="replace")
        for name, content in whole.items()
    ]
    lines = {line.strip() for text in texts for line in text.splitlines()}
    cells = [cell for folder in GRADED.glob("[!.]*/") for cell in read_assignment(folder).cells]
    secret = [cell for cell in cells if kind_of(cell) in ("solution", "test", "answer")]
    assert len(secret) > 80
    for cell in secret:
        held_back = {line.strip() for line in text_of(cell).splitlines() if line not in student_text(cell)}
        telling = {line for line in held_back if len(line) > 30 and not re.match("from |import |#|==", line)}
        assert len(telling & lines) <= len(telling) // 4, telling & lines  # a stock line may be in a lesson
        assert not [line for line in telling & lines if line.startswith(('"""', "- "))]


def test_a_lecturers_files_come_only_if_a_lesson_uses_them(course, tmp_path, capsys):
    strays = ["marks/marks.csv", "notebooks/marks.csv", "data/marks.csv", "data/old/sizes.csv", ".git/config"]
    strays += ["exercises/exam.ipynb", "exercises/solutions/exam.ipynb", "notebooks/30_doubling.md", ".env"]
    strays += ["notebooks/answers.py", "docs/exam.md", "README.md", "exercises/graded/a/hidden/labels.csv"]
    for name in strays:
        write(course, name, [code("SECRET")] if name.endswith(".ipynb") else "SECRET")
    files = bundled(tmp_path / "fruit.zip", "--course", course)
    assert [name for name, content in files.items() if b"SECRET" in content] == []
    assert {"data/sizes.csv", "notebooks/orchard.py", "notebooks/figures/a b.png", "data/more/tree.txt"} < {
        *files
    }
    assert files["README.md"].startswith(b"# Fruit") and b"- Doubling" in files["README.md"]
    assert "data/marks.csv" in capsys.readouterr().out


def test_what_the_project_notebook_left_behind_stays_at_home(tmp_path):
    assert command("start", tmp_path / "mine", "--worked", "--copy-only") == 0
    for name in ["survey.xlsx", "scores.csv", "my_report/report.html", "my_report/predictions.csv"]:
        write(tmp_path / "mine/notebooks", name, "SECRET")
    files = bundled(tmp_path / "mine.zip", "--course", tmp_path / "mine")
    assert [name for name, content in files.items() if b"SECRET" in content] == []


def test_an_assignments_source_among_the_exercises_is_refused(course, tmp_path, capsys):
    shutil.copy(GRADED / "template/template.ipynb", course / "exercises/30_doubling.ipynb")
    assert command("bundle", "--course", course, "--out", tmp_path / "a.zip") == 2
    assert "30_doubling.ipynb holds hidden tests" in capsys.readouterr().err
    assert command("bundle", "--out", tmp_path / "folder") == 2
    assert not (tmp_path / "a.zip").exists()


def unpacked(course, tmp_path):
    bundled(tmp_path / "fruit.zip", "--course", course)
    shutil.unpack_archive(tmp_path / "fruit.zip", tmp_path)
    shutil.rmtree(course)
    return tmp_path / "fruit"


def assert_it_starts(start, folder, home, **environment):
    environment = os.environ | {"JUPYTER_DATA_DIR": str(home / ".jupyter")} | environment
    subprocess.run([*start, home, "--copy-only"], cwd=folder, env=environment, check=True)
    copy = read_course(home)
    assert (copy.title, copy.lessons, copy.gaps) == ("Fruit", ["30_doubling"], True)
    assert "YOUR CODE HERE" in json.dumps(json.loads((home / LESSON).read_bytes()))
    assert not list(home.glob("notebooks/0*"))


def test_the_unpacked_library_gives_the_lecturers_course_and_still_finds_the_packages_files(course, tmp_path):
    folder = unpacked(course, tmp_path)
    library = {"PYTHONPATH": str(folder / "lib")}
    assert_it_starts([sys.executable, "-m", "classifierlab", "start"], folder, tmp_path / "home", **library)
    uses = "import classifierlab as cl; cl.load('iris'); cl.load('sizes'); cl.recall('09', 'entropy')"
    subprocess.run([sys.executable, "-c", uses], cwd=tmp_path / "home", env=os.environ | library, check=True)


@pytest.mark.install
def test_the_readmes_command_sets_it_up_and_starts_it(course, tmp_path):
    folder = unpacked(course, tmp_path)
    assert "python run.py start" in (folder / "README.md").read_text(encoding="utf-8")
    python = getattr(sys, "_base_executable", sys.executable)  # the tests' own environment has no pip
    assert_it_starts([python, "run.py", "start"], folder, tmp_path / "home", PYTHONPATH="")
