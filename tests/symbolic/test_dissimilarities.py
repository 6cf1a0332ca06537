from functools import partial
from itertools import combinations, combinations_with_replacement

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial.distance import cdist

from classifierlab import symbolic
from classifierlab.symbolic import NOT_APPLICABLE, Rule, dissimilarity, interval, make_table, measures
from classifierlab.symbolic.cells import as_plain
from classifierlab.symbolic.columns import pick, stack

PAIRS = ([0, 0, 1], [1, 2, 2])  # A and B, A and C, B and C


@pytest.mark.parametrize(
    ("pair", "gamma", "phi", "totals"),
    [
        ("AB", 0, [6, 20, 3], [29, 21.0950, 2.5, 1.4577, 0.8329]),
        ("AB", 0.5, [3, 12.5, 1.5], [17, 12.9422, 1.375, 0.8197, 0.4644]),
        ("AC", 0.5, [1, 5, 0.5], [6.5, 5.1235, 0.5, 0.3062, 0.1723]),
        ("BC", 0.5, [3, 12.5, 2], [17.5, 13.0096, 1.5, 0.8839, 0.4873]),
    ],
)
def test_ichino_yaguchi(loans, pair, gamma, phi, totals):
    a, b = (loans.loc[name] for name in pair)
    assert [measures.ichino_yaguchi(*map(as_plain, cells), gamma) for cells in zip(a, b)] == phi
    weights = {"purpose": 0.2, "age": 0.3, "amount": 0.5}
    forms = [{"normalise": False, "q": 1}, {"normalise": False}, {"q": 1}, {}, {"variable_weights": weights}]
    found = [dissimilarity(a, loans, gamma=gamma, **form)[0, "ABC".index(pair[1])] for form in forms]
    assert found == pytest.approx(totals, abs=5e-5)


@pytest.mark.parametrize(
    ("measure", "expected"),
    [
        ("gowda_diday", [4, 4.375, 4.2202]),
        ("de_carvalho_join", [0.4732, 0.3536, 0.6132]),
        ("potential", [555, 40, 375]),
        ("potential_domain", [0.8672, 0.0625, 0.5859]),
        ("potential_join", [0.8672, 0.5, 0.8929]),
    ],
)
def test_other_measures(loans, measure, expected):
    assert dissimilarity(loans, measure=measure)[PAIRS] == pytest.approx(expected, abs=5e-5)


def test_hausdorff(loans):
    boxes = loans[["amount", "age"]]
    assert [measures.hausdorff((2, 6), (4, 10)), measures.hausdorff((20, 30), (35, 40))] == [4, 15]
    plain = dissimilarity(boxes, measure="hausdorff", normalise=False)
    assert plain[PAIRS] == pytest.approx([15.5242, 5.0990, 15.8114], abs=5e-5)
    assert dissimilarity(boxes, measure="hausdorff")[PAIRS] == pytest.approx(
        [0.9014, 0.2795, 0.9763], abs=5e-5
    )


@pytest.mark.parametrize(
    ("index", "expected"),
    [
        (1, [0.75, 0.8571]),
        (2, [0.6, 0.75]),
        (3, [0.8571, 0.9231]),
        (4, [0.5833, 0.6667]),
        (5, [0.5918, 0.7113]),
    ],
)
def test_agreement_family(loans, index, expected):
    measure = f"de_carvalho_d{index}"
    assert dissimilarity(loans[["amount"]], measure=measure)[1, [0, 2]] == pytest.approx(expected, abs=5e-5)
    awkward = make_table({"x": [(1, 1), (1, 1), (2, 2), (0, 3), (90, 99)]})
    assert dissimilarity(awkward, measure=measure)[0].tolist() == [0, 0, 1, 1, 1]


def test_gowda_diday_is_not_a_metric():
    d = dissimilarity(
        make_table({"x": [(0, 1), (1, 1), (3, 3)]}), measure="gowda_diday", domains={"x": (0, 6)}
    )
    assert d[PAIRS] == pytest.approx([13 / 6, 7 / 6, 1 / 3])


