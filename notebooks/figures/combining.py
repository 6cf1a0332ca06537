"""Figures and explorers for lesson 15. A table of answers has a column for each member."""

from collections.abc import Callable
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


def mistakes(answers: np.ndarray, names: list[str], actual: np.ndarray, title: str) -> None:
    """Who is wrong on each row that anyone gets wrong. Rows with the same wrong members stand together."""
    wrong = answers != actual[:, None]
    wrong = wrong[wrong.any(axis=1)]
    wrong = wrong[np.lexsort([*~wrong.T[::-1], wrong.sum(axis=1)])]
    ax = figure(title, size=(10, 2.8))
    _draw_grid(ax, _two_tone(wrong.T, RED), names)
    ax.hlines(np.arange(1, answers.shape[1]) - 0.5, *ax.get_xlim(), color="white", linewidth=4)
    sizes = np.bincount(wrong.sum(axis=1))[1:]
    ends = sizes.cumsum() - 0.5
    ax.vlines(ends[:-1], *ax.get_ylim(), color=INK)
    ax.set_xticks(ends - sizes / 2, [f"{k} wrong\n{size} rows" for k, size in enumerate(sizes, start=1)])
    ax.set_xlabel(f"the {len(wrong)} test rows on which some member is wrong (red), of {len(answers):,}")


def many_dots(results: pd.DataFrame, title: str) -> None:
    """`charts.dots`, with each mean beside its name, and flat enough for a slide."""
    dots(results, title, low=results.to_numpy().min() - 0.01)
    plt.yticks(range(results.shape[1]), [f"{name}: {mean:.1%}" for name, mean in results.mean().items()])
    plt.gcf().set_size_inches(10, 1.4 + 0.38 * results.shape[1])


def _draw_bits(ax: Axes, bits: np.ndarray, names: Any) -> None:
    _draw_grid(ax, _two_tone(bits == 1, BLUE, 0.4), names)
    for (down, across), bit in np.ndenumerate(bits):
        ax.text(across, down, str(bit), ha="center", va="center")
    ax.set_xticks(range(bits.shape[1]), [str(t) for t in range(bits.shape[1])])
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
        nearest = np.flatnonzero(distances == distances.min())
        tie = f", in a tie of {len(nearest)} classes" if len(nearest) > 1 and winner in nearest else ""
        return f"Wrong members: {wrong.sum()} of {len(bits)}. Decoded as {classes[winner]}{tie}: {verdict}."

    controls = {"name": choice("code", codes, len(codes) - 1), "truth": choice("true class", classes, 2)}
    buttons = {"Make all right": erring.clear}
    return Explorer(draw, controls, columns=2, widths=[3, 2], size=(9, 3.8), on_click=flip, buttons=buttons)


def counts(X: pd.DataFrame, y: pd.Series, title: str) -> None:
    """For each categorical attribute, the share of each class's rows that have each value."""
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
    fit_bayes: Callable,
    log_scores: Callable,
    posterior: Callable,
    X: pd.DataFrame,
    y: np.ndarray,
    day: list[str],
    copied: str,
) -> Explorer:
    """The last class's probability as the reader's naive Bayes is given one attribute after another."""
    label = np.unique(y)[-1]

    def draw(ax: Axes, smoothing: float, copies: int, **cells: str) -> str:
        names = [*X.columns, *[copied] * copies]
        priors, tables = fit_bayes(X[names].to_numpy(dtype=str), y, smoothing)
        row = [cells[name] for name in names]
        with np.errstate(divide="ignore", invalid="ignore"):  # without smoothing, a likelihood may be 0
            later = [posterior(log_scores(priors, tables[:j], row[:j])) for j in range(1, len(row) + 1)]
        beliefs = [float(step[-1]) for step in [priors, *later]]
        ax.axhline(0.5, color=GREY, linestyle="--", linewidth=1)
        ax.plot(beliefs, color=BLUE, marker="o")
        backed: Any = {"textcoords": "offset points", "ha": "center", "bbox": {"color": "white", "pad": 0}}
        for step, belief in enumerate(beliefs):
            ax.annotate(f"{belief:.1%}", (step, belief), (0, 10), **backed)
        steps = ["prior", *[f"{name}\n{cells[name]}" for name in X], *[f"{copied}\nagain"] * copies]
        ax.set_xticks(range(len(steps)), steps, size=10)
        ax.set(xlim=(-0.5, len(steps) - 0.5), ylim=(-0.03, 1.12), ylabel=f"probability of {label}")
        ax.yaxis.set_major_formatter(PercentFormatter(1))
        ax.set_title("The posterior after each attribute")
        again = f", and with the copies at {beliefs[-1]:.1%}" if copies else ""
        return f"P({label}) starts at {beliefs[0]:.1%}. It ends at {beliefs[X.shape[1]]:.1%}{again}."

    controls = {}
    for name, value in zip(X, day):
        options = [*sorted(set(X[name])), "missing"]
        controls[name] = choice(name, options, options.index(value))
    controls["smoothing"] = slider("smoothing", 0, 3, 0.0, 0.5)
    controls["copies"] = slider(f"copies of {copied}", 0, 4, 0)
    return Explorer(draw, controls, size=(9, 3.3))


