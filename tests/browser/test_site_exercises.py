"""A reader writes and checks code on the site. No request may go to another host."""

import html
import pickle
import re
import shutil
import subprocess
import sys
import zipfile

import pytest
from playwright.sync_api import expect

from classifierlab.course import in_page
from classifierlab.course.record import Record
from classifierlab.course.sources import source_of
from classifierlab.course.tasks import show
from classifierlab.material import material
from course_files import LESSONS, WRAP_UPS
from page_checks import PHONE, offline_page, violations
from site_reader import box, check, code_in, download, in_module, said, serving, stored, write
from small_course import command, write_course

pytestmark = pytest.mark.browser
FIRST, PRACTICE = "notebooks/00_start_here.html", "exercises/02_perceptron.html"
GAP, HEAD = "count_above", "def count_above(values, limit):\n"
RIGHT, WRONG = f"{HEAD}    return (values > limit).sum()", f"{HEAD}    return (values >= limit).sum()"


def test_reading_loads_no_python_and_only_a_page_with_an_editor_loads_that(page, served):
    asked = []
    page.context.on("request", lambda request: asked.append(request.url))
    page.goto(f"{served}progress.html", wait_until="networkidle")
    assert [url for url in asked if "/runtime-" in url] == []
    page.goto(served + FIRST, wait_until="networkidle")
    assert code_in(page, GAP) == in_page.tasks_of("gap", "00")[GAP].blank
    assert [url.rpartition("/")[2] for url in asked if "/runtime-" in url] == ["editor.js"]
    expect(page.get_by_text("mask = values > limit")).to_be_hidden()
    expect(page.get_by_text("predicted: [")).to_be_hidden()
    box(page, GAP).get_by_text("The course's answer").click()
    expect(page.get_by_text("mask = values > limit")).to_be_visible()


def test_a_lessons_first_load_is_under_3_megabytes(page, served):
    sizes = []
    page.on("response", lambda response: sizes.append(int(response.headers.get("content-length", 0))))
    page.goto(f"{served}notebooks/12_pruning.html", wait_until="networkidle")  # it has the most pictures
    assert 500_000 < sum(sizes) < 3_000_000


def test_from_a_blank_gap_to_a_library_of_ones_own(page, served, tmp_path):
    page.goto(served + FIRST)
    box(page, GAP).get_by_role("button", name="Check").click()
    expect(box(page, GAP).get_by_role("progressbar")).to_be_visible()
    assert "not attempted" in said(page, GAP)
    assert "Likely cause: You count a value that equals the limit" in check(page, GAP, WRONG)
    assert "right on all 43 cases" in check(page, GAP, RIGHT)
    assert "could not read your code" in check(page, GAP, f"{HEAD}    return (")
    page.reload()
    assert code_in(page, GAP) == f"{HEAD}    return ("
    expect(box(page, GAP)).to_contain_text("You have solved this")
    assert [each["right"] for each in stored(page).tries[f"gap/00/{GAP}"]] == [False, True, False]

    box(page, GAP).get_by_text("Your other versions").click()
    box(page, GAP).get_by_role("button", name="Put this in the editor").click()
    assert code_in(page, GAP) == RIGHT
    page.get_by_role("link", name="Your progress").first.click()
    expect(page.get_by_role("row", name="Start here")).to_contain_text("1 of 3")
    expect(page.get_by_role("link", name="Continue")).to_contain_text("mean_of_species")
    assert Record.from_bytes(download(page, "Export").read_bytes()) == stored(page)
    zipfile.ZipFile(download(page, "Download my_classifiers")).extractall(tmp_path)
    script = "from my_classifiers.start_here import *; print(count_above(np.arange(5), 1))"
    assert subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path).strip() == b"3"


def test_an_endless_loop_is_stopped_and_the_code_stays(page, served):
    page.goto(served + FIRST)
    assert "Can its loop ever end?" in check(page, GAP, f"{HEAD}    while True:\n        pass")
    in_numpy = f"{HEAD}    return np.broadcast_to(1.0, (10**4, 10**4)) @ np.ones((10**4, 10**3))"
    for code in (in_numpy, f"{RIGHT}\nwhile True:\n    pass"):
        assert "Stopped: it was still running" in check(page, GAP, code)
        assert code_in(page, GAP) == code
    assert "RecursionError" in check(page, GAP, f"{HEAD}    return count_above(values, limit)")
    assert "right on all" in check(page, GAP, RIGHT)


