"""A course of one lesson, and what people do to notebooks."""

import nbformat
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from classifierlab.course.cli import main

LESSON, PRACTICE = "notebooks/30_doubling.ipynb", "exercises/30_doubling.ipynb"
CHECKS = """
from classifierlab.course.exercises import Gap
from classifierlab.course.gaps import worked_functions

GAPS = [Gap(worked_functions(__file__).double, cases=[{"x": 3}])]
"""


def command(*arguments):
    return main([str(argument) for argument in arguments])


def code(source, *tags):
    return new_code_cell(source, metadata={"tags": list(tags)})


def task(name):
    """A practice task's cells, as a learner gets them."""
    blank = f"def {name}(x):\n    # YOUR CODE HERE\n    raise NotImplementedError()"
    return [new_markdown_cell(f"## {name}"), code(blank), code(f"check({name})", "check")]


def write(folder, name, content):
    """Write a text, or a notebook of these cells."""
    (folder / name).parent.mkdir(parents=True, exist_ok=True)
    text = content if isinstance(content, str) else nbformat.writes(new_notebook(cells=content))
    (folder / name).write_text(text, encoding="utf-8")


def write_course(folder, heading="# Doubling", tasks=("halve", "negate")):
    """Each call gives the cells new ids, as a rewriting does."""
    gap = code("def double(x):\n    return 2 * x", "gap")
    lesson = [new_markdown_cell(heading), code("import classifierlab as cl"), gap, code("print(double(4))")]
    write(folder, "course.toml", 'lessons = ["30_doubling"]')
    write(folder, LESSON, lesson)
    write(folder, "exercises/gaps/30_doubling.py", CHECKS)
    write(folder, PRACTICE, [new_markdown_cell(heading), code("set_up()"), *sum(map(task, tasks), [])])
    write(folder, "data/sizes.csv", f"size,kind\n{len(heading)},a\n2,b\n")
    return folder


def sources(file):
    notebook = nbformat.read(file, as_version=4)
    nbformat.validate(notebook)
    return [cell.source for cell in notebook.cells]


def edit(file, words, change):
    """Replace the first cell that holds these words with the cells that `change(cell)` returns."""
    notebook = nbformat.read(file, as_version=4)
    place = next(number for number, cell in enumerate(notebook.cells) if words in cell.source)
    notebook.cells[place : place + 1] = change(notebook.cells[place])
    nbformat.write(notebook, file)


def rewrite(file, words, source):
    edit(file, words, lambda cell: [nbformat.from_dict(cell | {"source": source})])


def run_and_save(file):
    """Change what JupyterLab changes when a notebook is run to its end and saved."""
    notebook = nbformat.read(file, as_version=4)
    notebook.metadata["language_info"] = {"name": "python", "version": "3.13.1"}
    for number, cell in enumerate(notebook.cells):
        cell.metadata.update(editable=True, scrolled=True, tags=cell.metadata.get("tags", []))
        if cell.cell_type == "code":
            cell.update(execution_count=number, outputs=[new_output("stream", text="ran")])
    notebook.cells.append(new_code_cell())
    nbformat.write(notebook, file)


def spares(folder):
    return sorted(file.relative_to(folder).as_posix() for file in folder.rglob("*.mine-*"))


def snapshot(folder):
    return {file: file.read_bytes() for file in folder.rglob("*") if file.is_file()}
