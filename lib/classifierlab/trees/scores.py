"""How good a test is, and the search for each column's best one.

These are compiled, and share a file because numba's cache does not notice an edit in another. A search
takes `Sample.arrays()`. Within it, `y` and `weights` belong to the node's rows, and `order` sorts those.
"""

import numpy as np
from numba import njit

EPS = 1e-6  # C4.5 takes weights and gains that are this close to be equal
MOST_FOR_ALL_SUBSETS = 12
_X_LOG_X = np.arange(4096) * np.log2(np.arange(4096).clip(1))


# Measures


@njit(cache=True, nogil=True, error_model="numpy", inline="always")
def entropy(counts: np.ndarray) -> float:
    """The bits needed to name the class of a row; `counts[class]` holds row weights."""
    total, bits = counts.sum(), 0.0
    for count in counts:
        if count > 0:
            bits -= count / total * np.log2(count / total)
    return bits


@njit(cache=True, nogil=True, error_model="numpy")
def conditional_entropy(counts: np.ndarray) -> float:
    """The entropy that is left, on average, after a test; `counts[branch, class]` holds row weights."""
    bits = 0.0
    for branch in counts:
        bits += branch.sum() * entropy(branch)
    return bits / counts.sum()


@njit(cache=True, nogil=True, error_model="numpy")
def information_gain(counts: np.ndarray) -> float:
    """Bits of class entropy that a test removes; `counts[branch, class]` holds row weights."""
    before = np.zeros(counts.shape[1])
    for branch in counts:
        before += branch
    return entropy(before) - conditional_entropy(counts)


@njit(cache=True, nogil=True, error_model="numpy")
def gain_ratio(gain: float, sizes: np.ndarray) -> float:
    """The gain for each bit that the test itself spends; `sizes[branch]` holds row weights."""
    split_information = entropy(sizes)
    return gain / split_information if split_information > 0 else 0.0


@njit(cache=True, nogil=True, error_model="numpy", inline="always")
def gini(counts: np.ndarray) -> float:
    """The chance that two rows drawn at random differ in class; `counts[class]` holds row weights."""
    total, squares = 0.0, 0.0
    for c in range(len(counts)):
        total += counts[c]
        squares += counts[c] * counts[c]
    return 1 - squares / (total * total) if total > 0 else 0.0


@njit(cache=True, nogil=True, error_model="numpy", inline="always")
def split_gini(left: np.ndarray, right: np.ndarray) -> float:
    """The Gini index of two branches, each weighted by its size."""
    n_left, n_right = 0.0, 0.0
    for c in range(len(left)):
        n_left += left[c]
        n_right += right[c]
    return (n_left * gini(left) + n_right * gini(right)) / (n_left + n_right)


# Counting


@njit(cache=True, nogil=True, inline="always")
def count_table(
    cells: np.ndarray, rows: np.ndarray, y: np.ndarray, weights: np.ndarray, counts: np.ndarray
) -> None:
    """Fill `counts[category, class]` from a nominal column. Rows without a value are left out."""
    counts[:] = 0.0
    for i in range(len(rows)):
        category = cells[rows[i]]
        if category >= 0:
            counts[np.uint32(category), y[i]] += weights[i]


@njit(cache=True, nogil=True, inline="always")
def _known_numbers(
    cells: np.ndarray,
    rows: np.ndarray,
    y: np.ndarray,
    weights: np.ndarray,
    order: np.ndarray,
    x: np.ndarray,
    counts: np.ndarray,
) -> np.ndarray:
    """Fill `x` from a numeric column and `counts[class]` from its known rows. Return their `order`."""
    n_known = len(rows)
    for i in range(len(rows)):
        x[i] = cells[rows[i]]
    while n_known > 0 and np.isnan(x[order[n_known - 1]]):
        n_known -= 1
    if n_known < len(rows):  # otherwise the node's own counts, which the caller put there, are right
        counts[:] = 0.0
        for i in order[:n_known]:
            counts[y[i]] += weights[i]
    return order[:n_known]


@njit(cache=True, nogil=True)
def _classes_here(labels: np.ndarray, n_classes: int, rows: np.ndarray, weights: np.ndarray) -> tuple:
    """The rows' classes, renumbered without those that are absent here, and the weight of each."""
    number, y = np.full(n_classes, -1), np.empty(len(rows), dtype=np.uint32)
    counts, n_present = np.zeros(n_classes), 0
    for i in range(len(rows)):
        if number[labels[rows[i]]] < 0:
            number[labels[rows[i]]] = n_present
            n_present += 1
        y[i] = number[labels[rows[i]]]
        counts[y[i]] += weights[i]
    return y, counts[:n_present]


