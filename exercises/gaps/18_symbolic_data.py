"""The checks of lesson 18's gaps. The first case of each is from the lesson's groups of borrowers."""

from classifierlab.course.exercises import Gap, Mistake
from classifierlab.course.gaps import worked_functions
from classifierlab.course.tasks import same

lesson = worked_functions(__file__)

A = [(2, 6), (20, 30), {"car", "home"}]
B = [(4, 10), (35, 40), {"home", "cash", "study"}]
C = [(3, 5), (25, 25), {"car"}]
A_AND_B = [{"a": a, "b": b} for a, b in zip(A, B)]


class CellGap(Gap):
    """A gap that returns a cell. `size` knows an interval by its being a tuple, so a list will not do."""

    def agree(self, got, wanted):
        return super().agree(got, wanted) and isinstance(got, tuple) == isinstance(wanted, tuple)

    def _cause(self, outcomes):
        if same(outcomes, self.expected):
            return "The ends are right, but an interval must be a tuple: (low, high), with round brackets."
        return super()._cause(outcomes)


def interval(rng):
    """The ends are halves in a small range, so that intervals often touch or are single points."""
    return tuple(sorted((rng.integers(-4, 9, 2) / 2).tolist()))


def categories(rng):
    return set(rng.choice(list("abcde"), rng.integers(1, 5)).tolist())


def two_cells(rng):
    kind = interval if rng.random() < 0.7 else categories
    return {"a": kind(rng), "b": kind(rng)}


def two_objects(rng):
    pairs = [two_cells(rng) for _ in range(rng.integers(1, 5))]
    first, second = [pair["a"] for pair in pairs], [pair["b"] for pair in pairs]
    R = rng.integers(1, 9, len(pairs)).tolist()
    return {"first": first, "second": second, "R": R, "measure": lesson.ichino_yaguchi}


join = CellGap(
    lesson.join,
    cases=[*A_AND_B, {"a": (4, 10), "b": (2, 6)}, {"a": (2, 6), "b": (3, 5)}],
    draw=two_cells,
    mistakes=[
        Mistake(
            "You always take the low end from a and the high end from b. Either end may come from either.",
            {"min(a[0], b[0])": "a[0]", "max(a[1], b[1])": "b[1]"},
        ),
        Mistake(
            "The join must hold both intervals, so its low end is the smaller of the two low ends.",
            {"min(a[0], b[0])": "max(a[0], b[0])"},
        ),
        Mistake(
            "The join must hold both intervals, so its high end is the larger of the two high ends.",
            {"max(a[1], b[1])": "min(a[1], b[1])"},
        ),
        Mistake(
            "You take the inner ends of the intervals. The join runs between the outer ends.",
            {"low = min": "low = max", "high = max": "high = min"},
        ),
        Mistake("You keep only the categories that are in both sets. The join is the union.", {"|": "&"}),
        Mistake("You return only a. The word `or` does not combine sets; `|` does.", {"a | b": "a or b"}),
        Mistake("For two sets you return nothing. Return their union.", {"return a | b": "pass"}),
    ],
    hints=[
        "`a[0]` and `b[0]` are the low ends, and `a[1]` and `b[1]` the high ends. Which of each do you need?",
        "`low` is the `min` of the low ends, and `high` the `max` of the high ends. For sets, use `|`.",
    ],
)

meet = CellGap(
    lesson.meet,
    cases=[*A_AND_B, {"a": (4, 10), "b": (2, 6)}, {"a": (2, 6), "b": (3, 5)}, {"a": (1, 3), "b": (3, 7)}],
    draw=two_cells,
    mistakes=[
        Mistake(
            "When the intervals do not touch, your low end is above your high end. Return `set()` then.",
            {"low > high": "False"},
        ),
        Mistake(
            "A meet of just one point is not empty. It is an interval such as (3, 3).",
            {"low > high": "low >= high"},
        ),
        Mistake("`{}` is an empty dict. The empty set is written `set()`.", {"set()": "{}"}),
        Mistake("For an empty meet you return None. Return `set()`.", {"set()": "None"}),
        Mistake("For an empty meet you return 0, which is its size. Return `set()`.", {"set()": "0"}),
        Mistake("(0, 0) is the point 0. For an empty meet, return `set()`.", {"set()": "(0, 0)"}),
        Mistake(
            "You return the join. The meet runs from the larger low end to the smaller high end.",
            {"low = max": "low = min", "high = min": "high = max"},
        ),
        Mistake("You return the union of the sets. The meet is their intersection.", {"&": "|"}),
        Mistake("You return only b. The word `and` does not combine sets; `&` does.", {"a & b": "a and b"}),
        Mistake("For two sets you return nothing. Return their intersection.", {"return a & b": "pass"}),
    ],
    hints=[
        "A value is in both intervals if it is at or above both low ends, and at or below both high ends.",
        "Take the larger low end and the smaller high end. For the ages that gives 35 and 30: the low end is "
        "above the high end, so the meet is empty.",
    ],
)

