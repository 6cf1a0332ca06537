"""The checks of lesson 01's gaps. The first case of each is from the lesson's ten birds."""

import numpy as np

from classifierlab.course.exercises import Gap, Mistake
from classifierlab.course.gaps import worked_functions

lesson = worked_functions(__file__)

A, C = "Adelie", "Chinstrap"
bills = np.array([36, 38, 40, 41, 44, 45, 46, 47, 49, 51])
species = np.array([A, A, A, A, C, C, A, C, C, C])
NAMES = ["cat", "dog", "horse", "rabbit"]


def two_classes(rng):
    return rng.permutation(NAMES)[:2].tolist()


def values_and_threshold(rng):
    """The numbers are halves, so that some values equal the threshold."""
    below, above = two_classes(rng)
    values, threshold = rng.integers(-4, 5, rng.integers(1, 7)) / 2, float(rng.integers(-2, 3) / 2)
    return {"values": values, "threshold": threshold, "below": below, "above": above}


def answers(rng, classes):
    actual, predicted = rng.choice(classes, (2, rng.integers(1, 9)))
    return {"actual": actual, "predicted": predicted}


def labelled_values(rng):
    """Unsorted values with repeats, of which at least two differ."""
    below, above = two_classes(rng)
    values = rng.permutation([2, 5, *rng.integers(0, 9, rng.integers(1, 7))])
    labels = rng.permutation(np.resize([below, above], len(values)))
    return {"values": values, "labels": labels, "below": below, "above": above}


def two_class_answers(rng):
    classes = two_classes(rng)
    return answers(rng, classes) | {"positive": classes[0]}


rule = Gap(
    lesson.rule,
    cases=[{"values": bills[2:5], "threshold": 41, "below": A, "above": C}],
    draw=values_and_threshold,
    mistakes=[
        Mistake("A value that equals the threshold gets `below`. Test with `>`.", {"value > ": "value >= "}),
        Mistake(
            "The classes are the wrong way round. A value greater than the threshold gets `above`.",
            {"value > ": "value <= "},
        ),
        Mistake(
            "You give `above` to the smaller values. It is for values greater than the threshold.",
            {"value > ": "value < "},
        ),
        Mistake(
            "You append the words 'above' and 'below'. They are variables that hold the classes, so write "
            "them without quotation marks.",
            {"append(above)": "append('above')", "append(below)": "append('below')"},
        ),
        Mistake(
            "This works only for penguins. Append the variables `above` and `below`, which can hold any "
            "two classes.",
            {"append(above)": "append('Chinstrap')", "append(below)": "append('Adelie')"},
        ),
        Mistake(
            "You always compare with 41. Compare with the variable `threshold`.", {"> threshold": "> 41"}
        ),
        Mistake(
            "Values that are not above the threshold get no answer. Append `below` for them.",
            {"answers.append(below)": "pass"},
        ),
        Mistake(
            "A value that equals the threshold gets no answer. Use a plain `else`, so that it gets `below`.",
            {"else:": "elif value < threshold:"},
        ),
        Mistake(
            "You append `below` for every value, even after `above`. Put that line under an `else`.",
            {"else:": "if True:"},
        ),
        Mistake(
            "You return one class, and that ends the function at the first value. Append the class instead.",
            {"answers.append(above)": "return above", "answers.append(below)": "return below"},
        ),
        Mistake(
            "You return after the first value. The `return` belongs after the loop, not inside it.",
            {"    return np": "        return np"},
        ),
        Mistake(
            "You compare the whole array, `values`. Inside the loop, compare one number: `value`.",
            {"if value >": "if values >"},
        ),
    ],
    hints=[
        "Inside the loop, `value` is one number. Ask whether it is greater than `threshold`.",
        "Use `if` and `else`. One branch has `answers.append(above)`, and the other appends `below`.",
    ],
)

