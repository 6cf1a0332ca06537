"""The checks of lesson 22's gaps. The first case of each is the lesson's hand example."""

import numpy as np

from classifierlab.course.exercises import Gap, Mistake
from classifierlab.course.gaps import worked_functions

lesson = worked_functions(__file__)

OLD = np.array([1, 0, 1, 0, 1, 0, 0, 0, 0, 0]) == 1
SCORES = np.array([0.8, 0.7, 0.6, 0.4, 0.4, 0.3, 0.2, 0.2, 0.1, 0.1])


def scored_rows(rng):
    """Both classes, with scores in eighths: they tie, and fall exactly on the edges of bins."""
    n = rng.integers(3, 9)
    return {"is_positive": rng.permutation(n) < rng.integers(1, n), "scores": rng.integers(9, size=n) / 8}


def some_curve(rng):
    points = lesson.pr_points(**scored_rows(rng))
    return {"points": [(float(recall), float(precision)) for recall, precision in points]}


def some_labels(rng):
    names = ["young", "adult", "old", "egg"][: rng.integers(2, 5)]
    return {"y": rng.permutation(np.repeat(names, rng.integers(1, 5, len(names))))}


def rows_and_bins(rng):
    inner = np.sort(rng.choice(np.arange(1, 8), rng.integers(1, 4), replace=False)) / 8
    return scored_rows(rng) | {"edges": [0, *inner.tolist(), 1.01]}


def some_applicants(rng):
    """The group has a refused bad payer and a good payer, so that every rate is defined."""
    rows = np.vstack([[1, 1, 1], [0, rng.integers(2), 1], rng.integers(2, size=(rng.integers(3, 9), 3))])
    return dict(zip(["is_bad", "refused", "member"], rng.permutation(rows).T == 1))


pr_points = Gap(
    lesson.pr_points,
    cases=[{"is_positive": OLD, "scores": SCORES}],
    draw=scored_rows,
    mistakes=[
        Mistake(
            "A score that equals the threshold is predicted positive too. Compare with `>=`.",
            {"scores >= threshold": "scores > threshold"},
        ),
        Mistake(
            "You predict positive for the low scores. Take those at or above the threshold.",
            {"scores >= threshold": "scores <= threshold"},
        ),
        Mistake(
            "Your pairs are (precision, recall). Recall comes first: it divides by the actual positives.",
            {"tp / is_positive.sum(), tp / predicted.sum()": "tp / predicted.sum(), tp / is_positive.sum()"},
        ),
        Mistake(
            "Your precision divides by all the rows. Count only those predicted positive: `len` of a mask "
            "counts its False values too.",
            {"predicted.sum()": "len(predicted)"},
        ),
        Mistake(
            "Your recall divides by all the rows. Divide by the number of actual positives.",
            {"is_positive.sum()": "len(is_positive)"},
        ),
        Mistake("This curve has no starting point. Begin with an empty list.", {"= []": "= [(0.0, 0.0)]"}),
        Mistake(
            "You return after the first threshold. The `return` belongs after the loop.",
            {"    return points": "        return points"},
        ),
    ],
    hints=[
        "Make a mask of the rows that are predicted positive. `mask_a & mask_b` is True where both are.",
        "Count the true positives. Divide by `is_positive.sum()` for the recall, and by the sum of your own "
        "mask for the precision. A pair needs its own brackets: `append((a, b))`.",
    ],
)

average_precision = Gap(
    lesson.average_precision,
    cases=[
        {"points": [(tp / 3, tp / cut) for tp, cut in zip([1, 1, 2, 3, 3, 3, 3], [1, 2, 3, 5, 6, 8, 10])]}
    ],
    draw=some_curve,
    mistakes=[
        Mistake(
            "You multiply by the whole recall, not by its gain. Subtract the recall of the point before, and "
            "update that value in every round of the loop.",
            {"(recall - previous)": "recall"},
        ),
        Mistake(
            "You leave out the first rectangle, which starts at a recall of 0.",
            {"0.0, 0.0": "0.0, points[0][0]"},
        ),
        Mistake(
            "This is the plain mean of the precisions. Multiply each by its gain in recall, and add.",
            {"(recall - previous) * precision": "precision / len(points)"},
        ),
        Mistake("Each pair has the recall first.", {"for recall, precision": "for precision, recall"}),
        Mistake(
            "Your sign is wrong. Subtract the earlier recall.", {"recall - previous": "previous - recall"}
        ),
        Mistake(
            "Do not divide by the number of points. The gains in recall already add up to 1.",
            {"return total": "return total / len(points)"},
        ),
        Mistake(
            "You return after the first point. The `return` belongs after the loop.",
            {"    return total": "        return total"},
        ),
    ],
    hints=[
        "Keep two numbers, which both start at 0: the total, and the recall of the point before.",
        "In `for recall, precision in points:`, add one rectangle. Then store this recall for the next.",
    ],
)