def test_a_practice_task_calls_the_readers_function_from_above(page, served):
    page.goto(served + PRACTICE)
    write(page, "perceptron", "def perceptron(X, y, max_epochs):\n    return 1 / 0")
    code = "def pocket(X, y, max_epochs):\n    return perceptron(X, y, max_epochs)"
    assert "line 2 of perceptron: return 1 / 0" in check(page, "pocket", code)


@pytest.mark.parametrize("file", ["worker.js", "pyodide.asm.wasm", "numpy.zip"])
def test_a_lost_connection_is_explained_and_the_next_check_works(page, served, file):
    page.goto(served + FIRST)
    page.context.route(f"**/{file}", lambda route: route.abort(), times=1)
    assert "Python could not be loaded" in check(page, GAP, RIGHT)
    assert "right on all" in check(page, GAP)


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_a_phone_or_a_keyboard_is_enough(browser, served, theme):
    with offline_page(browser, viewport=PHONE, has_touch=True, is_mobile=True, color_scheme=theme) as page:
        page.goto(served + FIRST)
        editor = box(page, GAP).get_by_role("textbox", name=f"Your code for {GAP}")
        for name, value in {"autocorrect": "off", "autocapitalize": "off", "spellcheck": "false"}.items():
            expect(editor).to_have_attribute(name, value)
        write(page, GAP, f"{HEAD}return (values >= limit).sum() + 0  # ")
        page.keyboard.type("“a/b”")
        page.keyboard.press("ArrowLeft")
        box(page, GAP).get_by_role("button", name="Indent", exact=True).tap()
        assert code_in(page, GAP) == f'{WRONG} + 0  # "a/b"'
        page.keyboard.press("Control+Enter")
        assert "Likely cause" in said(page, GAP)
        page.keyboard.press("Tab")
        expect(box(page, GAP).get_by_role("button", name="Check")).to_be_focused()
        box(page, GAP).evaluate("box => box.querySelectorAll('details').forEach(fold => fold.open = true)")
        for path, part in [(None, ".lab-exercise, .lab-note"), ("progress.html", ".lab-progress")]:
            if path:
                page.goto(served + path)
                expect(page.get_by_role("table")).to_be_visible()
            assert violations(page, part) == []
            assert page.locator(part).evaluate_all("all => all.every(e => e.scrollWidth <= e.clientWidth)")


def test_from_a_file_or_without_javascript_a_page_says_what_is_missing(browser, site, served):
    for address, options, words in [
        (f"{site.as_uri()}/", {}, "needs a web server"),
        (served, {"java_script_enabled": False}, "needs JavaScript"),
    ]:
        with offline_page(browser, **options) as page:
            page.goto(address + FIRST)
            shown = box(page, GAP).inner_text()
            assert "# YOUR CODE HERE" in shown and words in shown and shown.count(" needs ") == 1


