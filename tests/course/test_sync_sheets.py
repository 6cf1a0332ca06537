"""`classifierlab sync` makes a page from each formula sheet's source."""

import pytest

from classifierlab.course import publishing
from small_course import command, write, write_course

SOURCE, SHEET = "notebooks/formulas/part1.md", "notebooks/formulas/part1.html"


@pytest.fixture
def course(tmp_path):
    write_course(tmp_path)
    write(tmp_path, SOURCE, "# Sums & <b>more</b>\n\n## Half\n\n$$\\frac{x}{2}$$\n")
    assert command("sync", "--course", tmp_path) == 0
    return tmp_path


def page(course):
    return (course / SHEET).read_text(encoding="utf-8")


def test_tex_becomes_mathml_and_text_stays_text(course):
    assert "<mfrac>" in page(course)
    assert "<title>Sums &amp; &lt;b&gt;more&lt;/b&gt;</title>" in page(course) and "<b>" not in page(course)


def test_a_changed_source_replaces_the_page_and_leaves_no_spare_copy(course):
    write(course, SOURCE, "# Roots\n\n$\\sqrt{x}$\n")
    assert command("sync", "--check", "--course", course) == 1
    assert command("sync", "--course", course) == 0
    assert "<msqrt>" in page(course) and not list(course.rglob("*.mine-*.html"))


def test_an_edit_of_the_page_is_kept(course):
    write(course, SHEET, page(course).replace("Half", "My half"))
    assert command("sync", "--course", course) == 0
    assert "My half" in (course / "notebooks/formulas/part1.mine-1.html").read_text(encoding="utf-8")
    assert "My half" not in page(course)


def test_the_publish_extra_is_needed_only_for_a_stale_sheet(course, monkeypatch, capsys):
    monkeypatch.setattr(publishing, "find_spec", lambda name: None)
    (course / SHEET).write_bytes(page(course).replace("\n", "\r\n").encode())  # as Git on Windows may
    assert command("sync", "--course", course) == 0
    write(course, SOURCE, "# New\n")
    assert command("sync", "--course", course) != 0
    assert "latex2mathml" in capsys.readouterr().err


def test_a_broken_formula_is_named_and_the_page_stays(course, capsys):
    before = page(course)
    write(course, SOURCE, "# Broken\n\n$x^$\n")
    assert command("sync", "--course", course) != 0
    assert "part1.md has a formula that cannot be read: x^" in capsys.readouterr().err
    assert page(course) == before
