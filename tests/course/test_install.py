"""The course, installed away from the checkout. Dependencies are borrowed from the running environment."""

import os
import subprocess
import sys

import pytest

from classifierlab.course.start import course_files
from classifierlab.material import material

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
    assert [name for name in course_files() if not (tmp_path / "course" / name).is_file()] == []
    assert not list(site.rglob("graded"))
    code = (
        "import classifierlab as cl; cl.quiz(2); cl.practice(2); print(len(cl.load('iris')[0]), cl.__file__)"
    )
    assert python("-c", code).strip() == f"150 {site / 'classifierlab' / '__init__.py'}"
