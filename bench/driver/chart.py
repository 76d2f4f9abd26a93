"""Draws each peer's speed as a multiple of JavaCPP's."""

from pathlib import Path

import matplotlib
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter

from report import figure_of, speed_up, times
from results import Results
from rows import CALLS, FLOOR, JAVACPP, JAVACPP_UNLIMITED, SUNDA, SWIG

STYLES = {
    SUNDA: ("#0b63c5", "o"),
    SWIG: ("#d9730d", "s"),
    JAVACPP_UNLIMITED: ("#8a56ac", "^"),
    FLOOR: ("#777777", "x"),
}
# The same results give the same file, whose text stays text.
matplotlib.rcParams.update({"svg.hashsalt": "sunda", "svg.fonttype": "none"})


def draw(results: Results, file: Path) -> None:
    rows = [row for row in CALLS.rows if speed_up(results, row)]
    if not rows:
        return
    chart = Figure(figsize=(9, 1.5 + 0.36 * len(rows)), layout="constrained")
    axes = chart.subplots()
    for order, (peer, (colour, marker)) in enumerate(STYLES.items()):
        label: str | None = peer
        for line, row in enumerate(rows):
            base, figure = figure_of(results, row, JAVACPP), figure_of(results, row, peer)
            if base is None or figure is None:
                continue
            ratio, height = base.mean / figure.mean, line + (order - 1) * 0.16
            error = ratio * min(0.9, figure.deviation / figure.mean)
            axes.errorbar(ratio, height, xerr=error, fmt=marker, color=colour, ms=5, label=label)
            label = None
            if peer == SUNDA:
                place = axes.get_yaxis_transform()
                axes.text(1.01, line, times(ratio), transform=place, color=colour, va="center")
    axes.axvline(1, color="black", linewidth=1)
    axes.set_xscale("log")
    axes.xaxis.set_major_formatter(FuncFormatter(lambda value, _: f"{value:g}×"))
    axes.set_xlabel("Speed as a multiple of JavaCPP's, with its defaults. Further right is faster.")
    axes.set_yticks(range(len(rows)), [row.title.replace("`", "") for row in rows])
    axes.set_yticks([line + 0.5 for line in range(len(rows))], minor=True)
    axes.set_ylim(len(rows) - 0.5, -0.5)
    axes.tick_params(axis="y", which="both", length=0)
    axes.grid(axis="y", which="minor", color="#e4e4e4")
    axes.grid(axis="x", color="#e4e4e4")
    chart.legend(loc="outside upper center", ncols=len(STYLES), frameon=False)
    chart.savefig(file, metadata={"Date": None, "Creator": None})
