"""The course, installed away from the checkout. Dependencies are borrowed from the running environment."""

import os
import subprocess
import sys
from zipfile import ZipFile

import pytest

from classifierlab.course.cli import main
from classifierlab.material import current_course, material

pytestmark = pytest.mark.install


def uv(*arguments):
    environment = os.environ | {"PYTHONPATH": str(material(".uv"))}  # where run.py keeps it
    subprocess.run([sys.executable, "-m", "uv", "--quiet", *arguments], check=True, env=environment)


@pytest.mark.parametrize("origin", ["wheel", "git"])
def test_an_installed_copy_lays_out_and_runs_the_course(origin, tmp_path):
    if origin == "wheel":
        uv("build", material(), "--out-dir", tmp_path)  # builds the wheel from the source distribution
        (source,) = tmp_path.glob("*.whl")
    else:
        subprocess.run(["git", "clone", "--quiet", material(), tmp_path / "clone"], check=True)
        source = f"git+{(tmp_path / 'clone').as_uri()}"
    site = tmp_path / "site"
    uv("pip", "install", "--python", sys.executable, "--no-deps", "--target", site, source)

    def python(*arguments):
        environment = os.environ | {"PYTHONPATH": str(site)}
        return subprocess.check_output([sys.executable, *arguments], cwd=tmp_path, env=environment, text=True)

    python("-m", "classifierlab", "start", "course", "--copy-only")
    assert [name for name in current_course().files() if not (tmp_path / "course" / name).is_file()] == []
    python("-m", "classifierlab", "start", "mine", "--worked", "--copy-only")
    assert "up to date" in python("-m", "classifierlab", "sync", "--course", "mine")
    with pytest.raises(subprocess.CalledProcessError):  # the installed course is not for changing
        python("-m", "classifierlab", "sync")
    assert not list(site.rglob("graded"))
    code = (
        "import classifierlab as cl; cl.quiz(2); cl.practice(2); print(len(cl.load('iris')[0]), cl.__file__)"
    )
    assert python("-c", code).strip() == f"150 {site / 'classifierlab' / '__init__.py'}"

    python("-m", "classifierlab", "bundle", "--out", "installed/course.zip")
    assert main(["bundle", "--out", str(tmp_path / "checkout/course.zip")]) == 0
    installed, checkout = (ZipFile(tmp_path / place / "course.zip") for place in ("installed", "checkout"))
    assert installed.namelist() == checkout.namelist()
