"""Prints the results as Markdown: the tables, and then the targets that were missed."""

import itertools
import math
from collections.abc import Iterator

from results import Figure, Results
from rows import (
    FLOOR,
    JAVACPP,
    JAVACPP_17,
    PRESET,
    PRESET_BEFORE,
    REBUILDS,
    SUNDA,
    SUNDA_17,
    SWIG,
    TABLES,
    UNITS,
    Row,
    Table,
)

ORDINARY_CALLS = ["staticCompiled", "objectCompiled"]
MOST_OVER_FLOOR = 1.25
MOST_OVER_CPP = {"tensorAddInTurns": 1.15, "trainingStepInTurns": 1.05}
MOST_LOADING_NANOSECONDS = 300e6
MOST_OF_COLD_BUILD = {"afterRenaming": 0.2, "afterAdding": 0.2, "afterEditing": 0.35}
MOST_OF_BASELINE = 0.5
MOST_BUILD_BYTES = 4e9


def figure_of(results: Results, row: Row, peer: str) -> Figure | None:
    return results.figure(row.name, peer) or results.figure(row.otherwise or row.name, peer)


def speed_up(results: Results, row: Row, peer: str = JAVACPP) -> float | None:
    ours, theirs = results.figure(row.name, SUNDA), figure_of(results, row, peer)
    return theirs.mean / ours.mean if ours and theirs else None


def _decimals(value: float) -> int:
    """Enough for three digits, but never more than two."""
    return min(2, max(0, 2 - math.floor(math.log10(value))))


def times(ratio: float) -> str:
    return f"{ratio:.{2 if ratio < 2 else _decimals(ratio * 10)}f}×"


def _cell(figure: Figure | None, unit: str) -> str:
    if figure is None:
        return ""
    mean, deviation = figure.mean / UNITS[unit], figure.deviation / UNITS[unit]
    style = f",.{_decimals(mean)}f"
    return f"{mean:{style}} ± {deviation:{style}}" if deviation else f"{mean:{style}}"


def _table(results: Results, table: Table) -> Iterator[str]:
    rows = [
        row for row in table.rows if any(results.figure(row.name, peer) for peer in table.peers)
    ]
    if not rows:
        return
    compares = JAVACPP in table.peers
    columns = table.peers + ["Speed-up", "Aim"] * compares
    yield f"## {table.title}\n"
    yield f"| | Unit | {' | '.join(columns)} |"
    yield "|---|---|" + "--:|" * len(columns)
    for row in rows:
        cells = [_cell(figure_of(results, row, peer), row.unit) for peer in table.peers]
        if compares:
            ratio = speed_up(results, row)
            cells += [times(ratio) if ratio else "", f"{row.target:g}×" if row.target else ""]
        yield f"| {row.title} | {row.unit} | {' | '.join(cells)} |"
    yield ""


def _build_misses(results: Results) -> Iterator[str]:
    for row, project in itertools.product(REBUILDS.rows, REBUILDS.peers):
        share, most = results.figure(row.name, project), MOST_OF_COLD_BUILD.get(row.name)
        if share and most and share.mean > most:
            yield f"{project}, {row.title.lower()}: {share.mean:.2f} of the cold build, not {most}"
    ours, before = (results.figure("coldProcessor", each) for each in (PRESET, PRESET_BEFORE))
    if ours and before and ours.mean > MOST_OF_BASELINE * before.mean:
        share_used = ours.mean / before.mean
        yield f"PyTorch: {share_used:.2f} of the baseline's processor time, not {MOST_OF_BASELINE}"
    memory = results.figure("coldMemory", PRESET)
    if memory and memory.mean > MOST_BUILD_BYTES:
        yield f"PyTorch: {memory.mean / 1e9:.1f} GB, not {MOST_BUILD_BYTES / 1e9:g}"


def _misses(results: Results) -> Iterator[str]:
    titles = {row.name: row.title for table in TABLES for row in table.rows}
    for row in (row for table in TABLES for row in table.rows):
        ratio = speed_up(results, row)
        if ratio and row.target and ratio < row.target:
            yield f"{row.title}: {times(ratio)} JavaCPP's speed, not {row.target:g}×"
        ours, swig = results.figure(row.name, SUNDA), figure_of(results, row, SWIG)
        if ours and swig and ours.mean - ours.deviation > swig.mean + swig.deviation:
            yield f"{row.title}: {times(ours.mean / swig.mean)} what SWIG takes"
        ours, theirs = results.figure(row.name, SUNDA_17), figure_of(results, row, JAVACPP_17)
        if ours and theirs and ours.mean > theirs.mean:
            yield f"{row.title}: {times(ours.mean / theirs.mean)} what JavaCPP takes on JDK 17"
    for name, most in MOST_OVER_CPP.items():
        ours = results.figure(name, SUNDA)
        if ours and ours.mean > most:
            yield f"{titles[name]}: {times(ours.mean)}, not {most}×"
    for name in ORDINARY_CALLS:
        ours, floor = results.figure(name, SUNDA), results.figure(name, FLOOR)
        if ours and floor and ours.mean > MOST_OVER_FLOOR * floor.mean:
            yield f"{titles[name]}: {times(ours.mean / floor.mean)} what it takes by hand"
        allocated = results.figure(f"{name} bytes", SUNDA)
        if allocated and allocated.mean >= 1:
            yield f"{titles[name]}: allocates {allocated.mean:.0f} bytes"
    loading, alone = results.figure("firstTensor", SUNDA), results.figure("firstTensor", FLOOR)
    if loading and alone and loading.mean - alone.mean > MOST_LOADING_NANOSECONDS:
        added = (loading.mean - alone.mean) / 1e6
        yield f"The PyTorch preset adds {added:.0f} ms to loading libtorch"
    yield from _build_misses(results)


def report(results: Results) -> str:
    lines = [line for table in TABLES for line in _table(results, table)]
    lines += [
        "## Aims that were missed\n",
        *([f"- {miss}" for miss in _misses(results)] or ["None."]),
    ]
    return "\n".join(lines) + "\n"
