import re
import shutil
from pathlib import Path

import pandas as pd
import pytest

import classifierlab as cl
import released
from classifierlab.course.cli import main
from classifierlab.course.worksheets.roster import read_roster
from classifierlab.course.worksheets.sheet import KINDS

NAMES = ["Blue Tit", "Zöld Küllő", "Marsh Wren"]


def run(folder, *arguments):
    return main(["worksheet", "--out", str(folder), *map(str, arguments)])


def contents(folder):
    files = (file for file in folder.rglob("[!.]*") if file.is_file())
    return {file.relative_to(folder).as_posix(): file.read_text(encoding="utf-8") for file in files}


def test_adding_a_student_or_reordering_changes_nobody_elses_pages(tmp_path):
    assert run(tmp_path, "--names", *NAMES[:2]) == 0
    before = contents(tmp_path)
    assert run(tmp_path, "--names", *NAMES[::-1]) == 0  # the folder remembers its seed
    after = contents(tmp_path)
    changed = {name for name in before if before[name] != after[name]}
    assert changed == {"students/whole-class.html", "key/whole-class.html"}
    assert len(after) == len(before) + 2 == 9


def test_students_pages_give_away_neither_answers_nor_the_seed(tmp_path):
    run(tmp_path / "a", "--count", 1)
    run(tmp_path / "b", "--count", 1)
    files = contents(tmp_path)
    seed, page = files["a/key/worksheet-seed.txt"].strip(), files["a/students/whole-class.html"]
    assert page != files["b/students/whole-class.html"]
    for secret in (seed, "✗", "Right by chance", 'class="answers"'):
        assert secret in files["a/key/whole-class.html"] and secret not in page


@pytest.mark.parametrize("kinds", [[], ["Gini,knn", "knn"]])
def test_the_notebook_draws_the_printed_problems(tmp_path, kinds):
    run(tmp_path, "--names", NAMES[1], "--seed", 7, *(["--kinds", *kinds] if kinds else []))
    page, sheet = contents(tmp_path)["students/whole-class.html"], cl.worksheet(7, NAMES[1].lower())
    printed = {k for k in KINDS if re.search("(?s)<table>.*?</table>", sheet.problem(k).html)[0] in page}
    assert printed == ({"gini", "knn"} if kinds else set(KINDS))


def test_names_stay_text_and_pages_ask_for_nothing(tmp_path):
    names = ["<script>x</script>", "../../up", "up", "CON", "whole class", "{{ 7 * 7 }}", "???", "鶯" * 120]
    assert run(tmp_path / "out", "--seed", "<img>", "--names", *names) == 0
    pages = {name: text for name, text in contents(tmp_path).items() if name.endswith(".html")}
    assert len(pages) == 2 * (len(names) + 1)
    for name, text in pages.items():
        assert re.fullmatch(r"out/(students|key)/[\w-]+\.html", name)
        assert not re.search(r'<script|<img|src=|url\(|@import|http|href=(?!"data:,")', text)
    assert all(text in pages["out/key/whole-class.html"] for text in ("&lt;script&gt;x", "{{ 7 * 7 }}"))


def test_a_new_run_removes_its_own_stale_pages_and_nothing_else(tmp_path, capsys):
    run(tmp_path, "--count", 3, "--seed", "old", "--kinds", "knn")
    shutil.copy(tmp_path / "key/whole-class.html", tmp_path / "key/last week.html")
    (tmp_path / "students/notes.html").write_text("mine")
    run(tmp_path, "--count", 1, "--seed", "new", "--kinds", "knn")
    files = contents(tmp_path)
    assert len(files) == 7 and files["students/notes.html"] == "mine" and "key/last week.html" in files
    assert "replace the worksheets of seed old" in capsys.readouterr().out
    edited = files["key/whole-class.html"].replace("Student 1", "Wren")
    (tmp_path / "key/whole-class.html").write_text(edited, encoding="utf-8")
    assert run(tmp_path, "--count", 2) == 0
    assert contents(tmp_path)["key/whole-class.mine-1.html"] == edited


def test_a_folder_of_the_first_edition_keeps_its_seed_and_its_edited_pages(tmp_path):
    released.run("worksheet", "--out", tmp_path, "--count", 2, "--kinds", "knn")
    (page,) = tmp_path.glob("students/student-2-*")
    page.write_bytes(edited := page.read_bytes() + b"Good luck!")
    before = contents(tmp_path)
    assert run(tmp_path, "--count", 1, "--kinds", "knn") == 0
    after = contents(tmp_path)
    assert after["key/worksheet-seed.txt"] == before["key/worksheet-seed.txt"]
    (first,) = (name for name in before if name.startswith("students/student-1-"))
    numbers = [re.findall("<td>(.*?)</td>", files[first]) for files in (before, after)]
    assert numbers[0] == numbers[1] != []
    assert len(list(tmp_path.glob("students/*"))) == 2
    assert (tmp_path / "key/earlier-1/students" / page.name).read_bytes() == edited


