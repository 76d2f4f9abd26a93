"""Measures what a build costs after each kind of change, as a share of the cold build."""

import os
import shutil
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from results import Results
from tools import ROOT, WORK, cpu_seconds, empty_folder, run, say

ADDED_METHOD = "  static int answer() { return 42; }\n"


@dataclass(frozen=True)
class Project:
    """A folder with a sunda.toml, and what to change in it."""

    title: str
    folder: Path
    renamed: str
    header: str
    # The text in that header before which a method is added.
    member: str


def _resident_bytes(process: str) -> int:
    """Of all its descendants. Pages that several share count once for each."""
    total = 0
    # Any of them may end meanwhile.
    with suppress(OSError):
        for children in Path("/proc", process, "task").glob("*/children"):
            for child in children.read_text().split():
                pages = int(Path("/proc", child, "statm").read_text().split()[1])
                total += pages * os.sysconf("SC_PAGE_SIZE") + _resident_bytes(child)
    return total


@contextmanager
def _sampling_memory() -> Iterator[list[int]]:
    samples, done = [0], threading.Event()

    def sample() -> None:
        while not done.wait(0.1):
            samples.append(_resident_bytes("self"))

    threading.Thread(target=sample, daemon=True).start()
    yield samples
    done.set()


def _build(folder: Path, cache: Path, checkout: Path = ROOT) -> float:
    sunda = checkout / "build" / "stage" / "bin" / "sunda"
    command: list[str | Path] = [sunda, "build", folder / "sunda.toml", "-o", folder / "out"]
    return run(*command, variables={"SUNDA_CACHE": cache}).seconds


def measure_cold_build(title: str, folder: Path, results: Results, checkout: Path = ROOT) -> float:
    """Builds a copy of the folder, and returns the seconds."""
    work = empty_folder("rebuilds")
    _clone(folder, work / "first")
    before = cpu_seconds()
    with _sampling_memory() as memory:
        seconds = _build(work / "first", work / "cache", checkout)
    costs = {
        "cold": [seconds * 1e9],
        "coldProcessor": [(cpu_seconds() - before) * 1e9],
        "coldMemory": [float(max(memory))],
    }
    results.add(title, costs)
    return seconds


def _clone(folder: Path, clone: Path) -> None:
    shutil.copytree(folder, clone)
    run("git", "init", clone)


def measure_rebuilds(project: Project, results: Results) -> None:
    say(f"building, changing and building again: {project.title}")
    cold = measure_cold_build(project.title, project.folder, results)
    work = WORK / "rebuilds"
    first = work / "first"

    def measure(row: str, folder: Path) -> None:
        results.add(project.title, {row: [_build(folder, work / "cache") / cold]})

    def add_rule(match: str, name: str) -> None:
        with (first / "sunda.toml").open("a") as settings:
            settings.write(f'\n[[rule]]\nmatch = "{match}"\nrename = "{name}"\n')

    _clone(project.folder, work / "second")
    measure("inAnotherFolder", work / "second")
    add_rule(project.renamed, "renamed")
    measure("afterRenaming", first)
    add_rule("std::pair<short, float>", "Added")
    measure("afterAdding", first)
    header = first / project.header
    start, end = header.read_text().split(project.member, 1)
    header.write_text(start + ADDED_METHOD + project.member + end)
    measure("afterEditing", first)
