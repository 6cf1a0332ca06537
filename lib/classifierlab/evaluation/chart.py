"""The picture of a comparison: each model's lead over the reference, and how sure that lead is."""

from textwrap import fill
from typing import Any

import matplotlib.pyplot as plt
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from .comparison import BASELINE, Comparison

# Blue and red are Okabe and Ito's, which people with any common colour blindness can tell apart.
COLOURS = {"better": "#0072B2", "worse": "#D55E00", "unclear": "#777777", "reference": "#222222"}
MARKERS = {"better": "^", "worse": "v", "unclear": "o", "reference": "s"}
MEANINGS = {"better": "significantly better", "worse": "significantly worse", "unclear": "could be luck"}


def plot_comparison(comparison: Comparison) -> Figure:
    """A panel for each data set, two to a row, each on its own scale."""
    table, titles = comparison.table, list(comparison.results)
    if comparison.reference != BASELINE and table.model.nunique() > 2:
        table = table[table.model != BASELINE]  # it is often so far behind that it would squash the rest
    verdicts, reference = table.verdict.tolist(), _as_text(comparison.reference, 60)
    finding = (
        f"Against {reference}: {verdicts.count('better')} better, {verdicts.count('worse')} worse, "
        f"{verdicts.count('unclear')} too close to call"
    )
    columns, rows = min(2, len(titles)), (len(titles) + 1) // 2
    size = (8 if columns == 1 else 10, 1.6 + rows * (0.6 + 0.42 * len(table) / len(titles)))
    canvas, grid = plt.subplots(rows, columns, figsize=size, layout="constrained", sharey=True, squeeze=False)
    canvas.suptitle(finding, x=0.01, ha="left", wrap=True)
    axes = grid.ravel()
    for ax, title in zip(axes, titles):
        _draw_leads(ax, table[table.dataset == title])
        name = f"{_as_text(title, 24)}: " if len(titles) > 1 else ""
        ax.set_title(f"{name}baseline {comparison.results[title][BASELINE].accuracy:.1%}", loc="left")
    for ax in axes[len(titles) :]:
        ax.remove()
    for ax in axes[: len(titles)][-columns:]:
        ax.set_xlabel(f"lead in accuracy (points), {100 * (1 - comparison.alpha):g}% interval")
    keys = [Line2D([], [], color=COLOURS[v], marker=MARKERS[v], label=MEANINGS[v]) for v in MEANINGS]
    note = "Marks allow for the number of comparisons (Holm); each interval stands alone."
    canvas.legend(handles=keys, loc="outside lower center", ncols=3, title=note, title_fontsize=10)
    return canvas


def _draw_leads(ax: Any, table: Any) -> None:
    ax.spines[["top", "right"]].set_visible(False)
    ax.axvline(0, color=COLOURS["reference"], linewidth=1)
    for place, row in enumerate(table.itertuples()):
        colour, marker = COLOURS[row.verdict], MARKERS[row.verdict]
        ax.plot([100 * row.low, 100 * row.high], [place, place], color=colour)
        ax.plot(100 * row.difference, place, color=colour, marker=marker, markersize=9)
        beside = {"xycoords": ("axes fraction", "data"), "va": "center", "color": colour}
        ax.annotate(f"{row.accuracy:.1%}", (1.02, place), **beside)
    ax.set_yticks(range(len(table)), [_as_text(name, 28) for name in table.model])
    ax.set_ylim(len(table) - 0.5, -0.5)


def _as_text(name: Any, width: int) -> str:
    """A user's name for something, on at most two lines, and never read as mathematics."""
    return fill(str(name), width, max_lines=2, placeholder="…").replace("$", r"\$")
