"""A lecturer's journey, as docs/your-own-course.md gives it."""

import base64
import re

import pytest
from nbformat.v4 import new_markdown_cell

import classifierlab as cl
from classifierlab.course.contents import without_dead_links
from classifierlab.course.publishing.site import gather
from classifierlab.material import PACKAGED, lesson_file, read_course, using
from small_course import code, command, edit, snapshot, sources, write, write_course

PICTURE = (PACKAGED / "docs/four-classifiers.png").read_bytes()
GUIDE = (PACKAGED / "docs/your-own-course.md").read_text(encoding="utf-8")
(QUIZ,) = re.findall(r"```toml\n(\[\[question.*?)```", GUIDE, re.DOTALL)
SOLUTION, TASK = re.findall(r"```python\n(.*?)```", GUIDE, re.DOTALL)


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    folder = tmp_path_factory.mktemp("lecturer") / "my course"
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("JUPYTER_DATA_DIR", str(folder.parent))
        assert command("start", folder, "--worked", "--copy-only") == 0
    settings = (folder / "course.toml").read_text(encoding="utf-8")
    settings = settings.replace('"03_winnow",', "").replace('"project_', '"30_fruit",\n"project_')
    settings = settings.replace('author = ""', 'author = "Dept. of <b>Botany</b>"')
    write(folder, "course.toml", settings.replace('title = "classifierlab"', 'title = "Mining <i>101"'))
    edit(folder / "notebooks/07_cleaning_data.ipynb", "# 07", lambda c: [c, new_markdown_cell("Room 12.")])
    write(folder, "data/fruit.csv", "Our orchard\n\nweight;kind\n150,5;apple\n8,5;cherry\n9,5;cherry\n")
    write(folder, "exercises/quizzes/30_fruit.toml", QUIZ)
    set_up = code('import classifierlab as cl\n\ncheck = cl.practice("30")')
    practice = [new_markdown_cell("# Practice 30"), set_up, code(SOLUTION), code(TASK, "solution-only")]
    write(folder, "exercises/solutions/30_fruit.ipynb", practice)
    (folder / "notebooks/figures/orchard.png").write_bytes(PICTURE)
    lesson = [
        new_markdown_cell("# Fruit\n\n![An orchard](figures/orchard.png) Unlike [Winnow](03_winnow.ipynb)."),
        code('import classifierlab as cl\n\nprint(cl.load("fruit")[0]["weight"].sum())'),
        code('cl.quiz("30")'),
    ]
    write(folder, "notebooks/30_fruit.ipynb", lesson)
    assert command("sync", "30", "--course", folder) == command("rerun", "30", "--course", folder) == 0
    return folder


def test_start_leaves_a_course_of_ones_own_alone(course):
    before = snapshot(course)
    assert command("start", course, "--copy-only") == 0 and snapshot(course) == before


def test_learners_get_that_course(course, tmp_path, monkeypatch):
    assert command("start", tmp_path, "--course", course, "--copy-only") == 0
    assert list(tmp_path.rglob("03_*")) == []
    assert not [file for file in tmp_path.rglob("*.ipynb") if b"03_winnow.ipynb" in file.read_bytes()]
    assert "03 Winnow" in "".join(sources(tmp_path / "notebooks/00_start_here.ipynb"))
    assert "Room 12." in sources(tmp_path / "notebooks/07_cleaning_data.ipynb")
    assert (tmp_path / "notebooks/figures/orchard.png").read_bytes() == PICTURE
    assert "YOUR CODE HERE" in sources(tmp_path / "exercises/30_fruit.ipynb")[-1]

    def heaviest(weights):
        return max(weights)

    monkeypatch.chdir(tmp_path / "exercises")
    assert cl.load("fruit")[1].tolist() == ["apple", "cherry", "cherry"]
    assert "cherry" in cl.quiz(30).questions[0]["ask"]
    assert cl.practice("30").passed(heaviest)


