"""Every sample that has been measured, by row and by peer."""

import json
import statistics
from dataclasses import dataclass
from pathlib import Path

from programs import Samples


@dataclass(frozen=True)
class Figure:
    mean: float
    deviation: float


class Results:
    """A run replaces the figures that it measures, and keeps the others."""

    def __init__(self, file: Path) -> None:
        self._file = file
        self._rows: dict[str, Samples] = json.loads(file.read_text()) if file.exists() else {}
        self._renewed: set[tuple[str, str]] = set()

    def add(self, peer: str, samples: Samples) -> None:
        for row, values in samples.items():
            if (row, peer) not in self._renewed:
                self._renewed.add((row, peer))
                self._rows.setdefault(row, {})[peer] = []
            self._rows[row][peer].extend(values)
        self._file.write_text(json.dumps(self._rows, indent=1))

    def figure(self, row: str, peer: str) -> Figure | None:
        values = self._rows.get(row, {}).get(peer)
        if not values:
            return None
        # JMH's samples take equal times, so this is all the time over all the operations.
        mean = statistics.harmonic_mean(values)
        return Figure(mean, statistics.median(abs(value - mean) for value in values))
