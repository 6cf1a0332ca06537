"""The output folder of `slides`, and what a deck takes from a cell."""

import sys
from pathlib import Path

import pytest
from nbformat.v4 import new_code_cell

from classifierlab.course.cli import main
from classifierlab.course.publishing.cells import prose, shows_code
from classifierlab.course.publishing.folder import publishing_to
from course_files import LESSONS, WRAP_UPS


def publish(out, files):
    with publishing_to(out, "slides") as folder:
        for name, text in files.items():
            (folder / name).parent.mkdir(exist_ok=True)
            (folder / name).write_text(text)


def contents(out):
    return {file.relative_to(out).as_posix(): file.read_bytes() for file in out.rglob("*") if file.is_file()}


def test_the_command_writes_every_deck_with_the_licences(tmp_path):
    assert main(["slides", "--still", "--out", str(tmp_path)]) == 0
    assert {file.stem for file in tmp_path.glob("*.html")} == {"index", *LESSONS, *WRAP_UPS}
    assert "Apache License" in (tmp_path / "assets/mathjax/LICENSE").read_text(encoding="utf-8")
    assert "Hakim El Hattab" in (tmp_path / "assets/reveal/LICENSE").read_text(encoding="utf-8")


def test_a_plain_install_is_told_what_to_add(tmp_path, monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "sphinx_revealjs", None)
    assert main(["slides", "--still", "--out", str(tmp_path)]) == 2
    assert "To install them, run: " in capsys.readouterr().err
    assert contents(tmp_path) == {}


def test_a_second_run_replaces_our_files_and_keeps_all_others(tmp_path):
    publish(tmp_path, {"a": "1", "sub/gone": "1", "edited": "1"})
    (tmp_path / "sub/mine").write_text("mine")
    (tmp_path / "edited").write_text("edited")
    publish(tmp_path, {"a": "2"})
    found = contents(tmp_path)
    del found[".classifierlab-slides.json"]
    assert found == {"a": b"2", "sub/mine": b"mine", "edited": b"edited"}


@pytest.mark.parametrize("name", ["edited", "foreign"])
def test_a_file_that_is_not_ours_is_kept_beside_the_new_one(tmp_path, name, capsys):
    publish(tmp_path, {"a": "1", "edited": "1"})
    (tmp_path / name).write_text("mine")
    publish(tmp_path, {"a": "2", name: "2"})
    assert [(tmp_path / file).read_text() for file in (name, f"{name}.mine-1")] == ["2", "mine"]
    assert f"{name}.mine-1" in capsys.readouterr().out


@pytest.mark.parametrize("failing", range(4))
def test_an_interrupted_run_leaves_the_earlier_one_whole(tmp_path, monkeypatch, failing):
    publish(tmp_path, {"a": "1", "b": "1", "gone": "1"})
    before, replace, moves = contents(tmp_path), Path.replace, iter(range(99))

    def unreliable(source, target):
        if next(moves) == failing:
            raise KeyboardInterrupt
        return replace(source, target)

    monkeypatch.setattr(Path, "replace", unreliable)
    with pytest.raises(KeyboardInterrupt):
        publish(tmp_path, {"a": "2", "b": "2", "c": "2"})
    assert contents(tmp_path) == before


@pytest.mark.parametrize(
    ("metadata", "shown"),
    [
        ({}, True),
        ({"alt": "A figure."}, False),
        ({"alt": "A figure.", "tags": ["show-code"]}, True),
        ({"tags": ["hide-code"]}, False),
    ],
)
def test_code_is_shown_unless_a_figure_is_the_point(metadata, shown):
    assert shows_code(new_code_cell("x", metadata=metadata)) is shown


def test_no_link_leads_out_of_the_folder_of_decks():
    text = prose("[a](03_winnow.ipynb#Part-2) and [b](../exercises/03_winnow.ipynb)")
    assert text == '<p><a href="03_winnow.html">a</a> and b</p>\n'
