"""The record that the site keeps in the browser, against the one that Python keeps."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from playwright.sync_api import expect

from classifierlab.course.quizzes import read_questions
from classifierlab.course.record import Record
from classifierlab.material import lesson_file
from course_files import WRAP_UPS
from page_checks import offline_page
from site_reader import KEY, box, code_in, download, in_module, stored, upload, write

pytestmark = pytest.mark.browser
FIRST, GAP, ITEM = "notebooks/00_start_here.html", "count_above", "gap/00/count_above"
EARLY, LATE = "2001-01-01T00:00:00.000Z", "2099-01-01T00:00:00.000Z"

items = st.sampled_from([ITEM, "quiz/02/é", "__proto__", "constructor"])
times = st.sampled_from([EARLY, LATE, "2027-01-02T10:00:00.001Z", "2027-01-02T10:00:00+02:00"])
tries = st.lists(st.fixed_dictionaries({"at": times, "right": st.booleans()}), max_size=3)
codes = st.dictionaries(items, st.fixed_dictionaries({"at": times, "code": st.text(max_size=5)}))
records = st.builds(Record, st.dictionaries(items, tries), codes, codes)


def saved(page, item=ITEM):
    page.wait_for_function("([key, item]) => localStorage.getItem(key)?.includes(item)", arg=[KEY, item])


def answer(page, lesson, right):
    question = read_questions(lesson_file("exercises/quizzes", lesson))[0]
    page.locator(".lab-quiz .option").nth(
        [each["right"] for each in question["options"]].index(right)
    ).click()
    return question["id"]


def test_the_page_merges_as_python_does(page, served):
    page.goto(f"{served}progress.html")
    merge = """({Record}, [ours, theirs]) => {
        const record = Record.fromText(ours);
        record.merge(Record.fromText(theirs));
        return record.asText();
    }"""

    @given(records, records)
    def agree(ours, theirs):
        text = in_module(page, "record.js", merge, [ours.as_bytes().decode(), theirs.as_bytes().decode()])
        ours.merge(theirs)
        assert Record.from_bytes(text.encode()) == ours

    agree()


def test_a_file_that_python_refuses_is_refused_and_changes_nothing(page, served):
    page.goto(f"{served}progress.html")
    good = Record(tries={ITEM: [{"at": EARLY, "right": True}]})
    assert "is merged" in upload(page, b"\xef\xbb\xbf" + good.as_bytes())
    changes = [
        (b"true", b"1"),
        (b"01-01", b"02-30"),
        (b"Z", b""),
        (b"drafts", b"d"),
        (b": 1", b": 2"),
        (b"{}", b"[]"),
    ]
    for content in [
        b"",
        b"null",
        b"[]",
        good.as_bytes()[:-9],
        *(good.as_bytes().replace(*c) for c in changes),
    ]:
        with pytest.raises(ValueError):
            Record.from_bytes(content)
        assert "was not imported" in upload(page, content)
    assert stored(page) == good


@pytest.mark.parametrize("lesson", ["00_start_here", WRAP_UPS[0]])
def test_a_quiz_counts_first_tries_and_survives_a_reload(page, served, lesson):
    page.goto(f"{served}notebooks/{lesson}.html")
    item = answer(page, lesson, right=False)
    answer(page, lesson, right=True)
    page.reload()
    expect(page.locator(".lab-quiz")).to_contain_text("0 of 1 right at the first try")
    assert [each["right"] for each in stored(page).tries[item]] == [False]


@pytest.mark.parametrize(
    ("at", "shown", "other"), [(LATE, "# theirs", "# mine"), (EARLY, "# mine", "# theirs")]
)
def test_an_import_reaches_the_editors_and_loses_nothing(page, served, at, shown, other):
    page.goto(served + FIRST)
    write(page, GAP, "# mine")
    page.goto(f"{served}progress.html")  # at once, so the code is saved as the page is left
    solutions = {"gap/00/mean_of_species": {"at": at, "code": "# right"}}
    assert "Your other versions" in upload(
        page, Record({}, {ITEM: {"at": at, "code": "# theirs"}}, solutions).as_bytes()
    )
    page.goto(served + FIRST)
    assert (code_in(page, GAP), code_in(page, "mean_of_species")) == (shown, "# right")
    expect(box(page, GAP).locator(".lab-versions")).to_contain_text(other)
    write(page, GAP, "# later still")
    page.reload()
    assert code_in(page, GAP) == "# later still"


def test_starting_again_keeps_the_code(page, served):
    page.goto(served + FIRST)
    write(page, GAP, "# mine")
    box(page, GAP).get_by_role("button", name="Start again").click()
    page.reload()
    assert "YOUR CODE HERE" in code_in(page, GAP)
    expect(box(page, GAP).locator(".lab-versions")).to_contain_text("# mine")


def test_two_tabs_lose_nothing(page, served):
    other = page.context.new_page()
    for tab in (page, other):
        tab.goto(served + FIRST)
        expect(box(tab, GAP).locator(".cm-content")).to_be_attached()
    write(page, GAP, "# one")
    expect(box(other, GAP).locator(".cm-content")).to_have_text("# one")
    flood = """(store, item) => {
        for (let n = 0; n < 50; n++) setTimeout(() => store.change((r) => r.addTry(item + n, true)), 20 * n);
    }"""
    for tab, item in [(page, "a"), (other, "b")]:
        in_module(tab, "store.js", flood, item)
    page.wait_for_function(
        "key => Object.keys(JSON.parse(localStorage.getItem(key)).tries).length == 100", arg=KEY
    )
    other.evaluate("([key, text]) => localStorage.setItem(key, text)", [KEY, Record().as_bytes().decode()])
    saved(other)  # the first tab has put back what a stale write dropped
    assert len(stored(other).tries) == 100


def test_another_course_on_the_host_has_its_own_record(page, served, site):
    page.goto(served + FIRST)
    write(page, GAP, "# mine")
    saved(page)
    page.route(
        "**/second/**",
        lambda route: route.fulfill(path=site / route.request.url.split("/second/")[1].split("?")[0]),
    )
    page.goto(served.replace("/course/", "/second/") + FIRST)
    assert "YOUR CODE HERE" in code_in(page, GAP)


def test_a_damaged_store_is_set_aside(page, served):
    page.goto(f"{served}search.html")
    page.evaluate("key => localStorage.setItem(key, '{\"tries')", KEY)
    page.goto(served + FIRST)
    expect(page.locator(".lab-warning")).to_contain_text("was damaged")
    write(page, GAP, "# mine")
    page.goto(f"{served}progress.html")
    assert download(page, "Download a damaged record").read_text() == '{"tries'
    assert stored(page).drafts[ITEM]["code"] == "# mine"


def test_a_newer_store_is_left_alone(page, served):
    page.goto(f"{served}search.html")
    page.evaluate("key => localStorage.setItem(key, '{\"format\": 2}')", KEY)
    page.goto(served + FIRST)
    answer(page, "00", right=True)
    expect(page.locator(".lab-warning")).to_contain_text("a later version of the course")
    assert json.loads(page.evaluate("key => localStorage.getItem(key)", KEY)) == {"format": 2}


@pytest.mark.parametrize(
    "script",
    [
        "Object.defineProperty(window, 'localStorage', { get() { throw new Error('SecurityError') } })",
        "Storage.prototype.setItem = () => { throw new DOMException('', 'QuotaExceededError') }",
    ],
    ids=["forbidden", "full"],
)
def test_a_site_that_cannot_store_says_so_and_still_exports(browser, served, script):
    with offline_page(browser) as page:
        page.add_init_script(script)
        page.goto(served + FIRST)
        expect(page.locator(".lab-warning")).to_contain_text("Your work is not being saved")
        write(page, GAP, "# mine")
        expect(page.locator(".lab-warning")).to_be_in_viewport()
        assert Record.from_bytes(download(page, "Export").read_bytes()).drafts[ITEM]["code"] == "# mine"