accuracy_score = Gap(
    lesson.accuracy_score,
    cases=[{"actual": species, "predicted": lesson.rule(bills, 42.5, A, C)}],
    draw=lambda rng: answers(rng, NAMES[: rng.integers(2, 4)]),
    mistakes=[
        Mistake("That is the error rate. Count the rows where the two are equal.", {"==": "!="}),
        Mistake(
            "That is the number of right predictions. Divide it by the number of rows.",
            {" / len(actual)": ""},
        ),
        Mistake("That is a percentage. Return a share from 0 to 1.", {"return ": "return 100 * "}),
        Mistake("`//` rounds down to a whole number. Divide with `/`.", {" / ": " // "}),
        Mistake("Not every table has ten rows. Divide by `len(actual)`.", {"/ len(actual)": "/ 10"}),
        Mistake("Your count never passes 1. Add to it with `+= 1`.", {"+= 1": "= 1"}),
        Mistake("You skip the first row. Positions start at 0.", {"range(len": "range(1, len"}),
        Mistake(
            "You skip the last row. `range(len(actual))` already stops at the last position.",
            {"range(len(actual))": "range(len(actual) - 1)"},
        ),
        Mistake(
            "You return after the first row. The `return` belongs after the loop, not inside it.",
            {"    return": "        return"},
        ),
        Mistake(
            "You compare each label with every prediction. Use one loop, and the same position in both.",
            {"if actual[i] == predicted[i]:": "for _ in predicted[predicted == actual[i]]:"},
        ),
    ],
    hints=[
        "`for i in range(len(actual)):` visits every position. Row i is right if `actual[i]` equals "
        "`predicted[i]`.",
        "Add 1 to `n_right` for each right row. After the loop, return it divided by the number of rows.",
    ],
)

find_threshold = Gap(
    lesson.find_threshold,
    cases=[
        {"values": bills, "labels": species, "below": A, "above": C},
        {"values": np.array([1, 2, 3, 4]), "labels": np.array([A, C, A, C]), "below": A, "above": C},
    ],
    draw=labelled_values,
    mistakes=[
        Mistake(
            "In a tie you keep the highest threshold. Replace the best only if the new one is better: `>`.",
            {"accuracy > best": "accuracy >= best"},
        ),
        Mistake(
            "You always return the last threshold. Replace `best_threshold` only when the accuracy is "
            "better, and store the new `best_accuracy` at the same time.",
            {"best_accuracy = accuracy": "pass"},
        ),
        Mistake(
            "You always return the first threshold. Check that you score the predictions against `labels`, "
            "and that the `return` is after the loop.",
            {"    return best": "        return best"},
        ),
        Mistake(
            "Your result is None. When an accuracy is greater than `best_accuracy`, store its threshold in "
            "`best_threshold`.",
            {"best_threshold = threshold": "pass"},
        ),
        Mistake(
            "That is the best accuracy. Return the threshold that reaches it.",
            {"return best_threshold": "return best_accuracy"},
        ),
        Mistake(
            "You find the worst threshold. Give `rule` first `below` and then `above`, and keep the highest "
            "accuracy.",
            {"threshold, below, above)": "threshold, above, below)"},
        ),
        Mistake(
            "This works only for penguins. Pass the variables `below` and `above` on to `rule`.",
            {"threshold, below, above)": "threshold, 'Adelie', 'Chinstrap')"},
        ),
        Mistake(
            "You stop as soon as a threshold is no better. A later one may be, so try them all.",
            {"best_threshold = threshold": "best_threshold = threshold\n        else:\n            break"},
        ),
    ],
    hints=[
        "There are three steps inside the loop: predict, score, and compare with the best so far.",
        "`rule(values, threshold, below, above)` gives the predictions. Pass `labels` and those predictions "
        "to `accuracy_score`.",
        "If that accuracy is greater than `best_accuracy`, change both `best_accuracy` and `best_threshold`.",
    ],
)

