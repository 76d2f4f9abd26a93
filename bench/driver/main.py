"""What ./dev bench runs."""

import argparse
from dataclasses import replace
from pathlib import Path

from builds import measure_builds
from calls import build_peers, measure_cold, measure_hot
from chart import draw
from programs import Effort
from pytorch import measure_pytorch
from report import report
from results import Results
from tools import WORK, say

PARTS = ["calls", "start", "build", "pytorch"]
FULL = Effort(rounds=3, warm_ups=5, iterations=6, milliseconds=400)
QUICK = Effort(rounds=1, warm_ups=3, iterations=3, milliseconds=300)


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="./dev bench", description="Measures Sunda and its peers."
    )
    parser.add_argument("parts", nargs="*", choices=PARTS, help="what to measure; all by default")
    parser.add_argument("--rows", default=".", metavar="REGEX", help="only these benchmark methods")
    parser.add_argument("--peers", default=".", metavar="REGEX", help="only these columns")
    parser.add_argument("--quick", action="store_true", help="one short round, in place of three")
    parser.add_argument(
        "--baseline",
        type=Path,
        metavar="CHECKOUT",
        help="a built checkout whose PyTorch build to compare",
    )
    options = parser.parse_args()
    parts = options.parts or PARTS
    effort = replace(QUICK if options.quick else FULL, rows=options.rows, peers=options.peers)

    WORK.mkdir(parents=True, exist_ok=True)
    results = Results(WORK / "samples.json")
    peers = effort.chosen(build_peers()) if {"calls", "start"} & set(parts) else {}
    if "calls" in parts:
        measure_hot(peers, effort, results)
    if "start" in parts:
        measure_cold(peers, effort, results)
    if "build" in parts:
        measure_builds(effort, results, options.baseline and options.baseline.resolve())
    if "pytorch" in parts:
        measure_pytorch(effort, results)

    text = report(results)
    (WORK / "tables.md").write_text(text)
    draw(results, WORK / "performance.svg")
    print(text)
    say(f"the tables, the chart and every sample are in {WORK}")


if __name__ == "__main__":
    main()