# CART


@njit(cache=True, nogil=True, error_model="numpy")
def best_threshold(
    x: np.ndarray, y: np.ndarray, weights: np.ndarray, order: np.ndarray, counts: np.ndarray,
    min_leaf: int = 1, to_beat: float = np.inf,
) -> tuple[float, float, float]:  # fmt: skip
    """Move rows left in sorted `order`. Return the least Gini index, and the two values around its cut."""
    left, right, total = np.zeros(len(counts)), counts.copy(), counts.sum()
    best, low, high, to_skip = np.inf, np.nan, np.nan, 0.0
    for i in range(len(order) - min_leaf):
        row, following = order[i], order[i + 1]
        left[y[row]] += weights[row]
        right[y[row]] = max(right[y[row]] - weights[row], 0)
        to_skip -= weights[row]
        if to_skip <= 0 and x[row] < x[following] and i + 1 >= min_leaf:
            score = split_gini(left, right)
            to_skip = (score - to_beat) * total / 2  # one row lowers the score by 2 / total at most
            if score < best * (1 - 1e-10):  # rounding must not break a tie
                best, low, high = score, x[row], x[following]
    return best, low, high


@njit(cache=True, nogil=True, error_model="numpy", inline="always")
def _move(counts: np.ndarray, category: int, source: np.ndarray, target: np.ndarray) -> None:
    for c in range(len(source)):
        source[c] = max(source[c] - counts[category, c], 0.0)
        target[c] += counts[category, c]


@njit(cache=True, nogil=True, error_model="numpy")
def _best_of_all_subsets(
    counts: np.ndarray,
    sizes: np.ndarray,
    present: np.ndarray,
    known: np.ndarray,
    min_leaf: int,
    sides: np.ndarray,
) -> float:
    """Try every subset, in an order (a Gray code) in which each differs from the last by one category."""
    left, right = np.zeros(len(known)), known.copy()
    best, best_subset, subset, n_left, n_rows = np.inf, 0, 0, 0, sizes.sum()
    for step in range(1, 2 ** (len(present) - 1)):
        k = 0
        while not step >> k & 1:
            k += 1
        subset ^= 1 << k
        if subset >> k & 1:
            _move(counts, present[k], right, left)
            n_left += sizes[present[k]]
        else:
            _move(counts, present[k], left, right)
            n_left -= sizes[present[k]]
        score = split_gini(left, right)
        if score < best * (1 - 1e-10) and min_leaf <= n_left <= n_rows - min_leaf:
            best, best_subset = score, subset
    for k in range(len(present)):
        sides[present[k]] = 0 if best_subset >> k & 1 else 1
    return best


@njit(cache=True, nogil=True, error_model="numpy")
def _best_of_ranked_subsets(
    counts: np.ndarray,
    sizes: np.ndarray,
    present: np.ndarray,
    known: np.ndarray,
    min_leaf: int,
    sides: np.ndarray,
) -> float:
    """Rank the categories by their share of each class in turn, and try every cut. Exact for two classes."""
    best, n_rows, shares = np.inf, sizes.sum(), np.empty(len(present))
    for c in range(len(known) if len(known) > 2 else 1):
        for k in range(len(present)):
            shares[k] = counts[present[k], c] / counts[present[k]].sum()
        ranked = present[np.argsort(shares, kind="mergesort")]
        left, right, n_left, cut = np.zeros(len(known)), known.copy(), 0, -1
        for k in range(len(ranked) - 1):
            _move(counts, ranked[k], right, left)
            n_left += sizes[ranked[k]]
            score = split_gini(left, right)
            if score < best * (1 - 1e-10) and min_leaf <= n_left <= n_rows - min_leaf:
                best, cut = score, k
        if cut >= 0:
            for k in range(len(ranked)):
                sides[ranked[k]] = k > cut
    return best


