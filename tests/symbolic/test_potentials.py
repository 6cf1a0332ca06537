from itertools import product

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from classifierlab import symbolic
from classifierlab.symbolic import NOT_APPLICABLE, Rule, algebra, make_table, potential, potential_weights

L1 = Rule({"guarantor": "no"}, {"amount": (-np.inf, 3)})
L2 = Rule({"rating": "c"}, {"amount": (-np.inf, 5)})
H = Rule({"guarantor": "no"}, {"rating": NOT_APPLICABLE})
BOX = make_table({"guarantor": [{"yes", "no"}], "rating": [set("abc")], "amount": [(2, 6)]})


def test_potentials(loans):
    assert potential(loans).to_dict() == {"A": 80, "B": 90, "C": 0}
    assert algebra.potential([(2, 6), (20, 30), {"car", "home"}]) == 80
    assert potential(symbolic.join(loans)) == 640
    assert potential(symbolic.meet(loans.loc["A"], loans.loc["B"])) == 0
    assert (potential(loans) / 640).tolist() == pytest.approx([0.125, 0.1406, 0], abs=1e-4)


@pytest.mark.parametrize(
    ("rules", "volume"), [([], 24), ([L1], 15), ([L1, L2], 14), ([H], 16), ([H, L1], 13), ([H, L2], 15)]
)
def test_potential_under_rules(rules, volume):
    assert potential(BOX.iloc[0], rules) == pytest.approx(volume)


def test_not_applicable_counts_as_one_value_and_missing_is_unknown():
    table = make_table({"guarantor": ["no", "yes"], "rating": [NOT_APPLICABLE, None], "amount": [(2, 6)] * 2})
    for rules in ([], [H]):
        assert potential(table, rules).tolist() == pytest.approx([4, np.nan], nan_ok=True)


def test_not_applicable_passes_down_to_granddaughters():
    below = Rule({"rating": "c"}, {"amount": NOT_APPLICABLE})
    assert potential(BOX.iloc[0], [H, below]) == pytest.approx(2 * 4 + 1 + 1)


subsets = st.frozensets(st.sampled_from("abc"), min_size=1)
spans = st.lists(st.integers(0, 5), min_size=2, max_size=2, unique=True).map(lambda ends: tuple(sorted(ends)))
conditions = st.one_of(st.tuples(st.sampled_from("st"), subsets), st.tuples(st.sampled_from("xy"), spans))


@given(subsets, subsets, spans, spans, st.lists(st.tuples(conditions, conditions), max_size=4))
def test_logical_rules_against_counting_unit_squares(s, t, x, y, pairs):
    def holds(point, name, values):
        return values[0] < point[name] < values[1] if name in "xy" else point[name] in values

    points = [dict(zip("stxy", p)) for p in product(s, t, np.arange(*x) + 0.5, np.arange(*y) + 0.5)]
    count = sum(all(holds(p, *then) for when, then in pairs if holds(p, *when)) for p in points)
    rules = [Rule(dict([when]), dict([then])) for when, then in pairs]
    assert potential(pd.Series({"s": s, "t": t, "x": x, "y": y}), rules) == pytest.approx(count)


def test_many_separate_rules_are_cheap_and_many_linked_ones_are_refused():
    box = pd.Series({f"{side}{j}": {"a", "b"} for j in range(30) for side in "xy"})
    assert potential(box, [Rule({f"x{j}": "a"}, {f"y{j}": "a"}) for j in range(30)]) == pytest.approx(3**30)
    with pytest.raises(ValueError, match="limit is 100,000"):
        potential(box, [Rule({"x0": "a"}, {f"y{j}": "a"}) for j in range(30)])


@pytest.mark.parametrize(
    ("rule", "complaint"),
    [(Rule({"age": 3}, {"amount": 1}), "names 'age'"), (Rule({"amount": "a"}, {"rating": "a"}), "numbers")],
)
def test_a_rule_that_does_not_fit_is_refused(rule, complaint):
    with pytest.raises(ValueError, match=complaint):
        potential(BOX, [rule])


@pytest.mark.parametrize(
    ("form", "weights"),
    [
        ("literal", [8 / 17, 9 / 17, 0]),
        ("floored", [0.4695, 0.5282, 0.0023]),
        ("tempered", [0.4523, 0.4704, 0.0773]),
    ],
)
def test_weights(loans, form, weights):
    assert potential_weights(loans, form) == pytest.approx(weights, abs=5e-5)
    assert potential_weights(loans.assign(constant=7, unknown=None), form) == pytest.approx(weights, abs=5e-5)


def test_literal_weights_when_every_potential_is_zero(loans):
    with pytest.raises(ValueError, match="form='floored'"):
        potential_weights(loans.assign(children=[0, 1, 2]), "literal")


def test_weights_with_a_missing_cell_and_with_rules():
    assert potential_weights(make_table({"x": [(0, 1), (0, 3), None]})) == pytest.approx(
        [1 / 6, 1 / 2, 1 / 3]
    )
    points = make_table({"guarantor": ["no", "no", "yes"], "amount": [3, 4, 4]})
    assert potential_weights(points, rules=[L1]) == pytest.approx([0.5, 0, 0.5])


@pytest.mark.parametrize("width", [10**5, 1e-5])
def test_no_overflow_or_underflow(width):
    table = make_table({j: [(0, width), (0, width * (3 if j == 0 else 1))] for j in range(80)})
    assert symbolic.log_potential(table.iloc[0]) == pytest.approx(80 * np.log(width))
    assert potential(table.iloc[0, :8]) == pytest.approx(float(width) ** 8, rel=1e-12, abs=0)
    assert potential_weights(table, "literal") == pytest.approx([0.25, 0.75])
    assert symbolic.dissimilarity(table, measure="potential_join")[0, 1] == pytest.approx(1 / 3)
    with pytest.raises(OverflowError, match="log_potential"):
        potential(table)


def test_effective_size(credit):
    assert symbolic.effective_size(np.array([1, 1, 1, 1, 0])) == 4
    floored, tempered = (potential_weights(credit[0], form) for form in ("floored", "tempered"))
    assert symbolic.effective_size(floored) < 25 < 90 < symbolic.effective_size(tempered)


def test_the_floor_is_a_share_of_the_domain_and_a_missing_cell_has_the_median_size():
    table = make_table({"x": [(0, 0), (0, 4), (0, 10), None]})
    assert potential_weights(table, floor=0.1) == pytest.approx(np.array([1, 4, 10, 4]) / 19)
    declared = potential_weights(table, floor=0.1, domains={"x": (0, 20)})
    assert declared == pytest.approx(np.array([2, 4, 10, 4]) / 20)
