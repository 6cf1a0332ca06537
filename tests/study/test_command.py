import contextlib
import html
import io
import re
import shlex
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from sklearn.datasets import load_wine

from classifierlab.course import compare
from classifierlab.course.cli import main
from classifierlab.material import lesson_file
from classifierlab.study import choose_models, run_contest, screen, write_report
from classifierlab.tables.options import Option
from study_tables import visits

MARKUP = "<script>alert(1)</script>"
ROWS = "".join(f"{i % 7}.5,{'pq'[i % 3 == 0]},{'ab'[i % 2]}\n" for i in range(30))


def command(file, folder, *flags, target="y"):
    return main(["compare", str(file), "--target", target, "--out", str(folder), *flags])


def quick_contest(data, **options):
    return run_contest(data, {"Naive Bayes": choose_models(data)["Naive Bayes"]}, **options)


@pytest.fixture
def quick(monkeypatch):
    monkeypatch.setattr(compare, "run_contest", quick_contest)


@pytest.fixture(scope="module")
def untidy(tmp_path_factory):
    """One whole run: what the terminal showed, the page, and the scores."""
    folder, wine = tmp_path_factory.mktemp("untidy"), load_wine(as_frame=True).frame.iloc[::2]
    table = wine.iloc[:, :3].assign(
        y=wine.target.map({0: MARKUP, 1: "=1+1", 2: "{{ 7 * 7 }}"}),
        bottle=range(len(wine)),
        tasted=pd.date_range("2021", periods=len(wine)),
        remarks=[f"a fine nose of {i} berries" for i in range(len(wine))],
    )
    table["<img src=x>"] = wine.target * 10 + np.arange(len(wine)) % 3
    table.iloc[3, 0], table.iloc[4, 3], table.iloc[5, 3] = np.nan, None, "lone"
    pd.concat([table, table.iloc[10:15]]).to_csv(folder / "wine.csv", index=False)
    with contextlib.redirect_stdout(io.StringIO()) as terminal:
        assert command(folder / "wine.csv", folder / "out") == 0
    assert sorted(file.name for file in (folder / "out").glob("[!.]*")) == ["report.html", "scores.csv"]
    page = (folder / "out" / "report.html").read_text(encoding="utf-8")
    return terminal.getvalue(), page, pd.read_csv(folder / "out" / "scores.csv")


def test_every_model_has_a_score_in_all_three_places(untidy):
    terminal, page, scores = untidy
    assert len(scores) == 12 and "[11/11]" in terminal
    assert scores.accuracy.between(0, 1).all() and scores.kappa.between(-1, 1).all()
    assert scores.set_index("model").accuracy["baseline"] == pytest.approx(35 / 93, abs=1e-6)
    for row in scores.itertuples():
        assert re.search(rf"{row.model} +{row.accuracy:.1%}", terminal)
        assert f"<th>{row.model}<" in page and f"{row.accuracy:.1%}" in page


def test_the_page_says_what_was_left_out_and_names_the_giveaway_first(untidy):
    page = html.unescape(untidy[1])
    assert page.index("'<img src=x>' alone gives the class away") < page.index("clearly beat")
    assert "Without this column" in page
    for said in [
        "bottle.*ID",
        "tasted.*dates",
        "remarks.*free text",
        "is missing: 1",
        "attribute: 5",
        "'lone'",
    ]:
        assert re.search(said, page)
    assert all(
        part in page for part in ["confusion matrix", "All rows", "as rules", "corrected paired t-test"]
    )


def test_cell_text_stays_text_and_the_page_loads_nothing(untidy):
    _, page, scores = untidy
    assert html.escape(MARKUP) in page and "{{ 7 * 7 }}" in page
    assert not re.search(r"<(script|img|link|iframe)|https?:|url\(", page)
    assert "=" not in scores.to_csv()


@pytest.mark.parametrize(
    ("content", "advice"),
    [
        (f"x,c,y\n{ROWS}soon,p,a\n".encode(), '--missing "soon"'),
        (b"c,y\n" + b"p,a\nq,b\np,b\nr,a\n" * 5, "--split-copies"),
        (f"x,c,y\n{ROWS}--,p,a\n".encode(), '--missing " --"'),
        (f"x,my c,y\n{ROWS.replace('p', 'pp')}1.5,PP,a\n".encode(), '--text "my c"'),
        (f"x,c,y\n{ROWS.replace('p', 'Year 1')}1.5,year 1,a\n".encode(), "--merge-spellings"),
        (f"x,c,y\n{ROWS}1,2,3,4\n{ROWS}".encode(), "--skip 32"),
        (f"x,c,y\n{ROWS}1.5,é,a\n".encode("cp1252"), '--encoding "cp1252"'),
        (
            f"x;c;y\n{ROWS.replace(',', ';').replace('.5', '.500').replace('0.', '9.')}".encode(),
            '--decimal ","',
        ),
    ],
)
def test_a_message_names_a_flag_that_works(content, advice, tmp_path, capsys, quick):
    (file := tmp_path / "mine.csv").write_bytes(content)
    assert command(file, tmp_path / "out") == 2
    message = capsys.readouterr().err
    assert advice in message and not re.search(r" [a-z_]+=", message)
    assert not (tmp_path / "out").exists()
    assert command(file, tmp_path / "out", *shlex.split(advice)) == 0


