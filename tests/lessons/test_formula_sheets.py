"""The formula sheets are made from their sources, and each example gives the library's or a peer's number."""

import re

import numpy as np
import pytest
from scipy import special, stats
from scipy.spatial import distance
from sklearn.metrics import average_precision_score, log_loss
from sklearn.utils.class_weight import compute_class_weight

from classifierlab.course.formula_sheets import stale_sheets
from classifierlab.ensembles.adaboost import effective_size, vote_weight
from classifierlab.evaluation import measures, significance
from classifierlab.material import material, number_of
from classifierlab.symbolic import algebra
from classifierlab.symbolic.knn import class_scores
from classifierlab.symbolic.measures import hausdorff, ichino_yaguchi
from classifierlab.trees import c45, cart, information, pessimistic
from course_files import every_wrap_up


def part1():
    yield f"of 10, 20, 30, 40, 50, the last has z = {stats.zscore([10, 20, 30, 40, 50])[-1]:.2f}"
    yield f"(1, 1) and (0.5, 2) have a similarity of {1 - distance.cosine([1, 1], [0.5, 2]):.2f}"
    manhattan, euclidean = (distance.minkowski([7, 7], [5, 6], p) for p in (1, 2))
    yield f"from (7, 7) to (5, 6): Manhattan {manhattan:g}, Euclidean {euclidean:.2f}"


def part2():
    matrix = np.array([[2, 2], [1, 5]])
    rates = measures.rates(matrix, 0)
    precision, recall = rates["precision"], rates["recall"]
    yield f"P = {precision:.2f}, R = {recall:.2f} and F1 = {measures.f_measure(precision, recall):.2f}"
    yield f"({measures.accuracy(matrix):g} − 0.54) / (1 − 0.54) = {measures.kappa(matrix):.2f}"
    yield f"(1, 2, 3) and (10, 30, 20) have r = {stats.pearsonr([1, 2, 3], [10, 30, 20])[0]:g}"
    chi_square = stats.chi2_contingency([[15, 5], [3, 7]], correction=False)[0]
    yield f"the rows (15, 5) and (3, 7) give {chi_square:g}"


def part3():
    outlook = np.array([[0.0, 4], [2, 3], [3, 2]])
    days, sizes, gain = outlook.sum(axis=0), outlook.sum(axis=1), information.information_gain(outlook)
    yield f"the 14 days have {information.entropy(days):.3f} bits"
    yield f"the outlook gains {gain:.3f} bits"
    yield f"the 14 days have G = {cart.gini(days):.3f}"
    yield f"the outlook has {gain:.4f} / {information.entropy(sizes):.3f} = {c45.gain_ratio(gain, sizes):.3f}"
    yield f"3 rows with 1 error count as {pessimistic.estimate(3, 1):.2f} errors"


def part4():
    yield f"an error of 0.1 gives a vote weight of {vote_weight(0.1):.2f}"
    error = significance.standard_error(np.array([9, 5, 3, 1, -3]), 1 / 4)
    yield f"9, 5, 3, 1, −3 from five folds give SE = {error:g}"
    only_a = np.arange(5) < 4
    yield f"b = 4 and c = 1 give p = {significance.mcnemar(only_a, ~only_a):g}"
    yield "0.01, 0.03, 0.04 become {:g}, {:g}, {:g}".format(*significance.holm(np.array([0.01, 0.03, 0.04])))


def part5():
    a, b = (2, 6), (4, 10)
    join, meet = algebra.size(algebra.join(a, b)), algebra.size(algebra.meet(a, b))
    yield f"the join has size {join:g}, and the meet has size {meet:g}"
    yield f"with γ = ½ it is {ichino_yaguchi(a, b):g}, and with γ = 0 it is {ichino_yaguchi(a, b, 0):g}"
    yield f"the Hausdorff distance is {hausdorff(a, b):g}"
    good = class_scores(np.array([[1.0, 2, 4]]), np.array([[1, 0, 0]]), 2)[0, 0]
    yield f"good at 2 and 4, and bad at 1: good scores {good:g}"
    yield f"weights of ½, ¼ and ¼ are worth {effective_size(np.array([0.5, 0.25, 0.25])):.2f} objects"


def part6():
    precision = average_precision_score([1, 0, 1, 0, 1], [5, 4, 3, 2, 1])
    yield f"positives in places 1, 3 and 5 give AP = {precision:.3f}"
    weights = compute_class_weight("balanced", classes=np.array([0, 1]), y=[0] * 3 + [1] * 7)
    yield "3 and 7 rows get the weights {:.2f} and {:.2f}".format(*weights)
    yield f"a score of 1 gives p = {special.expit(1):.3f}"
    yield f"p = 0.9 for a 1 and 0.2 for a 0 give L = {log_loss([1, 0], [0.9, 0.2]):.3f}"


def sheet(part):
    return material("notebooks", "formulas", f"{part}.html").read_text(encoding="utf-8")


@pytest.mark.parametrize("examples", [part1, part2, part3, part4, part5, part6])
def test_every_example_is_true(examples):
    assert re.findall(r"Example: (.*)\.</p>", sheet(examples.__name__)) == list(examples())


@every_wrap_up
def test_sheet_is_in_step_with_its_source_and_names_the_lesson_of_each_formula(lesson):
    part = number_of(lesson)
    assert list(stale_sheets(material(), part)) == [], "run classifierlab sync"
    headings = re.findall(r"<h2>(.*)</h2>", sheet(part))
    assert headings and all(re.search(r"\(lessons? \d\d", heading) for heading in headings)
    assert not re.search(r"\\|\$", sheet(part)), "some TeX was not understood"
    assert "<msqrt" not in sheet(part), "without a maths font a root does not stretch: write a power of 1/2"
