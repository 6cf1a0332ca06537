"""Figures and explorers for lesson 15. A table of answers has a column for each member."""

from collections.abc import Callable
from functools import cache
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import PercentFormatter

from classifierlab.plots.charts import dots
from classifierlab.plots.explorer import Explorer, choice, slider
from classifierlab.plots.plane import legend_beside
from classifierlab.plots.style import BLUE, GREY, INK, ORANGE, PALE, RED, axis_name, figure, looks, tint
from classifierlab.trees import CustomTree, gini_candidates


def _draw_grid(ax: Axes, colours: np.ndarray, row_names: Any) -> None:
    """Tiles with white gaps, from `colours[row, column]`. Tile (0, 0) is at the top left."""
    across, down = np.arange(colours.shape[1] + 1) - 0.5, np.arange(len(colours) + 1) - 0.5
    ax.pcolormesh(across, down, colours, edgecolors="white", linewidth=1.5 if len(across) <= 20 else 0)
    ax.set(xlim=(across[0], across[-1]), ylim=(down[-1], down[0]))
    ax.set_yticks(range(len(colours)), list(row_names))
    ax.tick_params(length=0)
    ax.spines[:].set_visible(False)


def _two_tone(marked: np.ndarray, colour: str, strength: float = 1) -> np.ndarray:
    return np.where(marked[..., None], tint(colour, strength), tint(PALE, 0.6))


def _box(ax: Axes, x: float, y: float, size: tuple[float, float], text: str, colour: str = BLUE) -> None:
    """A box of this width and height, centred on (x, y)."""
    ax.barh(y, size[0], size[1], x - size[0] / 2, color=tint(colour, 0.25), edgecolor=GREY, linewidth=0.8)
    ax.text(x, y, text, ha="center", va="center")


def _arrow(ax: Axes, start: tuple[float, float], end: tuple[float, float], colour: str = INK) -> None:
    ax.annotate("", end, start, arrowprops={"arrowstyle": "-|>", "color": colour, "linewidth": 1.5})


def percentages(shares: pd.Series | pd.DataFrame) -> None:
    """Print shares as a labelled table of percentages."""
    print(shares.map("{:.1%}".format).to_string())