potential = Gap(
    lesson.potential,
    cases=[{"cells": A}, {"cells": B}, {"cells": C}, {"cells": [(1, 4)]}],
    draw=lambda rng: {"cells": two_objects(rng)["first"]},
    mistakes=[
        Mistake("You add the sizes. A volume is their product.", {"*=": "+=", "volume = 1": "volume = 0"}),
        Mistake("You add the sizes to 1. Multiply by them instead.", {"*=": "+="}),
        Mistake("Your result is always 0. A product must start at 1.", {"volume = 1": "volume = 0"}),
        Mistake("You keep only the last size. Multiply the volume by each size.", {"*=": "="}),
        Mistake("`len` of an interval is always 2, its number of ends. Use `size`.", {"size(": "len("}),
        Mistake("A size of 0 counts too, and makes the product 0.", {"size(cell)": "size(cell) or 1"}),
        Mistake(
            "You return after the first cell. The `return` belongs after the loop.",
            {"    return volume": "        return volume"},
        ),
    ],
    hints=[
        "For A, the sizes are 4, 10 and 2. `size(cell)` gives each, for an interval or a set.",
        "Start a variable at 1. In a loop, multiply it by each cell's size. Return it after the loop.",
    ],
)

ichino_yaguchi = Gap(
    lesson.ichino_yaguchi,
    cases=[cells | {"gamma": gamma} for gamma in [0.5, 0] for cells in A_AND_B],
    draw=lambda rng: two_cells(rng) | {"gamma": int(rng.integers(0, 3)) / 4},
    mistakes=[
        Mistake("This is right only for γ = ½. Use the argument `gamma`.", {"gamma * ": "0.5 * "}),
        Mistake("You leave out the term with γ.", {"gamma * ": "0 * "}),
        Mistake("The term with γ has the wrong sign. It must make φ smaller.", {"+ gamma": "- gamma"}),
        Mistake("Inside the brackets, the size of the meet counts twice.", {"2 * shared": "shared"}),
        Mistake("Inside the brackets, subtract the sizes of both cells.", {"- size(b)": "+ size(b)"}),
        Mistake("Subtract the size of the meet from that of the join.", {"joined - shared": "joined"}),
        Mistake(
            "γ must multiply all three terms. Put brackets around them.",
            {"(2 * shared - size(a) - size(b))": "2 * shared - size(a) - size(b)"},
        ),
        Mistake("`len` of an interval is always 2, its number of ends. Use `size`.", {"size(": "len("}),
    ],
    hints=[
        "You need four numbers: the sizes of a, of b, of their join and of their meet. For the amounts they "
        "are 4, 6, 8 and 2.",
        "`size(join(a, b))` is μ(a ⊕ b). Give it a name, do the same for the meet, and copy the formula.",
    ],
)

dissimilarity = Gap(
    lesson.dissimilarity,
    cases=[
        {"first": A, "second": B, "R": [8, 20, 4], "measure": lesson.ichino_yaguchi},
        {"first": A[:2], "second": B[:2], "R": [8, 20], "measure": lesson.hausdorff},
        {"first": [(1, 1), (2, 6)], "second": [(3, 3), (4, 10)], "R": [0, 8], "measure": lesson.hausdorff},
    ],
    draw=two_objects,
    mistakes=[
        Mistake("This is the sum of the squares. Take its square root.", {"np.sqrt(total)": "total"}),
        Mistake("Square each term before you add it.", {" ** 2": ""}),
        Mistake(
            "You add the terms as they are. Square each, and take the root of the sum.",
            {" ** 2": "", "np.sqrt(total)": "total"},
        ),
        Mistake("You have not divided by the sizes of the domains.", {" / R[j]": ""}),
        Mistake("Divide by the domain's size first, and then square.", {" / R[j]) ** 2": ") ** 2 / R[j]"}),
        Mistake("Each term replaces the total. Add it, with `+=`.", {"+=": "="}),
        Mistake(
            "Leave out an attribute whose domain has size 0: we cannot divide by it.", {"R[j] > 0": "True"}
        ),
        Mistake(
            "You always use Ichino–Yaguchi. Call the function that you are given, `measure`.",
            {"(measure(": "(ichino_yaguchi("},
        ),
        Mistake(
            "You return after the first attribute. The `return` belongs after the loop.",
            {"    return np": "        return np"},
        ),
    ],
    hints=[
        "Loop over the positions j. The two cells are `first[j]` and `second[j]`, and `R[j]` goes with them.",
        "If `R[j] > 0`, call `measure` on the two cells, divide by `R[j]`, square, and add to a total. After "
        "the loop, return `np.sqrt` of the total.",
    ],
)

GAPS = [join, meet, potential, ichino_yaguchi, dissimilarity]