class_weights = Gap(
    lesson.class_weights,
    cases=[{"y": np.where(OLD, "old", "other")}],
    draw=some_labels,
    mistakes=[
        Mistake("You leave out K. Divide by the number of classes too.", {"len(labels) * ": ""}),
        Mistake(
            "This works only for two classes. K is the number of different labels.", {"len(labels)": "2"}
        ),
        Mistake(
            "You multiply by the size of the class. Put brackets around the whole denominator.",
            {"(len(labels) * np.sum(y == label))": "len(labels) * np.sum(y == label)"},
        ),
        Mistake(
            "These are the shares of the classes. A rare class needs a large weight, so divide by its size.",
            {"len(y) / (len(labels) * np.sum(y == label))": "np.mean(y == label)"},
        ),
        Mistake(
            "You return after the first class. The `return` belongs after the loop.",
            {"    return weights": "        return weights"},
        ),
    ],
    hints=[
        "`np.unique(y)` gives the classes, and its length is K. Start with an empty dictionary.",
        "For each label, `np.sum(y == label)` is the size of its class. Store the result under that label.",
    ],
)

reliability = Gap(
    lesson.reliability,
    cases=[{"is_positive": OLD, "scores": SCORES, "edges": [0, 0.25, 0.5, 1.01]}],
    draw=rows_and_bins,
    mistakes=[
        Mistake("A bin includes its lower edge. Compare with `>=` there.", {">= low": "> low"}),
        Mistake("A score on the upper edge belongs to the next bin only.", {"< high": "<= high"}),
        Mistake("Your bins have no lower edge, so each includes the earlier ones.", {">= low": ">= 0"}),
        Mistake(
            "Skip a bin that holds no row: it has no mean.",
            {"if inside.sum() > 0:": "if not inside.any(): points.append((np.nan, np.nan))\n        else:"},
        ),
        Mistake(
            "You skip bins that hold only negative rows. Skip a bin only if it holds no row at all.",
            {"inside.sum() > 0": "is_positive[inside].sum() > 0"},
        ),
        Mistake(
            "You use the middle of the bin. Use the mean of the scores in it.",
            {"scores[inside].mean()": "(low + high) / 2"},
        ),
        Mistake(
            "You count the positive rows. Divide by the number of rows in the bin, for their share.",
            {"is_positive[inside].mean()": "is_positive[inside].sum()"},
        ),
        Mistake(
            "Your pairs are the wrong way round. The mean score comes first.",
            {"scores[inside].mean(), is_positive[inside]": "is_positive[inside].mean(), scores[inside]"},
        ),
    ],
    hints=[
        "`zip(edges, edges[1:])` gives each edge with the next one. Make a mask of the rows in that bin.",
        "Join two comparisons with `&`, each in its own brackets. If the mask has any True, use it to index "
        "`scores` and `is_positive`. The mean of a mask is its share of True values.",
    ],
)

group_rates = Gap(
    lesson.group_rates,
    cases=[
        {
            "is_bad": np.array([1, 1, 0, 0, 1, 1, 0, 0, 0, 0]) == 1,
            "refused": np.array([1, 1, 1, 0, 1, 1, 1, 1, 0, 0]) == 1,
            "member": np.arange(10) < 4,
        }
    ],
    draw=some_applicants,
    mistakes=[
        Mistake(
            "You measure all the applicants. Keep only the rows where `member` is True.",
            {"    return {": "    member = member | True\n    return {"},
        ),
        Mistake(
            "Your share refused is that of all the applicants. Take it within the group.",
            {"refused[member].mean()": "refused.mean()"},
        ),
        Mistake(
            "Your share refused divides by all the applicants. Divide by the size of the group.",
            {"refused[member].mean()": "(refused & member).mean()"},
        ),
        Mistake(
            "Your share refused and your FPR also divide by people outside the group. `& member` keeps every "
            "row of a mask; `[member]` keeps only the group's rows.",
            {
                "refused[member].mean()": "(refused & member).mean()",
                "refused[member & ~is_bad]": "(refused & member)[~(is_bad & member)]",
            },
        ),
        Mistake(
            "Your FPR divides by the whole group. Divide by its good loans.",
            {"refused[member & ~is_bad]": "(refused & ~is_bad)[member]"},
        ),
        Mistake(
            "Your FPR is the specificity. Count the good loans that are refused.",
            {"refused[member & ~is_bad]": "(~refused)[member & ~is_bad]"},
        ),
        Mistake(
            "Your precision is the TPR again. Precision is a share of those who are refused.",
            {"is_bad[member & refused]": "refused[member & is_bad]"},
        ),
    ],
    hints=[
        "Each rate is a share of some rows. Which rows? For the TPR, they are the members who are bad.",
        "`refused[member & is_bad].mean()` is the TPR. The other three have the same form.",
    ],
)

GAPS = [pr_points, average_precision, class_weights, reliability, group_rates]