def bells(x: pd.Series, y: pd.Series, log_density: Callable, title: str) -> None:
    """Each class's histogram under its curve. `log_density(value)` gives a number for each class."""
    ax = figure(title)
    values, edges = np.linspace(x.min() - 4, x.max() + 4, 200), np.arange(x.min() - 0.5, x.max() + 3, 3)
    logs = np.column_stack([np.broadcast_to(log_density(value), y.nunique()) for value in values])
    curves = np.exp(np.minimum(logs, 10))  # a wrong formula must not overflow
    for curve, (label, (colour, marker)) in zip(curves, looks(y).items()):
        ax.hist(x[y == label], edges, density=True, color=colour, alpha=0.2)
        ax.plot(values, curve, color=colour, marker=marker, markevery=20, label=label)
    ax.set(xlabel=axis_name(x.name), ylabel="probability density")
    legend_beside(ax)


def confusions(tables: dict[str, pd.DataFrame], title: str) -> None:
    """For each named member, `P(answer | class)` in per cent."""
    axes = figure(title, columns=len(tables), size=(10, 4.3))
    for ax, (name, table) in zip(axes, tables.items()):
        shares = table.to_numpy()
        _draw_grid(ax, np.array([[tint(BLUE, 0.7 * share) for share in row] for row in shares]), table.index)
        for (down, across), share in np.ndenumerate(shares):
            colour = INK if share >= 0.05 else GREY
            ax.text(across, down, f"{100 * share:.0f}", ha="center", va="center", color=colour)
        ax.set_xticks(range(table.shape[1]), table.columns, rotation=35, ha="right")
        ax.set(title=f"{name} (% of each class)", xlabel="its answer", ylabel="actual class")
        ax.label_outer()


def three_accuracies(table: pd.DataFrame, title: str) -> None:
    """Each member's accuracy, a bar for each way of measuring it."""
    ax = figure(title, size=(9.5, 3.4))
    for j, (name, column) in enumerate(table.items()):
        style = {"color": (RED, BLUE, GREY)[j], "hatch": ("//", "", "..")[j], "edgecolor": "white"}
        drawn = ax.bar(np.arange(len(table)) + 0.28 * (j - 1), column, 0.28, label=name, **style)
        ax.bar_label(drawn, [f"{100 * share:.0f}" for share in column], size=10.5)
    ax.set_xticks(range(len(table)), table.index)
    ax.set(ylabel="accuracy", ylim=(0, 1.08))
    ax.yaxis.set_major_formatter(PercentFormatter(1))
    legend_beside(ax)


def levels(members: list[str], title: str) -> None:
    """A stack from left to right: the attributes, the members, the meta-learner and its answer."""
    ax = figure(title, size=(10.5, 3))
    _box(ax, 0, 0, (1.3, 1.2), "a row's\nattributes", GREY)
    for name, height in zip(members, np.linspace(2, -2, len(members))):
        _box(ax, 2.3, height, (1.5, 0.85), name)
        _arrow(ax, (0.65, height / 5), (1.55, height), GREY)
        _arrow(ax, (3.05, height), (4.05, height / 5), GREY)
    _box(ax, 4.8, 0, (1.5, 1.2), "meta-learner", ORANGE)
    _arrow(ax, (5.55, 0), (6.15, 0), GREY)
    _box(ax, 6.8, 0, (1.3, 1.2), "predicted\nclass", GREY)
    for across, level in [(2.3, "level 0"), (4.8, "level 1")]:
        ax.text(across, -3, level, ha="center", va="center")
    ax.set(xlim=(-0.7, 7.5), ylim=(-3.3, 2.5))
    ax.axis("off")
