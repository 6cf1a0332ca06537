from small_course import LESSON, code, command, write, write_course


def rerun(folder, source):
    write(write_course(folder), LESSON, [code(source)])
    before = (folder / LESSON).read_bytes()
    return command("rerun", "30", "--course", folder), before


def test_a_lesson_that_disagrees_with_the_library_is_not_stored(tmp_path, capsys):
    status, before = rerun(
        tmp_path, 'import classifierlab as cl\nprint(end="1: ")\ncl.agree("The sum", 1, 2)'
    )
    assert status == 1 and (tmp_path / LESSON).read_bytes() == before
    assert "✗ The sum" in capsys.readouterr().err


def test_an_edit_that_is_saved_during_the_run_is_not_overwritten(tmp_path):
    status, _ = rerun(tmp_path, 'import pathlib\npathlib.Path("30_doubling.ipynb").write_text("edited")')
    assert status == 1 and (tmp_path / LESSON).read_text() == "edited"