@pytest.mark.parametrize("gamma", [0, 0.25, 0.5])
def test_ichino_yaguchi_obeys_the_triangle_inequality(gamma):
    intervals = list(combinations_with_replacement(range(7), 2))
    sets = [set(chosen) for n in range(1, 5) for chosen in combinations("abcd", n)]
    for cells in (intervals, sets):
        d = dissimilarity(make_table({"x": cells}), gamma=gamma)
        assert np.all(d[:, None, :] <= d[:, :, None] + d[None, :, :] + 1e-12)


def test_a_shared_point_blinds_the_potential_measures(loans):
    assert not dissimilarity(loans.assign(children=2), measure="potential").any()


def test_rules_enter_through_the_potential():
    table = make_table(
        {"guarantor": ["no", "yes"], "rating": [NOT_APPLICABLE, {"a", "b"}], "amount": [(2, 6), (4, 8)]}
    )
    rules = [Rule({"guarantor": "no"}, {"rating": NOT_APPLICABLE})]
    expected = (2 + 1) * 6 - (4 + 8) / 2
    assert dissimilarity(table, measure="potential", rules=rules)[0] == pytest.approx([0, expected])
    assert dissimilarity(table, measure="potential_domain", rules=rules)[0, 1] == pytest.approx(expected / 18)
    with pytest.raises(ValueError, match="'rating' has some"):
        dissimilarity(table, measure="potential")


def test_weighted_variables():
    table = make_table({"x": [{"a": 0.5, "b": 0.5}, {"a": 0.2, "b": 0.3, "c": 0.5}]})
    assert dissimilarity(table)[0].tolist() == [0, 0.5]
    assert dissimilarity(table, modal="hellinger")[0] == pytest.approx([0, 0.5445], abs=5e-5)
    assert dissimilarity(make_table({"x": [{"new": 1}]}), table).tolist() == [[1, 1]]


def test_domains_come_from_the_second_table_and_nothing_is_clipped(loans):
    far = pd.Series({"purpose": {"boat"}, "age": (25, 25), "amount": (83, 85)})
    assert dissimilarity(far, loans, q=1)[0, 2] == 80 / 8 + 1 / 4
    together = dissimilarity(pd.concat([loans, far.to_frame().T]), loans)
    assert np.array_equal(together[:3], dissimilarity(loans))
    assert np.array_equal(dissimilarity(loans.assign(same=9), loans.assign(same=1)), dissimilarity(loans))


@pytest.mark.parametrize("gap", [None, NOT_APPLICABLE])
def test_an_unknown_cell_is_left_out_and_the_sum_rescaled(loans, gap):
    table = loans.assign(age=[interval(20, 30), interval(35, 40), gap])
    d = dissimilarity(table, q=1)
    assert d[PAIRS] == pytest.approx([1.375, (1 / 8 + 0.5 / 4) * 3 / 2, (3 / 8 + 2 / 4) * 3 / 2])
    assert np.array_equal(d, d.T)
    with pytest.raises(ValueError, match="Objects 'A' and 'C' have no variable"):
        dissimilarity(table[["age"]])


@pytest.mark.parametrize("q", [1, 2, 3])
def test_plain_numbers_give_the_minkowski_distance(q):
    A, B = np.random.default_rng(0).normal(size=(2, 250, 4))
    assert np.allclose(dissimilarity(A, B, normalise=False, gamma=0.2, q=q), cdist(A, B, "minkowski", p=q))


spans = st.tuples(st.floats(-99, 99, width=16), st.floats(-99, 99, width=16)).map(
    lambda ends: interval(*sorted(ends))
)
objects = st.tuples(spans, st.frozensets(st.integers(0, 20), min_size=1))


@given(st.lists(objects, min_size=1, max_size=5))
def test_half_gamma_is_the_mean_shift_of_the_bounds_and_half_the_symmetric_difference(rows):
    expected = [
        [(abs(x.left - y.left) + abs(x.right - y.right) + len(s ^ t)) / 2 for y, t in rows] for x, s in rows
    ]
    assert np.allclose(dissimilarity(pd.DataFrame(rows), normalise=False, q=1), expected)


