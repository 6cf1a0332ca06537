"""The two notebooks that only a learner's folder has. JupyterLab runs their cell when they are opened."""

import json

HOME, REVIEW = "home.ipynb", "review.ipynb"
# lab_settings/extensions/classifierlab-home runs a cell only if it is exactly one of these.
HOME_CELL = "# Run this cell to bring the page up to date.\nimport classifierlab as cl\n\ncl.home()"
REVIEW_CELL = "# Run this cell for a new review.\nimport classifierlab as cl\n\ncl.review()"
_ABOUT_REVIEW = f"""# Review

About ten minutes, from the lessons that you have finished. Answer from memory: trying to recall an idea is \
what makes it last. Only your first answer counts. What you miss comes back tomorrow, and what you know \
comes back after a longer and longer time.

[Back to the home page]({HOME})"""


def _notebook(code: str, *prose: str) -> bytes:
    folded = {"jupyter": {"source_hidden": True}}
    cells: list[dict] = [
        {"cell_type": "markdown", "id": "about", "metadata": {}, "source": text} for text in prose
    ]
    cells += [
        {
            "cell_type": "code",
            "id": "page",
            "metadata": folded,
            "source": code,
            "outputs": [],
            "execution_count": None,
        }
    ]
    kernel = {"name": "python3", "display_name": "Python 3 (ipykernel)", "language": "python"}
    notebook = {"cells": cells, "metadata": {"kernelspec": kernel}, "nbformat": 4, "nbformat_minor": 5}
    return json.dumps(notebook, indent=1).encode()


OWN_PAGES = {HOME: _notebook(HOME_CELL), REVIEW: _notebook(REVIEW_CELL, _ABOUT_REVIEW)}
