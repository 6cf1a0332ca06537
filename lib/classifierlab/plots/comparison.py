"""The picture of a comparison: each model's lead over the reference, and how sure that lead is."""

from textwrap import fill
from typing import Any

from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from ..evaluation.comparison import BASELINE, Comparison
from .style import BLUE, GREY, INK, RED, Look, figure

LOOKS = {
    "better": Look(BLUE, "^"),
    "worse": Look(RED, "v"),
    "unclear": Look(GREY, "o"),
    "reference": Look(INK, "s"),
}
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
    axes = figure(finding, columns, rows, size, sharey=True)
    axes = [axes] if len(titles) == 1 else list(axes)
    for ax, title in zip(axes, titles):
        _draw_leads(ax, table[table.dataset == title])
        name = f"{_as_text(title, 24)}: " if len(titles) > 1 else ""
        ax.set_title(f"{name}baseline {comparison.results[title][BASELINE].accuracy:.1%}")
    for ax in axes[len(titles) :]:
        ax.remove()
    for ax in axes[: len(titles)][-columns:]:
        ax.set_xlabel(f"lead in accuracy (points), {100 * (1 - comparison.alpha):g}% interval")
    keys = [
        Line2D([], [], color=LOOKS[v].colour, marker=LOOKS[v].marker, label=MEANINGS[v]) for v in MEANINGS
    ]
    note = "Marks allow for the number of comparisons (Holm); each interval stands alone."
    canvas = axes[0].figure
    canvas.legend(handles=keys, loc="outside lower center", ncols=3, title=note, title_fontsize=10)
    return canvas


def _draw_leads(ax: Any, table: Any) -> None:
    ax.axvline(0, color=INK, linewidth=1)
    for place, row in enumerate(table.itertuples()):
        colour, marker = LOOKS[row.verdict]
        ax.plot([100 * row.low, 100 * row.high], [place, place], color=colour)
        ax.plot(100 * row.difference, place, color=colour, marker=marker, markersize=9)
        beside = {"xycoords": ("axes fraction", "data"), "va": "center", "color": colour}
        ax.annotate(f"{row.accuracy:.1%}", (1.02, place), **beside)
    ax.set_yticks(range(len(table)), [_as_text(name, 28) for name in table.model])
    ax.set_ylim(len(table) - 0.5, -0.5)


def _as_text(name: Any, width: int) -> str:
    """A user's name for something, on at most two lines, and never read as mathematics."""
    return fill(str(name), width, max_lines=2, placeholder="…").replace("$", r"\$")
