"""The checks of lesson 12's gaps. The first cases of each are from the lesson's tree for 30 loans."""

from collections import Counter

import numpy as np

from classifierlab.course.exercises import Gap, Mistake
from classifierlab.course.gaps import worked_functions

lesson = worked_functions(__file__)


def leaf(**counts):
    return {"counts": counts}


def fork(column, threshold, left, right):
    counts = dict(sorted((Counter(left["counts"]) + Counter(right["counts"])).items()))
    branches = {"left": left, "right": right}
    return {"counts": counts, "column": column, "threshold": threshold, "branches": branches}


C = fork(0, 31.9, leaf(good=1), leaf(bad=2))
B = fork(0, 30.4, leaf(bad=7), C)
E = fork(0, 50.6, leaf(good=1), leaf(bad=5))
D = fork(1, 34.4, leaf(good=14), E)
A = fork(0, 43.9, B, D)

X_VALID, Y_VALID = lesson.loans(20, seed=2)
AT_C = (X_VALID[:, 0] > 30.4) & (X_VALID[:, 0] <= 43.9)
VALIDATED = [
    {"tree": C, "X": X_VALID[AT_C].round(1), "y": Y_VALID[AT_C]},
    {"tree": E, "X": np.array([[50.6, 40.0]]), "y": np.array(["good"])},
    {"tree": E, "X": X_VALID[:0], "y": Y_VALID[:0]},
    {"tree": A, "X": X_VALID.round(1), "y": Y_VALID},
]


def random_tree(rng, depth=3, root=True):
    """Up to three classes, in leaves that need not be pure. The root always has a test."""
    if depth == 0 or (not root and rng.random() < 0.35):
        labels = sorted(rng.choice(list("pqr"), rng.integers(1, 4), replace=False).tolist())
        return leaf(**{label: int(rng.integers(1, 7)) for label in labels})
    children = [random_tree(rng, depth - 1, root=False) for _ in range(2)]
    return fork(int(rng.integers(2)), float(rng.integers(1, 4)), *children)


def random_validation(rng):
    """Whole numbers, so that some values equal a threshold."""
    n = rng.integers(2, 13)
    return {"tree": random_tree(rng), "X": rng.integers(0, 5, (n, 2)) * 1.0, "y": rng.choice(list("pqr"), n)}