@njit(cache=True, nogil=True, error_model="numpy")
def best_gini_test(
    columns: np.ndarray,
    n_categories: np.ndarray,
    labels: np.ndarray,
    n_classes: int,
    rows: np.ndarray,
    weights: np.ndarray,
    order: np.ndarray,
    allowed: np.ndarray,
    min_leaf: int,
) -> tuple:
    """The allowed column whose test lowers the Gini index most, or -1; that gain; its cut, or its `sides`."""
    weights = weights / weights.max()  # so that squares of tiny weights do not round to 0
    y, total = _classes_here(labels, n_classes, rows, weights)
    most = max(n_categories.max(), 0)
    x, known, counts = np.empty(len(rows)), total.copy(), np.empty((most, len(total)))
    sizes, present, sides = np.empty(most, np.int64), np.empty(most, np.int64), np.empty(most, np.int8)
    winner, best, best_low, best_high, best_sides = -1, -np.inf, np.nan, np.nan, sides[:0]
    tie, a = 1e-10 * gini(total), -1
    for j in range(len(columns)):
        v, score, low, high = n_categories[j], np.inf, np.nan, np.nan
        a += v < 0
        if not allowed[j]:
            continue
        for c in range(len(total)):
            known[c] = total[c] if v < 0 else 0.0
        if v < 0:
            ranked = _known_numbers(columns[j], rows, y, weights, order[a], x, known)
            to_beat = gini(known) - best * total.sum() / known.sum()
            score, low, high = best_threshold(x, y, weights, ranked, known, min_leaf, to_beat)
        else:
            count_table(columns[j], rows, y, weights, counts[:v])
            n_present = _list_categories(columns[j], rows, counts[:v], min_leaf, known, sizes, present, sides)
            if n_present > MOST_FOR_ALL_SUBSETS:
                score = _best_of_ranked_subsets(
                    counts, sizes[:v], present[:n_present], known, min_leaf, sides
                )
            elif n_present > 1:
                score = _best_of_all_subsets(counts, sizes[:v], present[:n_present], known, min_leaf, sides)
        gain = (gini(known) - score) * known.sum() / total.sum()
        if gain > best + tie:
            winner, best, best_low, best_high, best_sides = j, gain, low, high, sides[: max(v, 0)].copy()
        if best + tie > gini(total) + 1e-14:
            break  # both branches are pure, so no later column can do better
    return winner, max(best, 0.0), best_low, best_high, best_sides


@njit(cache=True, nogil=True, inline="always")
def _list_categories(
    cells: np.ndarray,
    rows: np.ndarray,
    counts: np.ndarray,
    min_leaf: int,
    known: np.ndarray,
    sizes: np.ndarray,
    present: np.ndarray,
    sides: np.ndarray,
) -> int:
    """List the categories that occur in `present`. Sum `known[class]`, and rows in `sizes[category]`."""
    n_present = 0
    for category in range(len(counts)):
        sizes[category], sides[category] = 0, -1
        for c in range(len(known)):
            known[c] += counts[category, c]
            sizes[category] |= counts[category, c] > 0
        present[n_present] = category
        n_present += sizes[category]
    if min_leaf > 1:  # until then, "at least one row" is all that needs to be known
        sizes[: len(counts)] = 0
        for row in rows:
            if cells[row] >= 0:
                sizes[int(cells[row])] += 1
    return n_present


# ID3 and C4.5


@njit(cache=True, nogil=True, inline="always")
def _x_log_x(x: float) -> float:
    if x < len(_X_LOG_X) and x == int(x):
        return _X_LOG_X[int(x)]  # most weights are whole numbers, and logarithms are slow
    return x * np.log2(x) if x > 0 else 0.0


@njit(cache=True, nogil=True, inline="always")
def _total_bits(counts: np.ndarray) -> float:
    """`counts.sum() * entropy(counts)`, rearranged to need no division."""
    total, parts = 0.0, 0.0
    for c in range(len(counts)):
        total += counts[c]
        parts += _x_log_x(counts[c])
    return _x_log_x(total) - parts


@njit(cache=True, nogil=True, error_model="numpy")
def _most_informative_cut(
    x: np.ndarray,
    y: np.ndarray,
    weights: np.ndarray,
    order: np.ndarray,
    counts: np.ndarray,
    min_side: float,
    min_gap: float,
    tie: float,
) -> tuple:
    """The scan of `best_threshold`, for entropy. Also returns the left side's weight and the cuts tried."""
    left, right, n_left, n_known = np.zeros(len(counts)), counts.copy(), 0.0, counts.sum()
    before, best, low, high, best_left, n_cuts = _total_bits(counts), 0.0, np.nan, np.nan, 0.0, 0
    for i in range(len(order) - 1):
        row, following = order[i], order[i + 1]
        left[y[row]] += weights[row]
        right[y[row]] = max(right[y[row]] - weights[row], 0.0)
        n_left += weights[row]
        if x[row] + min_gap < x[following] and min(n_left, n_known - n_left) > min_side:
            n_cuts += 1
            saved = before - _total_bits(left) - _total_bits(right)
            if saved > best + tie:
                best, low, high, best_left = saved, x[row], x[following], n_left
    return best, low, high, best_left, n_cuts