def test_the_slides_give_that_course(course, tmp_path):
    assert command("slides", "--still", "--course", course, "--out", tmp_path) == 0
    decks = {file.stem: file.read_text(encoding="utf-8") for file in tmp_path.glob("*.html")}
    assert all("Dept. of &lt;b&gt;Botany" in deck and "03_winnow" not in deck for deck in decks.values())
    assert "03_winnow" not in decks and "Room 12." in decks["07_cleaning_data"]
    for part in (base64.b64encode(PICTURE).decode(), "168.5", "Unlike Winnow.", "question 1 of 1"):
        assert part in decks["30_fruit"]


def test_no_page_for_the_site_links_to_the_dropped_lesson(course):
    files = gather(read_course(course), course, still=True)
    assert [name for name in files if b"03_winnow.ipynb" in files[name]] == []
    assert b"[Fruit](notebooks/30_fruit.ipynb)" in files["index.md"]


@pytest.mark.browser
def test_the_site_gives_that_course(course, tmp_path, capsys):
    assert command("site", "--still", "--course", course, "--out", tmp_path) == 0
    assert "WARNING" not in capsys.readouterr().err
    home, lesson = ((tmp_path / f"{n}.html").read_text("utf-8") for n in ("index", "notebooks/30_fruit"))
    assert "Dept. of &lt;b&gt;Botany" in home and "Mining ‹i›101" in home and "<i>101" not in home
    assert "03_winnow" not in home + lesson and "168.5" in lesson
    assert (tmp_path / "_images/orchard.png").read_bytes() == PICTURE


@pytest.mark.parametrize(
    ("text", "plain"),
    [
        ("**[03 Winnow](../notebooks/03_w.ipynb#Part-2)**", "**03 Winnow**"),
        ('[`w[0]`](../notebooks/03_w.ipynb "Winnow") [b](../notebooks/02_p.ipynb)', None),
        ('<a href="../notebooks/03_w.ipynb">Winnow</a>', "Winnow"),
        ("[a](https://example.org/03_w.ipynb)", "[a](https://example.org/03_w.ipynb)"),
    ],
)
def test_only_a_dead_link_becomes_text(text, plain):
    plain = plain or "`w[0]` [b](../notebooks/02_p.ipynb)"
    assert without_dead_links("docs/a.md", text.encode(), ["notebooks/02_p.ipynb"]).decode() == plain


def test_a_lesson_never_gets_the_files_of_another_with_its_number(tmp_path):
    write(tmp_path, "course.toml", 'lessons = ["02_mine", "04_rocchio"]')
    for name in ("02_mine", "02_mine-Copy1", "02_mine.mine-1"):
        write(tmp_path, f"notebooks/{name}.ipynb", [])
    with using(tmp_path):
        assert lesson_file("notebooks", 2) == tmp_path / "notebooks/02_mine.ipynb"
        assert lesson_file("exercises/quizzes", 4) == PACKAGED / "exercises/quizzes/04_rocchio.toml"
        with pytest.raises(ValueError, match="02_mine"):
            cl.quiz(2)


@pytest.mark.parametrize(
    ("name", "text", "words"),
    [
        ("course.toml", "title = Mining", "line 1"),
        ("course.toml", 'Author = "A"', "'Author', which is not one of"),
        ("course.toml", 'lessons = "30_doubling"', "must be of type list"),
        ("course.toml", "", "lists no lessons"),
        ("course.toml", 'lessons = ["../up"]', "a name such as"),
        ("course.toml", 'lessons = ["30_doubling", "30_other"]', "two lessons as 30"),
        ("course.toml", 'lessons = ["31_absent"]', "31_absent.ipynb"),
        ("notebooks/30_doubling.ipynb", "{", "30_doubling.ipynb is damaged"),
    ],
)
def test_a_faulty_course_gets_a_message(tmp_path, capsys, name, text, words):
    write(write_course(tmp_path / "course"), name, text)
    for arguments in (["start", tmp_path / "out", "--copy-only"], ["slides", "--out", tmp_path / "out"]):
        assert command(*arguments, "--course", tmp_path / "course") == 2
        assert words in capsys.readouterr().err and not (tmp_path / "out").exists()


def test_a_faulty_quiz_is_named(tmp_path):
    write(write_course(tmp_path), "exercises/quizzes/30_doubling.toml", QUIZ.replace("right", "Right"))
    with using(tmp_path), pytest.raises(ValueError, match="30_doubling.toml is not a quiz"):
        cl.quiz(30)
