import shutil

import pytest

from classifierlab.course import sync
from classifierlab.course.cli import main
from classifierlab.material import material


def test_a_function_is_copied_without_its_decorator():
    source = sync.library_source("linear.perceptron.learn")
    assert source.startswith("def learn(")
    assert source.endswith("return mistake")
    with pytest.raises(ValueError, match="no such function"):
        sync.library_source("linear.perceptron.unlearn")


@pytest.mark.parametrize(
    ("folder", "old", "new"),
    [("notebooks", "score(w, x) <= 0", "score(w, x) < 0"), ("exercises", "pocket", "purse")],
)
def test_check_finds_drift_and_sync_mends_it(folder, old, new, tmp_path):
    for name in ("notebooks", "exercises"):
        shutil.copytree(material(name), tmp_path / name)
    shutil.copy(material("course.toml"), tmp_path)
    file = tmp_path / folder / "02_perceptron.ipynb"
    original = file.read_text(encoding="utf-8")
    file.write_text(original.replace(old, new), encoding="utf-8")
    assert main(["sync", "02", "--course", str(tmp_path), "--check"]) == 1
    assert new in file.read_text(encoding="utf-8")
    assert main(["sync", "02", "--course", str(tmp_path)]) == 0
    assert file.read_text(encoding="utf-8") == original