@given(st.lists(st.tuples(spans, st.frozensets(st.integers(0, 9), min_size=1)), min_size=1, max_size=4))
def test_whole_columns_give_what_single_cells_give(rows):
    wide = {category: 16 * category for category in range(10)} | dict.fromkeys(range(10, 150), 1)  # 3 words
    for column, places in zip(zip(*rows), [None, wide]):
        cells = list(map(as_plain, column))
        b = stack(cells, places)
        a = pick(b, np.s_[:, None])
        for measure in (
            measures.ichino_yaguchi,
            measures.disagreement,
            partial(measures.gowda_diday, domain_size=9),
        ):
            assert np.allclose(measure(a, b), [[measure(x, y) for y in cells] for x in cells])


@pytest.mark.parametrize("measure", symbolic.MEASURES)
def test_every_measure_is_symmetric_and_exactly_zero_for_a_copy(credit, measure):
    table = credit[0].select_dtypes("interval") if measure == "hausdorff" else credit[0]
    d = dissimilarity(table, measure=measure, gamma=0.3)
    assert np.allclose(d, dissimilarity(table, table, measure=measure, gamma=0.3))
    assert d.min() == 0
    assert not d.diagonal().any()


@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        ({"measure": "euclid"}, "must be one of"),
        ({"measure": "hausdorff"}, r"Leave out \['purpose'\]"),
        ({"gamma": 0.6}, "gamma"),
        ({"q": 0.5}, "q must"),
        ({"variable_weights": [1, 1]}, "for each of"),
        ({"variable_weights": [1, -1, 1]}, "0 or more"),
        ({"domains": {"height": (0, 1)}}, "names 'height'"),
        ({"domains": {"age": {"old"}}}, "domain of 'age'"),
        ({"rules": [Rule({"age": 1}, {"amount": 1})]}, "only the potential"),
    ],
)
def test_bad_options(loans, options, complaint):
    with pytest.raises(ValueError, match=complaint):
        dissimilarity(loans, **options)


def test_blocks_of_a_matrix_with_missing_cells_equal_single_rows(credit):
    table = pd.concat([credit[0]] * 4, ignore_index=True)
    table = table.mask(np.random.default_rng(0).random(table.shape) < 0.2)
    assert np.allclose(dissimilarity(table)[[0, 399]], dissimilarity(table.iloc[[0, 399]], table))


def test_bad_tables(loans):
    with pytest.raises(ValueError, match=r"does not have: \['age'\]"):
        dissimilarity(loans.drop(columns="age"), loans)
    with pytest.raises(ValueError, match="variable 'age': This variable holds intervals"):
        dissimilarity(loans.assign(age="old"), loans)
    with pytest.raises(ValueError, match="limit of 10,000"):
        symbolic.SymbolicDistances().fit(pd.DataFrame({"x": np.arange(10_001)}))


def test_gamma_reaches_de_carvalhos_measures(loans):
    by_join = dissimilarity(loans, measure="de_carvalho_join", gamma=0, q=1)
    assert by_join[0, 1] == pytest.approx((6 / 8 + 20 / 20 + 3 / 4) / 3)
    assert dissimilarity(loans, measure="potential", gamma=0)[0, 1] == pytest.approx(640)


@pytest.mark.parametrize("measure", symbolic.MEASURES)
def test_half_the_matrix_gives_the_whole_of_it(measure, monkeypatch):
    monkeypatch.setattr("classifierlab.symbolic.space.BLOCK", 20)  # so that there are several blocks
    rng = np.random.default_rng(0)
    columns = {"x": [(low, low + 2) for low in rng.integers(0, 5, 13)], "y": [(0, n + 1) for n in range(13)]}
    if measure != "hausdorff":
        columns["s"] = [set(rng.choice(list("abc"), 2).tolist()) for _ in range(13)]
    if measure == "ichino_yaguchi":
        columns["w"] = [{"a": p, "b": 1 - p} for p in rng.choice([0.25, 0.5, 0.75], 13)]
        columns["x"][4] = None
    table = symbolic.make_table(columns)
    whole = symbolic.dissimilarity(table, table, measure)
    assert symbolic.dissimilarity(table, measure=measure) == pytest.approx(whole)
