"""Measures the way from a header to a jar: cold, beside the peers, and after changes."""

import time
import zipfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

from bindings import bind_with_javacpp, bind_with_swig
from programs import Effort
from rebuilds import Project, measure_cold_build, measure_rebuilds
from results import Results
from rows import JAVACPP, LARGE, PRESET, PRESET_BEFORE, SMALL, SUNDA, SWIG
from tools import ROOT, cpu_seconds, empty_folder, run, say

type Generators = dict[str, Callable[[Path, Path, list[str]], list[Path]]]


def _bind_with_sunda(headers: Path, output: Path, _link: list[str]) -> list[Path]:
    variables = {"SUNDA_CACHE": output / "cache"}
    run(
        "sunda", "build", headers / "api.hpp", "--package", "api", "-o", output, variables=variables
    )
    return [output / "lib" / "api.jar"]


def _native_bytes(binding: Path, output: Path) -> int:
    with zipfile.ZipFile(binding) as archive:
        packed = sum(each.file_size for each in archive.infolist() if each.filename.endswith(".so"))
    return packed or sum(library.stat().st_size for library in output.glob("*.so"))


def _project(name: str, header: str) -> Path:
    folder = empty_folder(name)
    (folder / "api.hpp").write_text(header)
    (folder / "sunda.toml").write_text('format = 1\npackage = "api"\nheaders = ["api.hpp"]\n')
    return folder


def _compare(project: Project, generators: Generators, results: Results) -> None:
    for peer, bind in generators.items():
        say(f"{peer} binds {project.title}")
        output = empty_folder("binding")
        cpu_before, before = cpu_seconds(), time.perf_counter()
        binding = bind(project.folder, output, [])[0]
        name = project.folder.name
        costs = {
            f"{name}Build": [(time.perf_counter() - before) * 1e9],
            f"{name}Processor": [(cpu_seconds() - cpu_before) * 1e9],
            f"{name}Library": [float(_native_bytes(binding, output))],
        }
        results.add(peer, costs)


def measure_builds(effort: Effort, results: Results, baseline: Path | None) -> None:
    readme = (ROOT / "README.md").read_text().partition("```cpp\n")[2].partition("```")[0]
    generated = run(ROOT / "scripts" / "large-header.sh", "4000").output
    small = Project(SMALL, _project("small", readme), "Hold::load", "api.hpp", "  int toll")
    large = Project(LARGE, _project("large", generated), "C7::add7a", "api.hpp", "  int add7a")
    preset = Project(
        PRESET,
        ROOT / "presets" / "pytorch",
        "at::Tensor::ceil_",
        "cpp/streams.hpp",
        "  static std::ostream& log",
    )

    for_small: Generators = {
        SUNDA: _bind_with_sunda,
        JAVACPP: partial(bind_with_javacpp, preset="Readme"),
    }
    for_large: Generators = {
        SUNDA: _bind_with_sunda,
        JAVACPP: bind_with_javacpp,
        SWIG: bind_with_swig,
    }
    for _ in range(effort.rounds):
        _compare(small, effort.chosen(for_small), results)
        _compare(large, effort.chosen(for_large), results)
        for project in effort.chosen({SMALL: small, LARGE: large}).values():
            measure_rebuilds(project, results)
    if effort.chosen({PRESET: preset}):
        measure_rebuilds(preset, results)
        if baseline:
            say(f"building {PRESET_BEFORE}")
            measure_cold_build(PRESET_BEFORE, baseline / "presets" / "pytorch", results, baseline)
