"""What the site makes of notebooks, what it fetches, and its server. Sphinx is not run."""

import json
import re
import shutil
import sys
import urllib.error
import urllib.request

import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell

from classifierlab.course.publishing import runtime
from classifierlab.course.publishing.server import listening
from classifierlab.course.publishing.site import gather
from classifierlab.material import PACKAGED, read_course
from site_reader import serving
from small_course import LESSON, edit, write, write_course

PRACTICE = "exercises/02_perceptron.ipynb"


@pytest.fixture(scope="module")
def gathered(tmp_path_factory):
    """The cells of each page, and the folder of the files that go past Sphinx."""
    course, out = write_course(tmp_path_factory.mktemp("course")), tmp_path_factory.mktemp("out")
    write(course, "course.toml", 'lessons = ["30_doubling", "02_perceptron"]')
    for file in [*PACKAGED.glob("notebooks/02_*.ipynb"), *PACKAGED.glob("exercises/**/02_perceptron.*")]:
        write(course, file.relative_to(PACKAGED), file.read_text(encoding="utf-8"))
    shutil.copy(PACKAGED / "exercises/worksheets.ipynb", course / "exercises")
    edit(course / LESSON, "print(", lambda cell: [cell, new_markdown_cell("[The sheet](formulas/one.html)")])
    edit(course / LESSON, "print(", lambda cell: [cell, new_code_cell('choice_1 = commit("?", because="")')])
    for name in ("one", "draft"):
        write(course, f"notebooks/formulas/{name}.html", "<p>2x</p>")
    files = gather(read_course(course), out, still=True)
    return {name: json.loads(files[name])["cells"] for name in files if name.endswith(".ipynb")}, out


def text_of(cells):
    return "\n".join("".join(cell["source"]) for cell in cells)


def test_a_gap_shows_its_answer_only_in_a_fold(gathered):
    text = text_of(gathered[0][LESSON])
    assert "YOUR CODE HERE" in text and 'data-item="gap/30/double"' in text
    assert "2 * x" in text and "2 * x" not in re.sub(r"(?s)<details>.*?</details>", "", text)
    assert "built without editors" in text


def test_a_lesson_says_once_whose_functions_made_its_outputs(gathered):
    assert text_of(gathered[0]["notebooks/02_perceptron.ipynb"]).count("made with the course's") == 1


def test_a_choice_is_made_on_paper_since_its_cell_cannot_run(gathered):
    text = text_of(gathered[0][LESSON])
    assert "your reason on paper" in text and "commit(" not in text


def test_practice_has_no_dead_cell_and_its_experiment_is_folded(gathered):
    (experiment,) = [cell for cell in gathered[0][PRACTICE] if cell["cell_type"] == "code"]
    assert "hide-cell" in experiment["metadata"]["tags"] and "check" not in text_of([experiment])
    assert "wanted signs: [-1  1  1 -1]" in "".join(experiment["outputs"][0]["text"])


def test_each_worksheet_problem_is_shown_with_a_folded_key(gathered):
    code = [cell for cell in gathered[0]["exercises/worksheets.ipynb"] if cell["cell_type"] == "code"][1:]
    assert all("text/html" in cell["outputs"][0]["data"] for cell in code)
    assert ["hide-output" in cell["metadata"]["tags"] for cell in code[:4]] == [False, True, False, True]


def test_a_linked_sheet_is_a_page_of_the_site(gathered):
    pages, out = gathered
    assert '<a href="formulas/one.html">The sheet</a>' in text_of(pages[LESSON])
    assert [file.name for file in out.glob("notebooks/formulas/*")] == ["one.html"]


def test_every_package_is_pinned_by_its_hash_and_names_no_host():
    lock = (runtime.TOOLS / "package-lock.json").read_text(encoding="utf-8")
    packages = [package for name, package in json.loads(lock)["packages"].items() if name]
    assert packages and all(package["integrity"].startswith("sha512-") for package in packages)
    assert "://" not in lock


def test_a_failed_fetch_says_why_and_leaves_nothing_in_the_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("JUPYTER_DATA_DIR", str(tmp_path))
    monkeypatch.setattr(runtime.shutil, "which", lambda _: sys.executable)  # which cannot do `npm ci`
    with pytest.raises(runtime.UnavailableError, match="npm"):
        runtime.runtime()
    assert [file for file in (tmp_path / "classifierlab").iterdir() if file.is_dir()] == []


def test_the_server_gives_the_site_under_the_courses_name_and_nothing_else(tmp_path):
    write(tmp_path, "site/a.js", "a")
    write(tmp_path, "beside.txt", "b")
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with serving(tmp_path / "site", "my course") as address:
        with direct.open(address.removesuffix("my%20course/") + "a.js") as reply:
            assert (reply.url, reply.headers["Content-Type"]) == (f"{address}a.js", "text/javascript")
        with pytest.raises(urllib.error.HTTPError, match="404"):
            direct.open(f"{address}../beside.txt")
        port = int(re.search(r":(\d+)/", address)[1])
        with pytest.raises(ValueError, match="Name another"):
            listening(read_course(PACKAGED), tmp_path, port)