majority_class = Gap(
    lesson.majority_class,
    cases=[
        {"labels": species[4:]},
        {"labels": species},
        {"labels": np.array([C, A])},
        {"labels": np.array([8, 1, 8, 1])},  # a set puts 8 first, so `max(set(...))` fails in every run
    ],
    draw=lambda rng: {"labels": rng.choice(NAMES[: rng.integers(2, 5)], rng.integers(1, 9))},
    mistakes=[
        Mistake(
            "That is the largest count. Return the class that has it.",
            {"classes[np.argmax(counts)]": "max(counts)"},
        ),
        Mistake(
            "That is the position of the class. Use it to take the class from `np.unique(labels)`.",
            {"classes[np.argmax(counts)]": "np.argmax(counts)"},
        ),
        Mistake(
            "The position of the largest count is a position among the classes, but you look it up in "
            "`labels`. Look it up in `np.unique(labels)`.",
            {"return classes[": "return labels["},
        ),
        Mistake("That is the rarest class. Take the largest count.", {"argmax": "argmin"}),
        Mistake(
            "In a tie you keep the last class in sorted order. Keep the first: compare with `>`, not `>=`.",
            {"np.unique(labels)": "np.unique(labels)[::-1]"},
        ),
        Mistake(
            "In a tie you keep the class that appears first in `labels`. Go through `np.unique(labels)`, "
            "which is sorted.",
            {"np.unique(labels)": "labels"},
        ),
        Mistake(
            "You always return the last class in sorted order. Compare the counts, and if you keep the best "
            "class so far, keep its count too.",
            {"np.argmax(counts)": "-1"},
        ),
        Mistake(
            "You always return the first class in sorted order. Count the Trues of a mask with `np.sum`, not "
            "with `len`, and return only after you have counted every class.",
            {"np.sum": "len"},
        ),
        Mistake(
            "You compare only two classes. There may be more, so loop over all of them.",
            {"np.unique(labels)": "np.unique(labels)[:2]"},
        ),
    ],
    hints=[
        "Loop with `for name in np.unique(labels):`. Then `np.sum(labels == name)` counts one class.",
        "Keep the best count and the best class so far, as you did in the search for a threshold. Or collect "
        "the counts in a list: `np.argmax(counts)` is the position of the first largest.",
    ],
)

confusion_counts = Gap(
    lesson.confusion_counts,
    cases=[{"actual": species, "predicted": lesson.rule(bills, 45.5, A, C), "positive": C}],
    draw=two_class_answers,
    mistakes=[
        Mistake(
            "FN and FP have changed places. A false negative is actually positive, but predicted negative.",
            {"[[TP, FN], [FP, TN]]": "[[TP, FP], [FN, TN]]"},
        ),
        Mistake(
            "You treat the other class as the positive one. A true positive has both classes equal to "
            "`positive`.",
            {"== positive": "!= positive"},
        ),
        Mistake(
            "This works only for Chinstraps. Compare with the variable `positive`.",
            {"== positive": "== 'Chinstrap'"},
        ),
        Mistake(
            "Every row ends in TN. Compare with the variable `positive`, without quotation marks: the labels "
            "are names, and not True or 1.",
            {"== positive": "== 'positive'"},
        ),
        Mistake(
            "You count every right answer as a true positive. A right answer for the negative class is a "
            "true negative.",
            {"TN += 1": "TP += 1"},
        ),
        Mistake(
            "FN and TN have changed places. A true negative is right, and a false negative is wrong.",
            {"[[TP, FN], [FP, TN]]": "[[TP, TN], [FP, FN]]"},
        ),
        Mistake("You never count the true negatives.", {"TN += 1": "pass"}),
        Mistake("Your counts never pass 1. Add to them with `+= 1`.", {"+= 1": "= 1"}),
        Mistake(
            "You return after the first row. The `return` belongs after the loop, not inside it.",
            {"    return": "        return"},
        ),
    ],
    hints=[
        "Loop over the positions `i`, as for accuracy. Is `actual[i]` equal to `positive`, "
        "and is `predicted[i]`?",
        "Yes and yes is TP. Yes and no is FN. No and yes is FP. No and no is TN. Use `if` and `elif`, "
        "and join two conditions with `and`.",
    ],
)

GAPS = [rule, accuracy_score, find_threshold, majority_class, confusion_counts]