def test_the_other_options_become_flags():
    said = [("names", [...]), ("skip", []), ("skip", [...]), ("sheet", "May 1"), ("encoding", ...)]
    flags = ["--names NAME NAME ...", "--every-line", "--skip LINE", '--sheet "May 1"', "--encoding"]
    assert [compare.as_flag(Option(*option)) for option in said] == flags


@pytest.mark.parametrize(
    ("name", "cells", "flags"),
    [
        ("Ticket", [f"PC {17000 + i}" if i % 4 == 0 else str(113000 + i * 37) for i in range(30)], []),
        ("row", [*range(29), "12b"], []),
        ("patient", [*np.arange(28) // 2, "12b", "12b"], []),
        ("day", ["01/02/2024", "03/04/2024"] * 15, []),
        ("room", ["12b", *np.arange(29) % 3], ["--drop", "room"]),
        ("bed", ["12b", *np.arange(29) % 12], ["--group", "bed"]),
    ],
)
def test_a_column_that_is_left_out_stops_nothing(name, cells, flags, tmp_path, capsys, quick):
    table = pd.read_csv(io.StringIO(f"x,c,y\n{ROWS}")).assign(**{name: cells})
    table.to_csv(file := tmp_path / "mine.csv", index=False)
    assert command(file, tmp_path / "out", *flags) == 0
    assert f"Left out {name!r}" in capsys.readouterr().out


def test_a_measurement_with_a_stray_word_is_not_lost_as_an_id(tmp_path, capsys):
    table = pd.read_csv(io.StringIO(f"x,c,y\n{ROWS}")).assign(income=["about 900", *np.arange(29) ** 2 * 37])
    table.to_csv(file := tmp_path / "mine.csv", index=False)
    assert command(file, tmp_path / "out") == 2 and '--missing "about 900"' in capsys.readouterr().err


def test_an_unknown_encoding_is_named(tmp_path, capsys):
    assert command(tmp_path / "mine.csv", tmp_path, "--encoding", "klingon") == 2
    assert "no encoding 'klingon'" in capsys.readouterr().err


def test_a_cell_that_looks_like_an_option_is_quoted_as_it_is(tmp_path, capsys):
    (file := tmp_path / "mine.csv").write_text(f"x,c,y\n{ROWS}see skip=[3],p,a\n", encoding="utf-8")
    assert command(file, tmp_path / "out") == 2
    assert '--missing "see skip=[3]"' in capsys.readouterr().err


@pytest.mark.parametrize(("answer", "wins"), [("--group", False), ("--independent", True)])
def test_a_question_gives_no_score_and_both_of_its_answers_work(answer, wins, tmp_path, capsys, quick):
    visits(6, "my unit").to_csv(file := tmp_path / "mine.csv", index=False)
    assert command(file, tmp_path / "out", "--drop", "my unit") == 2
    shown = capsys.readouterr()
    assert f'{answer} "my unit"' in shown.err and not shown.out and not (tmp_path / "out").exists()
    assert command(file, tmp_path / "out", "--drop", "my unit", answer, "my unit") == 0
    assert ("clearly beats" in capsys.readouterr().out) == wins


@pytest.fixture(scope="module")
def contest():
    return quick_contest(screen(pd.read_csv(io.StringIO(f"x,c,y\n{ROWS}")), "y"))


@pytest.mark.parametrize("locked", ["scores.csv", "report.html"])
@pytest.mark.parametrize("error", [PermissionError(13, "in use"), KeyboardInterrupt()])
def test_a_failure_leaves_the_earlier_pair_whole(locked, error, contest, tmp_path, monkeypatch):
    for file in write_report(contest, tmp_path):
        file.write_bytes(file.read_bytes() + b"earlier")
    before, replace = {file: file.read_bytes() for file in tmp_path.iterdir()}, Path.replace

    def refuse(source, target):
        if target.name == locked:
            raise error
        return replace(source, target)

    monkeypatch.setattr(Path, "replace", refuse)
    with pytest.raises((OSError, KeyboardInterrupt)):
        write_report(contest, tmp_path)
    assert {file: file.read_bytes() for file in tmp_path.iterdir()} == before


def test_the_users_own_files_are_never_lost(contest, tmp_path, capsys):
    (file := tmp_path / "scores.csv").write_text(f"x,c,y\n{ROWS}", encoding="utf-8")
    assert command(file, tmp_path) == 2 and "would replace scores.csv" in capsys.readouterr().err
    assert command(file, file / "out") == 2 and "Cannot write in" in capsys.readouterr().err
    write_report(contest, tmp_path)
    write_report(contest, tmp_path)
    assert (tmp_path / "scores.earlier-1.csv").read_text(encoding="utf-8").endswith(ROWS)
    assert len(list(tmp_path.glob("[!.]*"))) == 3


def test_the_project_notebook_can_be_found_by_name():
    assert lesson_file("notebooks", "project").name == "project_your_own_data.ipynb"