@pytest.mark.parametrize("error", [PermissionError(13, "In use"), KeyboardInterrupt()])
@pytest.mark.parametrize("method", ["write_bytes", "replace"])
@pytest.mark.parametrize("failing_call", [1, 4, 7])
def test_a_failure_leaves_the_earlier_output_whole(tmp_path, monkeypatch, error, method, failing_call):
    run(tmp_path, "--names", *NAMES[:2], "--seed", 1, "--kinds", "knn")
    before, real, calls = contents(tmp_path), getattr(Path, method), []

    def failing(*arguments, **options):
        calls.append(arguments)
        if len(calls) == failing_call:
            raise error
        return real(*arguments, **options)

    monkeypatch.setattr(Path, method, failing)
    assert run(tmp_path, "--names", *NAMES[1:], "--seed", 2, "--kinds", "knn") in (2, 130)
    assert contents(tmp_path) == before


@pytest.mark.parametrize(
    "text",
    [
        "Blue Tit\nZöld Küllő\nMarsh Wren\n",
        "\ufeffNAME\r\nBlue Tit \r\n\r\nZöld Küllő\r\nMarsh Wren",
        "Data mining\n\nStudent name\n-----\nBlue Tit\nZöld Küllő\nMarsh Wren\n",
        "Autumn term;;\n;;\nID;Full name;Group\n1;Blue Tit;a\n2;Zöld Küllő;a\n;;\n3;Marsh Wren;b\n",
        '"First name","Last name","ID number"\nBlue,Tit,1\nZöld,Küllő,2\nMarsh,Wren,3\n',
        "Surname\tName\nTit\tBlue\nKüllő\tZöld\nWren\tMarsh\n",
        "Student,ID,Quiz\n,,Muted\n  Points Possible,,10\nBlue Tit,1,\nZöld Küllő,2,\nMarsh Wren,3,\n",
    ],
)
def test_class_lists_as_people_save_them(tmp_path, text):
    (tmp_path / "class.csv").write_bytes(text.encode())
    assert [name.strip() for name in read_roster(tmp_path / "class.csv", [])] == NAMES


def test_a_workbook_with_chosen_columns(tmp_path):
    pd.DataFrame({"Név": ["Wren", "Wren", "NA"], "ID": ["007", "008", "9"]}).to_excel(tmp_path / "c.xlsx")
    assert read_roster(tmp_path / "c.xlsx", ["név", "id"]) == ["Wren 007", "Wren 008", "NA 9"]


@pytest.mark.parametrize(
    ("roster", "arguments", "message"),
    [
        ("Name,ID\nWren,1\nwren ,2\n", [], "2 students are called 'Wren'"),
        ("Name,ID\nWren,1\n,2\nTit,3\n", [], "has no name: '2'"),
        ("Tit, Blue\nWren, Marsh\n", [], "add a first line of headings"),
        ("Name,ID\nWren,1\n", ["--columns", "Email"], "no column 'Email'. Its columns are: Name, ID"),
        ("Name\n", [], "has 0 students"),
        ("", [], "empty"),
        (None, ["--count", 10**12], "from 1 to 2,000"),
        (None, ["--count", 0], "from 1 to 2,000"),
        (None, ["--names", " "], "A name needs"),
        (None, ["--kinds", "svm"], "Choose from: perceptron"),
        (None, ["--seed", ""], "The seed needs"),
        (None, ["--columns", "Name"], "--roster"),
    ],
)
def test_bad_input_gets_a_message_and_writes_nothing(tmp_path, capsys, roster, arguments, message):
    if roster is not None:
        (tmp_path / "class.csv").write_text(roster, encoding="utf-8")
        arguments = ["--roster", tmp_path / "class.csv", *arguments]
    assert run(tmp_path / "out", *arguments) == 2
    assert message in capsys.readouterr().err and not (tmp_path / "out").exists()


@pytest.mark.browser
@pytest.mark.parametrize(("kinds", "n_pages"), [(list(KINDS), 6), (["gain", "knn", "gini"], 4), (["knn"], 1)])
def test_no_page_overflows_in_print(tmp_path, kinds, n_pages):
    from playwright.sync_api import sync_playwright

    if not (chromium := shutil.which("chromium")):
        pytest.skip("chromium is not on the PATH")
    run(tmp_path, "--seed", 1, "--kinds", *kinds, "--names", *NAMES, "Student 1", "Long-tailed Tit " * 7)
    with sync_playwright() as playwright:
        page, requests = playwright.chromium.launch(executable_path=chromium).new_page(), []
        page.on("request", lambda request: requests.append(request.url))
        page.goto(address := (tmp_path / "students/whole-class.html").as_uri())
        for paper in ("A4", "Letter"):
            assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 5 * n_pages
        assert min(room.bounding_box()["height"] for room in page.locator(".room").all()) > 75  # 2 cm
    assert requests == [address]