def random_leaf(rng):
    n = int(rng.integers(1, 30))
    return {"n": n, "errors": int(rng.integers(0, n // 2 + 1)), "confidence": float(rng.choice([0.1, 0.25]))}


NO_BRANCHES = Mistake(
    'The children are inside `tree["branches"]`, not in the node itself.', {'["branches"]': ""}
)
NO_BASE_CASE = Mistake(
    'A leaf has no test and no branches. Begin with the base case, `"column" not in tree`.',
    {'"column" not in tree': "False"},
)
EQUAL_GOES_RIGHT = Mistake(
    "A value that equals the threshold goes left. Compare with `<=`.", {'<= tree["t': '< tree["t'}
)
ALL_THE_ROWS = Mistake(
    "Both children get all the labels. Give each only its own part of both `X` and `y`.",
    {"[goes_left]": "", "[~goes_left]": ""},
)
ALL_THE_LABELS = Mistake(
    "You divide `X` but not `y`. Use each mask on both.", {"y[goes_left]": "y", "y[~goes_left]": "y"}
)
OLD_CHILDREN = Mistake(
    "When you keep a test, you return its unpruned children. Return the node with the pruned ones.",
    {"return subtree": "return tree"},
)

stop_early = Gap(
    lesson.stop_early,
    cases=[{"tree": tree, "min_rows": n} for tree, n in [(B, 10), (C, 4), (C, 2), (A, 10)]],
    draw=lambda rng: {"tree": random_tree(rng), "min_rows": int(rng.integers(2, 25))},
    mistakes=[
        Mistake("A node with exactly `min_rows` rows keeps its test. Compare with `<`.", {"< m": "<= m"}),
        Mistake("You cut the large nodes. It is those with fewer rows that become leaves.", {"< m": "> m"}),
        Mistake(
            "Nothing is pruned. For a small node return `as_leaf(tree)`: `tree` still has its branches.",
            {"as_leaf(tree)": "tree"},
        ),
        Mistake(
            "You prune only at the root. Call `stop_early` on both children, and give the results to "
            "`with_branches`.",
            {"with_branches(tree, left, right)": "tree"},
        ),
        Mistake(
            "You count the classes of the node, not its rows. Use `n_rows`.",
            {"n_rows(tree)": 'len(tree["counts"])'},
        ),
        Mistake("You build the new node, but do not return it.", {"return with_": "with_"}),
        NO_BRANCHES,
    ],
    hints=[
        "Compare `n_rows(tree)` with `min_rows`. `as_leaf(tree)` is the node without its test.",
        'The new left child is `stop_early(tree["branches"]["left"], min_rows)`. Make the right one in the '
        "same way, and pass `tree` and both of them to `with_branches`.",
    ],
)

count_errors = Gap(
    lesson.count_errors,
    cases=VALIDATED,
    draw=random_validation,
    mistakes=[
        Mistake("You count the rows that are right. Count those that differ, with `!=`.", {"!=": "=="}),
        Mistake(
            "You count the leaf's training errors. Compare the labels `y` with its majority class.",
            {'np.sum(y != majority(tree["counts"]))': 'n_rows(tree) - max(tree["counts"].values())'},
        ),
        Mistake(
            "You compare with the last class in sorted order. Use `majority` on the counts.",
            {"majority(tree": "max(tree"},
        ),
        Mistake("Your branches are swapped. Values of at most the threshold go left.", {"<=": ">"}),
        Mistake("You count only the left child's errors. Add those of the right.", {"left + right": "left"}),
        EQUAL_GOES_RIGHT,
        ALL_THE_ROWS,
        NO_BRANCHES,
    ],
    hints=[
        'A leaf predicts `majority(tree["counts"])`. Compare `y` with that, and add up the mask.',
        'The rows that go left are those with `X[:, tree["column"]] <= tree["threshold"]`.',
        "Call `count_errors` on each child, with that child's part of both `X` and `y`. Return the sum.",
    ],
)

reduced_error = Gap(
    lesson.reduced_error,
    cases=[
        *VALIDATED,
        {"tree": B, "X": np.array([[31.0, 0], [31.0, 0], [40.0, 0]]), "y": np.array(["bad", "bad", "good"])},
        {  # the root is worth keeping only once its right child is pruned
            "tree": D,
            "X": np.array([[45.0, 40], [48.0, 40], [60.0, 40], [47.0, 40], [46.0, 40]]),
            "y": np.array(["bad", "bad", "good", "bad", "good"]),
        },
    ],
    draw=random_validation,
    mistakes=[
        Mistake("You keep the subtree in a tie. Take the leaf if it is no worse.", {"<= count": "< count"}),
        Mistake("You take the leaf when it is worse. Fewer errors are better.", {"<= count": ">= count"}),
        Mistake(
            "You compare the leaf with the unpruned subtree. Prune the children first, and count the errors "
            "of the node with its new branches.",
            {"count_errors(subtree": "count_errors(tree"},
        ),
        OLD_CHILDREN,
        EQUAL_GOES_RIGHT,
        ALL_THE_ROWS,
        ALL_THE_LABELS,
        NO_BASE_CASE,
        NO_BRANCHES,
    ],
    hints=[
        "Start as in `stop_early`: return a leaf as it is. Then divide the rows as in `count_errors`.",
        "Call `reduced_error` on each child with its own rows. `with_branches` makes the subtree from the "
        "two results.",
        "Call `count_errors` twice with all of `X` and `y`: for `as_leaf(tree)`, and for the new subtree. "
        "Return the better of these two trees.",
    ],
)

break_even = Gap(
    lesson.break_even,
    cases=[{"node": node} for node in [B, fork(0, 1.0, leaf(p=4, q=1), leaf(q=3)), A]],
    draw=lambda rng: {"node": random_tree(rng)},
    mistakes=[
        Mistake(
            "You divide by all the leaves. One leaf would remain, so one fewer are extra.", {") - 1)": "))"}
        ),
        Mistake(
            "You subtract 1 after dividing. Put brackets around the number of extra leaves.",
            {"(len(below) - 1)": "len(below) - 1"},
        ),
        Mistake("The subtree may make errors too. Subtract those of its leaves.", {" - subtree_errors": ""}),
        Mistake(
            "Only the subtree's errors are divided. Put brackets around the difference.",
            {"(leaf_errors(node) - subtree_errors)": "leaf_errors(node) - subtree_errors"},
        ),
        Mistake(
            "Your sign is wrong. Subtract the subtree's errors from the errors as a leaf.",
            {"leaf_errors(node) - subtree_errors": "subtree_errors - leaf_errors(node)"},
        ),
        Mistake(
            "You look only at the two children. `leaves(node)` gives all the leaves below.",
            {"leaves(node)": 'node["branches"].values()'},
        ),
    ],
    hints=[
        "`leaf_errors(node)` is R(t), and `len(leaves(node))` is the subtree's number of leaves.",
        "For the subtree's errors, add up `leaf_errors(leaf)` for each `leaf` in `leaves(node)`.",
    ],
)

weakest_link = Gap(
    lesson.weakest_link,
    cases=[{"tree": tree} for tree in [A, leaf(good=3), D, B]],
    draw=lambda rng: {"tree": random_tree(rng)},
    mistakes=[
        Mistake("A leaf must give `np.inf`. With 0, it would always be the lowest.", {"np.inf": "0"}),
        Mistake(
            "You look only at the root. Call `weakest_link` on both children too.",
            {"min(break_even(tree), left, right)": "break_even(tree)"},
        ),
        Mistake("You never use a node's own value. Include `break_even(tree)`.", {"break_even(tree), ": ""}),
        Mistake(
            "`break_even` does not work on a leaf, and a child may be one. Use `weakest_link` there.",
            {"= weakest_link(": "= break_even("},
        ),
        Mistake("You miss the right child. The weakest link may be on either side.", {", right)": ")"}),
        NO_BASE_CASE,
        NO_BRANCHES,
    ],
    hints=[
        'The base case is `"column" not in tree`.',
        "Otherwise there are three numbers: `break_even` of this node, and `weakest_link` of each child.",
    ],
)

estimate = Gap(
    lesson.estimate,
    cases=[{"n": n, "errors": e, "confidence": 0.25} for n, e in [(2, 0), (3, 1), (7, 0), (10, 1)]],
    draw=random_leaf,
    mistakes=[
        Mistake("You return the rate U. Multiply it by `n`, in both cases.", {"return n * ": "return "}),
        Mistake("With no errors, you return the rate U. Multiply it by `n`.", {"n * (1 - c": "(1 - c"}),
        Mistake("With errors, you return the rate U. Multiply it by `n`.", {"n * (f": "(f"}),
        Mistake("A leaf with no errors has its own, short formula.", {"errors == 0": "False"}),
        Mistake("The power is 1/n, and it needs brackets: `** (1 / n)`.", {"** (1 / n)": "** 1 / n"}),
        Mistake("Add half an error before you divide by `n`.", {" + 0.5": ""}),
        Mistake("`/ 2 * n` multiplies by n. Write `/ (2 * n)`.", {"(2 * n)": "2 * n"}),
        Mistake("`/ 4 * n**2` multiplies by n². Write `/ (4 * n**2)`.", {"(4 * n**2)": "4 * n**2"}),
        Mistake("The square root is multiplied by z.", {"z * root": "root"}),
        Mistake("The square root is missing. Use `np.sqrt`.", {"np.sqrt": ""}),
        Mistake("Divide by the bottom of the formula, 1 + z²/n.", {" / (1 + z**2 / n)": ""}),
        Mistake("You always use 0.25. Use the argument `confidence`.", {"confidence **": "0.25 **"}),
    ],
    hints=[
        "If `errors == 0`, U is `1 - confidence ** (1 / n)`. Remember to multiply U by `n`.",
        "Otherwise work out `f`, then the square root with `np.sqrt`, then the top and the bottom of the "
        "formula. Anything like 2n under a line needs brackets: `z**2 / (2 * n)`.",
    ],
)

pessimistic = Gap(
    lesson.pessimistic,
    cases=[
        {"tree": tree, "confidence": confidence}
        for tree, confidence in [
            (C, 0.25),
            (B, 0.25),
            (A, 0.25),
            (D, 0.1),  # at E, the leaf is worse by less than 0.1
            (D, 0.01),
        ]
    ],
    draw=lambda rng: {"tree": random_tree(rng), "confidence": float(rng.choice([0.01, 0.1, 0.25, 0.4]))},
    mistakes=[
        Mistake("Take the leaf also when it is worse by up to 0.1.", {" + 0.1": ""}),
        Mistake("The 0.1 must help the leaf. Add it to the subtree's estimate.", {"+ 0.1": "- 0.1"}),
        Mistake("You take the leaf when it is worse. A lower estimate is better.", {"<=": ">="}),
        Mistake(
            "You compare the leaf with the unpruned subtree. Prune the children first, and use the estimate "
            "of the node with its new branches.",
            {"estimated_errors(subtree": "estimated_errors(tree"},
        ),
        Mistake("The children are always pruned at 0.25. Pass `confidence` on.", {'"], confidence)': '"])'}),
        OLD_CHILDREN,
        NO_BASE_CASE,
        NO_BRANCHES,
    ],
    hints=[
        "It has the shape of `reduced_error`, without any rows to divide. Pass `confidence` to each call.",
        "Make the subtree from the two pruned children with `with_branches`. Then compare "
        "`estimated_errors` of `as_leaf(tree)` and of that subtree.",
    ],
)

GAPS = [stop_early, count_errors, reduced_error, break_even, weakest_link, estimate, pessimistic]
