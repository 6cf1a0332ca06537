"""Quick explorers of each kind, and a course that has them."""

from nbformat.v4 import new_markdown_cell

from small_course import code, write

FIGURES = """
from classifierlab.plots.explorer import Explorer, choice, slider, stepper, switch


def spelling(shout):
    step = stepper("letter", 9, value=1, first=1)

    def draw(axes, word, loud, at):
        step.max = len(word)
        shown = word[: step.value]
        axes[0].set_title(shown)
        axes[1].bar([0], [step.value])
        axes[1].set(ylim=(0, 6))
        return f"So far: {shout(shown) if loud else shown}"

    controls = {"at": step, "word": choice("word", ["ox", "</script>", "zebra"]), "loud": switch("loud")}
    return Explorer(draw, controls, columns=2, size=(8, 2))


def dot():
    controls = {"x": slider("across", 0, 100, 37), "y": slider("up", -1, 1, 0.0, 0.1)}

    def draw(ax, x, y):
        ax.plot(x, y, "o")
        ax.set(xlim=(0, 100), ylim=(-1, 1))
        return f"The dot is at {x}, {y:.1f}."

    def move(x, y):
        controls["x"].value, controls["y"].value = round(x), round(y, 1)

    return Explorer(draw, controls, size=(3, 2), on_click=move)


def marks():
    placed = []

    def draw(ax, size):
        ax.plot(placed, placed, "o", markersize=size)
        ax.set(xlim=(0, 10), ylim=(0, 10))
        return f"Marks at {placed}, of size {size}."

    def add(x, y):
        placed.append(round(x))

    controls = {"size": slider("size", 4, 6, 5)}
    return Explorer(draw, controls, size=(3, 2), on_click=add, buttons={"Clear": placed.clear})
"""
LESSON = "notebooks/30_moving.ipynb"
WALK = [{"say": "We added two.", "click": [[2, 2], [7, 7]]}, {"say": "We cleared.", "press": ["Clear"]}]


def explorer_cell(source, **plan):
    cell = code(source, "explorer")
    cell.metadata |= {"alt": "A small explorer", "classifierlab": plan, "slideshow": {"slide_type": "slide"}}
    return cell


def write_course_with_explorers(folder):
    cells = [
        new_markdown_cell("# Moving"),
        code("%matplotlib inline\nfrom figures import small as draw\n\nshout = str.upper"),
        explorer_cell("draw.spelling(shout)"),
        explorer_cell("draw.dot()", settings=[{"across": 61, "up": 0.3}], most=20),
        explorer_cell("draw.marks()", walk=WALK),
        new_markdown_cell("The end", metadata={"slideshow": {"slide_type": "slide"}}),
    ]
    write(folder, "course.toml", 'title = "Small"\nauthor = "Dept. of *Botany*"\nlessons = ["30_moving"]')
    write(folder, "notebooks/figures/small.py", FIGURES)
    write(folder, LESSON, cells)
    return folder
