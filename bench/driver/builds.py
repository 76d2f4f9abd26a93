"""Measures the way from a large header to a jar, from an empty cache."""

import time
import zipfile
from collections.abc import Callable
from pathlib import Path

from bindings import bind_with_javacpp, bind_with_swig
from programs import Effort
from results import Results
from rows import JAVACPP, SUNDA, SWIG
from tools import ROOT, cpu_seconds, empty_folder, run, say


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


def measure_builds(methods: int, effort: Effort, results: Results) -> None:
    headers = empty_folder("large")
    (headers / "api.hpp").write_text(run(ROOT / "scripts" / "large-header.sh", str(methods)).output)
    generators: dict[str, Callable[[Path, Path, list[str]], list[Path]]] = {
        SUNDA: _bind_with_sunda,
        JAVACPP: bind_with_javacpp,
        SWIG: bind_with_swig,
    }
    for number in range(1, effort.rounds + 1):
        for peer, bind in effort.chosen(generators).items():
            say(f"round {number} of {effort.rounds}: {peer} binds {methods} methods")
            output = empty_folder("large/binding")
            cpu_before, before = cpu_seconds(), time.perf_counter()
            binding = bind(headers, output, [])[0]
            costs = {
                "build": [(time.perf_counter() - before) * 1e9],
                "buildProcessor": [(cpu_seconds() - cpu_before) * 1e9],
                "librarySize": [float(_native_bytes(binding, output))],
            }
            results.add(peer, costs)