def test_without_npm_the_site_is_built_and_says_how_to_get_the_buttons(page, tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("JUPYTER_DATA_DIR", str(tmp_path / "cache"))
    monkeypatch.setenv("PATH", "")
    assert (
        command("site", "--still", "--course", write_course(tmp_path / "c"), "--out", tmp_path / "site") == 0
    )
    assert "no editors or Check buttons, because npm is not on the PATH" in capsys.readouterr().out
    with serving(tmp_path / "site") as address:
        page.goto(f"{address}notebooks/30_doubling.html")
        expect(box(page, "double")).to_contain_text("built without editors")
        page.goto(f"{address}progress.html")
        expect(page.get_by_role("row", name="Doubling")).to_contain_text("0 of 1")


def test_serve_shows_a_lecturers_course_and_a_new_build_keeps_the_work(page, tmp_path):
    if not shutil.which("npm"):
        pytest.skip("npm is not on the PATH")
    site, course = tmp_path / "site", write_course(tmp_path / "course")
    arguments = ["site", "--still", "--course", course, "--out", site]
    serve = [sys.executable, "-m", "classifierlab", *arguments, "--serve", "0"]
    with subprocess.Popen(serve, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = next(line for line in server.stdout if line.startswith("Open ")).split()[1]
            page.goto(f"{address}notebooks/30_doubling.html")
            assert "right on all" in check(page, "double", "def double(x):\n    return x + x")
            write_course(course, heading="# Twice")
            (course / "exercises/gaps/30_doubling.py").open("a").write("GAPS[0].cases += [{'x': 4}]\n")
            assert command(*arguments) == 0
            page.reload()
            assert "right on all 2 cases" in check(page, "double")
        finally:
            server.terminate()


def test_the_licences_of_all_that_is_fetched_are_in_the_site(site, served):
    text = next(site.glob("_static/runtime-*/LICENSES.txt")).read_text(encoding="utf-8")
    for words in (
        "Mozilla Public License",
        "PYTHON SOFTWARE FOUNDATION",
        "NumPy Developers",
        "@codemirror/view",
    ):
        assert words in text


def test_a_search_quotes_the_word_in_the_lesson_and_not_in_its_quiz(page, served):
    page.goto(f"{served}search.html?q=entropy")
    quote = page.locator('#search-results li:has(a[href*="notebooks/09_id3"]) .context').first
    expect(quote).to_contain_text("entropy", ignore_case=True)
    assert "✗" not in quote.inner_text()


def test_a_search_finds_the_lesson_first_and_no_solutions(page, served):
    page.goto(f"{served}search.html?q=gain+ratio")
    expect(page.locator(".search-summary")).to_contain_text("Search finished")
    found = page.locator("#search-results li > a").evaluate_all("links => links.map(link => link.href)")
    assert "notebooks/11_c45" in found[0] and not any("solutions" in url for url in found)
    page.goto(f"{served}exercises/solutions/11_c45.html")
    expect(page).to_have_title(re.compile("^Solutions to Practice 11"))


def test_a_wrap_up_links_to_its_formula_sheet(page, served):
    page.goto(f"{served}notebooks/{WRAP_UPS[0]}.html")
    with page.expect_response("**/formulas/part1.html") as event:
        page.locator('a[href="formulas/part1.html"]').click()
    assert event.value.body() == material("notebooks/formulas/part1.html").read_bytes()


@pytest.fixture(scope="module")
def judge(browser, served):
    """Checks code in one worker, as an editor's button does. Gives what is said as text."""
    with offline_page(browser) as page:
        page.goto(served + FIRST)

        def run(item, code, earlier):
            values = [item, [code, earlier, Record().as_bytes().decode()]]
            result = in_module(page, "python.js", "(python, v) => python.check(...v, () => {})", values)
            return result["right"], html.unescape(re.sub("<.*?>", "", result["html"]))

        yield run


def same_results(task):
    """Code that fails unless the browser's `task` expects what this one does."""
    try:
        return f"import pickle\nassert task.judge(pickle.loads({pickle.dumps(task.expected)})).passed"
    except pickle.PicklingError:  # they hold objects of a class that the checks define
        shown = [show(each) for each in task.expected]
        return (
            f"from classifierlab.course.tasks import show\nassert list(map(show, task.expected)) == {shown}"
        )


@pytest.mark.parametrize("lesson", [name[:2] for name in LESSONS])
def test_every_solution_and_mistake_is_judged_as_in_jupyter(judge, lesson):
    """In a browser, NumPy's default integer has 32 bits."""
    for kind in ["gap"] + ["practice"] * (lesson != "00"):
        earlier = []
        for name, task in in_page.tasks_of(kind, lesson).items():
            item, source = f"{kind}/{lesson}/{name}", source_of(task.solution)
            start = (
                f"from classifierlab.course import in_page\ntask = in_page.tasks_of{kind, lesson}[{name!r}]\n"
            )
            right, text = judge(item, f"{source}\n{start}{same_results(task)}", earlier)
            assert right, f"{item}: {text[:600]}"
            for number, wrong in enumerate(task.mistakes):
                _, text = judge(item, f"{start}{name} = task.mistakes[{number}]", [])
                advice = " ".join(wrong.__doc__.split()).replace("`", "")
                assert f"Likely cause: {advice}" in text, f"{item}, mistake {number}: {text}"
            earlier.append(source)
