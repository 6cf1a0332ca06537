"""Recorded explorers on the site and in the decks, opened from disk."""

import pytest
from playwright.sync_api import expect

from classifierlab.course.publishing.slides import write_decks
from classifierlab.material import lesson_file
from page_checks import PHONE, cut_off, offline_page, violations
from slide_checks import open_deck, overflows
from small_course import command
from small_explorers import write_course_with_explorers

pytestmark = pytest.mark.browser


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    """A small course's site and decks, and a real lesson's deck."""
    folder = tmp_path_factory.mktemp("USB stick é")
    course = write_course_with_explorers(folder / "course")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("JUPYTER_DATA_DIR", str(folder))
        for product in ("site", "slides"):
            assert command(product, "--course", course, "--out", folder / product) == 0
        write_decks([lesson_file("notebooks", 9)], folder / "real", record=True)
    return folder


def open_lesson(page, built):
    page.goto((built / "site/notebooks/30_moving.html").as_uri())
    return page.locator("recorded-explorer").all()


def caption(within):
    return within.locator("recorded-explorer [aria-live], :scope > .explorer-caption [aria-live]")


def test_the_keyboard_works_each_control_and_pictures_come_on_demand(page, built):
    asked = set()
    page.on("request", lambda request: request.url.endswith(".webp") and asked.add(request.url))
    spelling, _, marks = open_lesson(page, built)
    assert len(asked) == 3
    expect(spelling).to_contain_text("Recorded from the course's code")
    first = spelling.locator(".explorer-whole").get_attribute("src")
    spelling.get_by_label("word").press("End")
    spelling.get_by_role("slider", name="letter").press("End")
    expect(caption(spelling)).to_have_text("So far: zebra")
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(caption(spelling)).to_have_text("So far: zebr")
    spelling.get_by_label("loud").press("Space")
    spelling.get_by_label("word").select_option("ox")  # which has fewer steps
    expect(caption(spelling)).to_have_text("So far: OX")
    expect(spelling.get_by_role("button", name="Next")).to_be_disabled()
    assert not spelling.locator(".explorer-whole").get_attribute("src").endswith(first[-20:])

    marks.get_by_role("button", name="Next").click()
    marks.get_by_role("slider", name="size").press("ArrowRight")
    expect(caption(marks)).to_have_text("We added two. Marks at [2, 7], of size 6.")


def test_a_click_in_the_picture_moves_the_sliders(page, built):
    _, dot, _ = open_lesson(page, built)
    dot.locator("img").click(position={"x": 272, "y": 22})
    expect(caption(dot)).to_have_text("The dot is at 100, 1.0.")
    expect(dot.get_by_role("slider", name="across")).to_have_attribute("aria-valuetext", "100")


def test_without_javascript_and_in_print_there_is_a_picture_and_its_caption(browser, page, built):
    with offline_page(browser, java_script_enabled=False) as plain:
        page.emulate_media(media="print")
        for spelling, *_ in (open_lesson(plain, built), open_lesson(page, built)):
            expect(spelling.get_by_role("img", name="A small explorer")).to_be_visible()
            expect(caption(spelling)).to_have_text("So far: o")
            expect(spelling.get_by_role("slider")).to_have_count(0)


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_the_front_page_and_a_lesson_fit_a_phone_and_pass_axe(browser, built, theme):
    with offline_page(browser, viewport=PHONE) as page:
        page.add_init_script(
            f"localStorage.setItem('mode', '{theme}'); localStorage.setItem('theme', '{theme}')"
        )
        page.goto((built / "site/index.html").as_uri())
        page.get_by_role("button", name="Next: letter").click()
        expect(caption(page)).to_have_text("So far: ox")
        upper, lower = (part.bounding_box() for part in page.locator(".explorer-parts img").all())
        expect(page.get_by_role("button", name="Enlarge")).to_have_count(1)
        assert lower["y"] >= upper["y"] + upper["height"]
        assert violations(page) + cut_off(page) == []
        page.get_by_role("link", name="Start the course").click()
        expect(page.get_by_role("slider", name="size")).to_be_visible()
        expect(page.locator("html")).to_have_attribute("data-theme", theme)
        assert violations(page, "recorded-explorer") + cut_off(page) == []


def test_a_clicker_steps_through_an_explorer_and_goes_on_from_a_focused_control(page, built):
    open_deck(page, built / "slides/30_moving.html")
    slide = page.locator("section.present")
    for key, words in [("PageDown", "o"), ("PageDown", "ox"), ("PageUp", "o"), ("PageDown", "ox")]:
        page.keyboard.press(key)
        expect(caption(slide)).to_have_text(f"So far: {words}")
    page.keyboard.press("PageDown")
    slide.get_by_role("slider", name="across").press("End")
    expect(caption(slide)).to_have_text("The dot is at 100, 0.0.")
    slide.get_by_label("up").click()
    for key in ["ArrowRight", "PageDown"]:  # after a click, the arrows belong to the deck
        page.keyboard.press(key)
    expect(caption(slide)).to_contain_text("We added two.")
    assert violations(page, "section.present") == []
    slide.get_by_role("slider", name="size").press("PageDown")
    page.keyboard.press("PageDown")
    expect(slide).to_contain_text("The end")


def test_a_move_in_the_speakers_window_reaches_the_projector(page, built):
    open_deck(page, built / "slides/30_moving.html")
    page.keyboard.press("PageDown")
    with page.expect_popup() as opened:
        page.keyboard.press("s")
    mirror = opened.value.frame_locator("#current-slide iframe")
    mirror.locator("section.present").get_by_label("loud").check()
    expect(caption(page.locator("section.present"))).to_have_text("So far: O")


def test_a_real_lessons_explorers_fit_their_slides_and_the_walk_through_ends_as_the_text_says(page, built):
    open_deck(page, built / "real/09_id3.html")
    assert overflows(page) == []
    page.evaluate(
        "Reveal.slide(Reveal.getSlides().findIndex(s => s.textContent.includes('then play')), 0, -1)"
    )
    slide = page.locator("section.present")
    for _ in range(11):
        page.keyboard.press("PageDown")
    expect(caption(slide)).to_contain_text("your tree has 4 leaves, and ID3's has 6")
    assert caption(slide).evaluate("caption => parseFloat(getComputedStyle(caption).fontSize)") >= 22
