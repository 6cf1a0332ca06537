"""A learner at work in a folder that `start` has made."""

from classifierlab.course.gaps import read_gaps
from classifierlab.course.quizzes import quiz
from classifierlab.course.sources import source_of


class Learner:
    """Runs cells in one notebook, as Jupyter does."""

    def __init__(self, folder, run_cell):
        self.folder, self.run_cell, self.names = folder, run_cell, {}
        self.run("import numpy as np\nimport classifierlab as cl")

    def run(self, source):
        return self.run_cell(source, self.names)

    def check(self, source, name, lesson="02"):
        return self.run(f'{source}\n\ncl.check({name}, lesson="{lesson}")')

    def fill_gaps(self, lesson):
        (checks,) = self.folder.glob(f"exercises/gaps/{lesson}_*.py")
        for name, gap in read_gaps(checks).items():
            assert "It is saved" in self.check(source_of(gap.solution), name, lesson).saved

    def take_quiz(self, lesson, miss=()):
        """Gives the ids of its questions. `miss` has the places of those that are answered wrongly."""
        widget = quiz(lesson)
        for place, question in enumerate(widget.questions):
            widget._handle_custom_msg({"id": question["id"], "right": place not in miss}, [])
        return [question["id"] for question in widget.questions]
