import shutil

import pytest

from classifierlab.course.start import lay_out
from learner import Learner


@pytest.fixture(autouse=True)
def own_home(tmp_path_factory, monkeypatch):
    """A home folder of the test's own, for the default course folder and for what `start` remembers."""
    home = tmp_path_factory.mktemp("home")
    for name in ("HOME", "USERPROFILE", "JUPYTER_DATA_DIR"):
        monkeypatch.setenv(name, str(home))
    return home


@pytest.fixture(scope="session")
def fresh_folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("fresh") / "course"
    lay_out(folder, course=None, worked=False, restore=None)
    return folder


@pytest.fixture
def learner(fresh_folder, run_cell, tmp_path, monkeypatch):
    folder = shutil.copytree(fresh_folder, tmp_path / "my course é")
    monkeypatch.chdir(folder / "notebooks")
    return Learner(folder, run_cell)
