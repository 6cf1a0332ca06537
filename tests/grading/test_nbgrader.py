import pytest

from classroom import LAST_NEAREST, MEANS, Nbgrader, notebook

pytestmark = pytest.mark.install


def test_nbgrader_releases_and_autogrades_the_template(tmp_path):
    nbgrader = Nbgrader(tmp_path)
    nbgrader.run("generate_assignment", "template")
    released = (nbgrader.course / "release/template/template.ipynb").read_text(encoding="utf-8")
    assert "YOUR CODE HERE" in released and "YOUR ANSWER HERE" in released
    assert [secret for secret in ("np.median", "def reference", "1 point:") if secret in released] == []
    nbgrader.hand_in({"right": notebook(), "partly": notebook(MEANS, LAST_NEAREST), "blank": released})
    nbgrader.run("autograde", "template")
    assert nbgrader.scores() == {"right": 7, "partly": 2, "blank": 0}