def four_changes(title: str) -> None:
    """The way from a table to a classifier, with the four places at which members can be made to differ."""
    ax = figure(title, size=(11, 3.6))
    for across in range(6):
        for down in range(5):
            _box(ax, 1.8 + 0.55 * across, 0.4 * down, (0.55, 0.4), "", ORANGE if across == 5 else GREY)
    ax.text(1.35, 0.8, "the rows:\nlessons\n13 and 14", ha="right", va="center", color=GREY)
    _box(ax, 6.9, 0.8, (2, 1), "learning\nalgorithm")
    _arrow(ax, (4.9, 0.8), (5.85, 0.8))
    _arrow(ax, (7.95, 0.8), (8.9, 0.8))
    nodes = np.array([[10, 1.6], [9.4, 0.8], [10.6, 0.8], [9.1, 0], [9.7, 0], [10.3, 0], [10.9, 0]])
    for child in range(1, len(nodes)):
        ax.plot(*nodes[[(child - 1) // 2, child]].T, color=GREY, linewidth=1.5)
    ax.scatter(*nodes.T, 220, [BLUE] * 3 + [PALE] * 4, zorder=3)
    changes = [
        (6.9, 1.35, "1  the algorithm", "a tree, 1-NN,\na perceptron"),
        (4.55, 1.85, "2  the classes", "output\ncodes"),
        (2.35, 1.85, "3  the attributes", "random\nsubspaces"),
        (10, 1.85, "4  the choice of tests", "random trees,\nand the forest"),
    ]
    for middle, foot, what, method in changes:
        ax.text(middle, 3.3, what, ha="center", weight="bold")
        ax.text(middle, 3.15, method, ha="center", va="top")
        _arrow(ax, (middle, 2.4), (middle, foot), RED)
    ax.set(xlim=(0.2, 11.4), ylim=(-0.3, 3.7))
    ax.axis("off")


def mistakes(answers: pd.DataFrame, actual: pd.Series, title: str) -> None:
    """Who is wrong on each row that anyone gets wrong. Rows with the same culprits stand together."""
    wrong = answers.to_numpy() != actual.to_numpy()[:, None]
    wrong = wrong[wrong.any(axis=1)]
    wrong = wrong[np.lexsort([*~wrong.T[::-1], wrong.sum(axis=1)])]
    ax = figure(title, size=(10, 2.8))
    _draw_grid(ax, _two_tone(wrong.T, RED), answers.columns)
    ax.hlines(np.arange(1, answers.shape[1]) - 0.5, *ax.get_xlim(), color="white", linewidth=4)
    sizes = np.bincount(wrong.sum(axis=1))[1:]
    ends = sizes.cumsum() - 0.5
    ax.vlines(ends[:-1], *ax.get_ylim(), color=INK)
    ax.set_xticks(ends - sizes / 2, [f"{k} wrong\n{size} rows" for k, size in enumerate(sizes, start=1)])
    ax.set_xlabel(f"the {len(wrong)} test rows on which some member errs (red), of {len(answers):,}")


def ballots(answers: pd.DataFrame, actual: pd.Series, title: str) -> None:
    """A few rows side by side: the true class on top, and every answer below it, crossed if wrong."""
    words = np.vstack([actual.to_numpy(), answers.to_numpy().T])
    wrong = words != words[0]
    ax = figure(title, size=(11, 1.1 + 0.45 * len(words)))
    _draw_grid(ax, _two_tone(wrong, RED, 0.3), ["true class", *answers.columns])
    for (down, across), word in np.ndenumerate(words):
        weight = "bold" if down in (0, len(words) - 1) else "normal"
        text = f"✗ {word}" if wrong[down, across] else word
        ax.text(across, down, text, ha="center", va="center", size=10.5, weight=weight)
    ax.hlines([0.5, len(words) - 1.5], *ax.get_xlim(), color=INK, linewidth=1)
    ax.set_xticks(range(len(actual)), [f"row {i + 1}" for i in range(len(actual))])


def jury_explorer(majority_right: Callable) -> Explorer:
    """The accuracy of a vote against its size, by the reader's `majority_right(p, T)`."""
    sizes = np.arange(1, 52, 2)

    def draw(ax: Axes, p: float, shared: float) -> str:
        apart = np.array([majority_right(p, int(size)) for size in sizes])
        alike = shared * p + (1 - shared) * apart
        ax.plot(sizes, apart, color=GREY, marker="o", markersize=4, label="independent")
        ax.plot(sizes, alike, color=BLUE, marker="^", markersize=5, label=f"as one on {shared:.0%} of rows")
        ax.axhline(p, color=INK, linestyle="--", linewidth=1, label="one member")
        ax.set(xlabel="members T", ylabel="accuracy of the vote", xlim=(0, 52), ylim=(0, 1.03))
        ax.yaxis.set_major_formatter(PercentFormatter(1))
        ax.set_title(f"Each member is right {p:.0%} of the time")
        ax.legend(loc="lower right" if p >= 0.5 else "upper right")
        return (
            f"{sizes[-1]} independent members are right {apart[-1]:.1%} of the time. "
            f"If they all give the same answer on {shared:.0%} of the rows, that becomes {alike[-1]:.1%}."
        )

    controls = {"p": slider("p", 0.3, 0.95, 0.7, 0.05), "shared": slider("share as one", 0, 1, 0.5, 0.1)}
    return Explorer(draw, controls)


def many_dots(results: pd.DataFrame, title: str) -> None:
    """`charts.dots`, with each mean beside its name, and flat enough for a slide."""
    dots(results, title, low=results.to_numpy().min() - 0.01)
    plt.yticks(range(results.shape[1]), [f"{name}: {mean:.1%}" for name, mean in results.mean().items()])
    plt.gcf().set_size_inches(10, 4.2)


def gains(results: pd.DataFrame, title: str) -> None:
    """For each ensemble, a line from the accuracy of its average `member` to that of its `vote`."""
    ax = figure(title, size=(9, 1.4 + 0.45 * len(results)))
    heights = np.arange(len(results))
    ax.hlines(heights, results["member"], results["vote"], color=PALE, linewidth=4)
    ax.scatter(results["member"], heights, 60, color=GREY, label="average member", zorder=3)
    ax.scatter(results["vote"], heights, 70, color=BLUE, marker=">", label="their vote", zorder=3)
    for height, accuracy in enumerate(results["vote"]):
        ax.annotate(f"{accuracy:.1%}", (accuracy, height), (9, 0), textcoords="offset points", va="center")
    ax.set_yticks(heights, results.index)
    ax.set(xlabel="accuracy on the test rows", ylim=(len(results) - 0.5, -0.5), xmargin=0.14)
    ax.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    legend_beside(ax)


def best_tests(X: pd.DataFrame, y: pd.Series) -> pd.DataFrame:
    """The `gain` and `threshold` of each numeric attribute's best test on these rows, the best first."""
    found = {}

    def note(sample: Any) -> None:
        for gain, split in gini_candidates(sample):
            found[sample.names[split.column]] = {"gain": gain, "threshold": split.threshold}

    CustomTree(note).fit(X, y)
    return pd.DataFrame(found).T


def handfuls(X: pd.DataFrame, y: pd.Series, title: str, size: int = 4, depth: int = 5) -> None:
    """The attributes that a forest tree draws at each node, on the way down its larger branches."""
    ax, rng = figure(title, size=(11, 4.2)), np.random.default_rng(0)
    colours, names = _two_tone(np.zeros((depth, X.shape[1]), dtype=bool), BLUE), []
    for down in range(depth):
        tests = best_tests(X, y)
        drawn = tests.iloc[np.sort(rng.permutation(len(tests))[:size])]
        winner = drawn.index[0]
        for name, gain in drawn["gain"].items():
            across, ink = list(X).index(name), "white" if name == winner else INK
            colours[down, across] = tint(BLUE, 1 if name == winner else 0.3)
            ax.text(across, down, f"{gain:.3f}"[1:], ha="center", va="center", size=10.5, color=ink)
        names.append(f"{f'depth {down}' if down else 'root'}: {len(X)} rows")
        left = X[winner] <= drawn["threshold"].iloc[0]
        larger = left if left.mean() >= 0.5 else ~left
        X, y = X[larger], y[larger]
    _draw_grid(ax, colours, names)
    ax.set_xticks(range(X.shape[1]), X.columns, rotation=40, ha="right", rotation_mode="anchor", size=10)
    ax.set_title("Blue: drawn, with its gain.  Dark blue: tested.  Grey: not looked at.", size=11)


def _draw_bits(ax: Axes, bits: np.ndarray, names: Any) -> None:
    _draw_grid(ax, _two_tone(bits == 1, BLUE, 0.4), names)
    for (down, across), bit in np.ndenumerate(bits):
        ax.text(across, down, str(bit), ha="center", va="center")
    ax.set_xticks(range(bits.shape[1]), [str(t + 1) for t in range(bits.shape[1])])
    ax.set_xlabel("member")


def code_books(codes: dict[str, np.ndarray], classes: Any, title: str) -> None:
    """Each named `code[class, member]` as a table of bits."""
    widths = [code.shape[1] for code in codes.values()]
    axes = figure(title, columns=len(codes), size=(10, 4), width_ratios=widths)
    for ax, (name, code) in zip(axes, codes.items()):
        _draw_bits(ax, code, classes)
        ax.set_title(name)
        ax.label_outer()


def code_explorer(decode: Callable, codes: dict[str, np.ndarray], classes: np.ndarray) -> Explorer:
    """Click members to make them wrong, and see which class the reader's `decode(bits, code)` then picks."""
    erring = {1}

    def flip(across: float, _: float) -> None:
        erring.symmetric_difference_update({round(across)})

    def draw(axes: np.ndarray, name: str, truth: str) -> str:
        table, bars = axes
        code = codes[name]
        wrong = np.isin(np.arange(code.shape[1]), list(erring))
        bits = code[list(classes).index(truth)] ^ wrong
        distances, winner = (code != bits).sum(axis=1), decode(bits, code)
        _draw_bits(table, np.vstack([code, bits]), [*classes, "the answers"])
        table.axhline(len(code) - 0.5, color=INK)
        crossed = np.flatnonzero(wrong)
        table.scatter(crossed + 0.27, np.full(len(crossed), len(code)), 60, color=RED, marker="x")
        table.set_title("Click a column to make that member wrong, or right")
        colours = [BLUE if c == winner else PALE for c in range(len(code))]
        bars.bar_label(bars.barh(range(len(code)), distances, color=colours), padding=3)
        bars.set(xlim=(0, 8), ylim=table.get_ylim(), yticks=[], xlabel="bits that differ from the answers")
        verdict = "right" if classes[winner] == truth else "wrong"
        n_nearest = np.count_nonzero(distances == distances.min())
        tie = f", in a tie of {n_nearest} classes" if n_nearest > 1 else ""
        return (
            f"Members in error: {wrong.sum()} of {len(bits)}. Decoded as {classes[winner]}{tie}: {verdict}."
        )

    controls = {"name": choice("code", codes, len(codes) - 1), "truth": choice("true class", classes, 2)}
    buttons = {"Make all right": erring.clear}
    return Explorer(draw, controls, columns=2, widths=[3, 2], size=(9, 3.8), on_click=flip, buttons=buttons)


def record_row(answers: pd.DataFrame, truth: str, title: str) -> None:
    """How one row of a record is made. `answers` holds that row alone."""
    ax, patch = figure(title, size=(11, 3.3)), f"patch {answers.index[0]}"
    for down in range(1, 5):
        _box(ax, 1.1, down, (2.2, 0.9), "another fold", GREY)
    _box(ax, 1.1, 0, (2.2, 0.9), f"the fold of {patch}", ORANGE)
    _box(ax, 4, 2.5, (1.4, 1.8), "the five\nmembers")
    _arrow(ax, (2.25, 2.5), (3.25, 2.5))
    ax.text(2.75, 2.3, "1  train", ha="center", weight="bold")
    ax.plot([2.25, 4], [0, 0], color=INK, linewidth=1.5)
    _arrow(ax, (4, -0.05), (4, 1.55))
    ax.text(2.45, -0.2, f"2  ask about {patch}", weight="bold")
    _arrow(ax, (4.75, 2.5), (5.35, 2.5))
    ax.text(5.4, 1.1, "3  write down their answers, and the true class", weight="bold")
    for place, (name, word) in enumerate({**answers.iloc[0], "truth": truth}.items()):
        _box(ax, 5.95 + 1.1 * place, 2.5, (1.1, 0.9), word, ORANGE if name == "truth" else BLUE)
        ax.text(5.95 + 1.1 * place, 1.85, str(name), ha="center", size=10.5)
    ax.set(xlim=(-0.05, 12.05), ylim=(4.6, -0.7))
    ax.axis("off")


def counts(X: pd.DataFrame, y: pd.Series, title: str) -> None:
    """For each nominal attribute, the share of each class's rows that have each value."""
    axes = figure(title, columns=X.shape[1], size=(11, 3.6), sharey=True)
    for ax, name in zip(axes, X):
        table = pd.crosstab(X[name], y)
        for side, hatch, (label, look) in zip((-0.2, 0.2), ("//", ""), looks(y).items()):
            rows, total = table[label], table[label].sum()
            style = {"color": look.colour, "hatch": hatch, "edgecolor": "white", "label": label}
            drawn = ax.bar(np.arange(len(rows)) + side, rows / total, 0.4, **style)
            ax.bar_label(drawn, [f"{count}/{total}" for count in rows], size=10)
        ax.set_xticks(range(len(table)), table.index, size=10.5)
        ax.set(xlabel=name, ylim=(0, 0.9))
    axes[0].set_ylabel("share of the class's rows")
    legend_beside(axes[-1])


def evidence_explorer(
    fit_bayes: Callable, probabilities: Callable, X: pd.DataFrame, y: pd.Series, day: pd.Series, copied: str
) -> Explorer:
    """The last class's probability as the reader's naive Bayes hears of one attribute after another."""

    @cache
    def model(smoothing: float) -> tuple:
        return fit_bayes(X, y, smoothing)

    def draw(ax: Axes, smoothing: float, copies: int, **cells: str) -> str:
        priors, tables = model(smoothing)
        names, label = [*X.columns, *[copied] * copies], priors.index[-1]
        row = pd.DataFrame([[cells[name] for name in names]])
        by_place = {place: tables[name] for place, name in enumerate(names)}
        with np.errstate(divide="ignore"):  # without smoothing, a likelihood may be 0
            heard = [probabilities(priors, by_place, row.iloc[:, :j]) for j in range(len(names) + 1)]
        beliefs = [step[label].item() for step in heard]
        ax.axhline(0.5, color=GREY, linestyle="--", linewidth=1)
        ax.plot(beliefs, color=BLUE, marker="o")
        backed: Any = {"textcoords": "offset points", "ha": "center", "bbox": {"color": "white", "pad": 0}}
        for step, belief in enumerate(beliefs):
            ax.annotate(f"{belief:.1%}", (step, belief), (0, 10), **backed)
        steps = ["prior", *[f"{name}\n{cells[name]}" for name in X], *[f"{copied}\nagain"] * copies]
        ax.set_xticks(range(len(steps)), steps, size=10)
        ax.set(xlim=(-0.5, len(steps) - 0.5), ylim=(-0.03, 1.1), ylabel=f"probability of {label}")
        ax.yaxis.set_major_formatter(PercentFormatter(1))
        ax.set_title("Each attribute in turn moves the probability")
        again = f", and with the copies at {beliefs[-1]:.1%}" if copies else ""
        return f"P({label}) starts at {beliefs[0]:.1%}. It ends at {beliefs[X.shape[1]]:.1%}{again}."

    values = {name: sorted(set(X[name])) for name in X}
    controls = {name: choice(name, options, options.index(day[name])) for name, options in values.items()}
    controls["smoothing"] = slider("smoothing", 0, 3, 0.0, 0.5)
    controls["copies"] = slider(f"copies of {copied}", 0, 4, 0)
    return Explorer(draw, controls, size=(9, 3.6))


def bells(x: pd.Series, y: pd.Series, log_density: Callable, title: str) -> None:
    """Each class's histogram under its curve. `log_density(values)` gives `[class, value]`."""
    ax = figure(title)
    values, edges = np.linspace(x.min() - 4, x.max() + 4, 200), np.arange(x.min() - 0.5, x.max() + 3, 3)
    curves = np.exp(log_density(values))
    for curve, (label, (colour, marker)) in zip(curves, looks(y).items()):
        ax.hist(x[y == label], edges, density=True, color=colour, alpha=0.2)
        ax.plot(values, curve, color=colour, marker=marker, markevery=20, label=label)
    ax.set(xlabel=axis_name(x.name), ylabel="share of the class's rows per unit")
    legend_beside(ax)


def habits(tables: dict[str, pd.DataFrame], title: str) -> None:
    """For each named member, `P(answer | class)` in per cent."""
    axes = figure(title, columns=len(tables), size=(10, 4.8))
    for ax, (name, table) in zip(axes, tables.items()):
        shares = table.to_numpy()
        _draw_grid(ax, np.array([[tint(BLUE, 0.7 * share) for share in row] for row in shares]), table.index)
        for (down, across), share in np.ndenumerate(shares):
            colour = INK if share >= 0.05 else GREY
            ax.text(across, down, f"{100 * share:.0f}", ha="center", va="center", color=colour)
        ax.set_xticks(range(table.shape[1]), table.columns, rotation=35, ha="right")
        ax.set(title=f"{name} (% of each class)", xlabel="its answer", ylabel="true class")
        ax.label_outer()


def reputations(table: pd.DataFrame, title: str) -> None:
    """Each member's accuracy, a bar for each way of measuring it."""
    ax = figure(title, size=(9.5, 4))
    for j, (name, column) in enumerate(table.items()):
        style = {"color": (RED, BLUE, GREY)[j], "hatch": ("//", "", "..")[j], "edgecolor": "white"}
        drawn = ax.bar(np.arange(len(table)) + 0.28 * (j - 1), column, 0.28, label=name, **style)
        ax.bar_label(drawn, [f"{100 * share:.0f}" for share in column], size=10.5)
    ax.set_xticks(range(len(table)), table.index)
    ax.set(ylabel="accuracy", ylim=(0, 1.08))
    ax.yaxis.set_major_formatter(PercentFormatter(1))
    legend_beside(ax)


def levels(members: list[list[str]], title: str) -> None:
    """A stack from left to right: every box reads all the boxes of the level before it."""
    ax = figure(title, size=(10.5, 3.8))
    names = [["attributes"], *members]
    heights = [np.linspace(1, -1, len(level)) * (len(level) - 1) for level in names]
    for across, level in enumerate(names):
        ax.barh(heights[across], 0.6, 1.4, across - 0.3, color=tint(BLUE if across else GREY), edgecolor=GREY)
        for name, height in zip(level, heights[across]):
            ax.text(across, height, name, ha="center", va="center")
            for before in heights[across - 1] if across else []:
                ax.plot([across - 0.7, across - 0.3], [before, height], color=GREY, linewidth=0.8)
    ax.set_xticks(range(1, len(names)), [f"level {number}" for number in range(1, len(names))])
    ax.set(xlim=(-0.35, len(names) - 0.65), ymargin=0.03, yticks=[])
    ax.tick_params(length=0)
    ax.spines[:].set_visible(False)