@njit(cache=True, nogil=True, error_model="numpy")
def best_gain_test(
    columns: np.ndarray,
    n_categories: np.ndarray,
    labels: np.ndarray,
    n_classes: int,
    rows: np.ndarray,
    weights: np.ndarray,
    order: np.ndarray,
) -> tuple:
    """ID3's choice: the column with the most information gain, or -1; that gain; and its cut if numeric."""
    y, total = _classes_here(labels, n_classes, rows, weights)
    x, counts, weight = np.empty(len(rows)), np.empty((max(n_categories.max(), 0), len(total))), total.sum()
    winner, best, best_low, best_high, a = -1, 0.0, np.nan, np.nan, 0
    for j in range(len(columns)):
        v, low, high = n_categories[j], np.nan, np.nan
        if v < 0:
            known = total.copy()
            ranked = _known_numbers(columns[j], rows, y, weights, order[a], x, known)
            bits, low, high, _, _ = _most_informative_cut(
                x, y, weights, ranked, known, -1.0, 0.0, 1e-10 * weight
            )
            gain, a = bits / weight, a + 1
        else:
            count_table(columns[j], rows, y, weights, counts[:v])
            gain = information_gain(counts[:v]) * counts[:v].sum() / weight
        if gain > best + 1e-10:
            winner, best, best_low, best_high = j, gain, low, high
    return winner, best, best_low, best_high


@njit(cache=True, nogil=True, error_model="numpy")
def c45_candidates(
    columns: np.ndarray,
    n_categories: np.ndarray,
    labels: np.ndarray,
    n_classes: int,
    rows: np.ndarray,
    weights: np.ndarray,
    order: np.ndarray,
    min_weight: float,
    n_declared: int,
    units: np.ndarray,
) -> np.ndarray:
    """Four rows with an entry for each column: gain (NaN if it offers no test), gain ratio, and its cut."""
    y, total = _classes_here(labels, n_classes, rows, weights)
    most, weight, a = max(n_categories.max(), 2), total.sum(), 0
    x, counts, sizes = np.empty(len(rows)), np.empty((most, len(total))), np.empty(most + 1)
    found = np.full((4, len(columns)), np.nan)
    for j in range(len(columns)):
        v = n_categories[j]
        if v < 0:
            known = total.copy()
            ranked = _known_numbers(columns[j], rows, y, weights, order[a], x, known)
            a, v, side = a + 1, 2, 0.1 * known.sum() / n_declared
            side = min_weight if side < min_weight + EPS else min(side, 25.0)
            bits, found[2, j], found[3, j], sizes[0], n_cuts = _most_informative_cut(
                x, y, weights, ranked, known, side - EPS, 1e-5 * units[j], EPS * weight
            )
            sizes[1] = known.sum() - sizes[0]
            gain = (bits - np.log2(max(n_cuts, 1))) / weight  # naming one cut of many costs bits too
            offered = gain >= EPS and len(ranked) >= 2 * side - EPS
        else:
            count_table(columns[j], rows, y, weights, counts[:v])
            n_large = 0
            for category in range(v):
                sizes[category] = counts[category].sum()
                n_large += sizes[category] > min_weight - EPS
            offered = n_large >= 2
            gain = information_gain(counts[:v]) * sizes[:v].sum() / weight if offered else 0.0
        if offered:
            sizes[v] = weight - sizes[:v].sum()  # the rows without a value count as one more branch
            found[0, j], found[1, j] = gain, gain_ratio(gain, sizes[: v + 1])
    return found


@njit(cache=True, nogil=True, error_model="numpy")
def best_ratio(gains: np.ndarray, ratios: np.ndarray, in_average: np.ndarray) -> int:
    """The column with the best gain ratio among those whose gain is at least average, or -1."""
    counted = gains[in_average & ~np.isnan(gains)]
    if len(counted) == 0:
        return -1
    winner, best, average = -1, 0.0, counted.mean()
    for j in range(len(gains)):
        if gains[j] >= average - 0.001 and ratios[j] > best + 1e-6:
            winner, best = j, ratios[j]
    return winner
