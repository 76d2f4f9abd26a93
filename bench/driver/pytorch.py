"""Measures the PyTorch preset beside JavaCPP's, and each beside C++ on its own libtorch."""

import os
from dataclasses import replace
from pathlib import Path

from bindings import PEERS
from calls import NO_LIMIT, measure_hot
from programs import GOOGLE_BENCHMARK, WARNINGS, CppProgram, Effort, JavaProgram
from results import Results
from rows import CPP, CPP_ON_THEIRS, FLOOR, JAVACPP, JAVACPP_UNLIMITED, SUNDA
from tools import (
    JAVACPP_VERSION,
    ROOT,
    SOURCES,
    Word,
    compile_cpp,
    empty_folder,
    joined,
    linking,
    published,
    say,
)

PROGRAMS = SOURCES / "pytorch"
# The two builds have different BLAS libraries, each with threads of its own.
ONE_THREAD: dict[str, Word] = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}


def _compile_java(folder: Path, binding: list[Path]) -> JavaProgram:
    sources = [*PROGRAMS.glob("*.java"), PEERS / "common" / "Inputs.java"]
    return replace(JavaProgram.compile(folder, binding, sources), variables=ONE_THREAD)


def _compile_cpp(folder: Path, torch: Path) -> None:
    includes = [torch / "include", torch / "include/torch/csrc/api/include"]
    compile_cpp(
        folder / "libtensors.so",
        "-shared",
        *WARNINGS,
        "-DNDEBUG",
        *(f"-isystem{each}" for each in includes),
        PROGRAMS / "tensors.cpp",
        *linking(torch / "lib", "torch_cpu", "c10"),
        # So that LD_LIBRARY_PATH can put the other libtorch first.
        "-Wl,--enable-new-dtags",
    )
    link = [*linking(folder, "tensors"), *GOOGLE_BENCHMARK]
    compile_cpp(folder / "tensors", *WARNINGS, PROGRAMS / "main.cpp", *link)


def _measure_in_turns(sunda: JavaProgram, library: Path, effort: Effort, results: Results) -> None:
    say("Sunda and C++ take turns")
    for _ in range(effort.rounds):
        for line in sunda.start("bench.Turns", library).output.splitlines():
            row, ratio = line.split()
            results.add(SUNDA, {row: [float(ratio)]})


def measure_pytorch(effort: Effort, results: Results) -> None:
    say("building the PyTorch programs")
    torch = Path(os.environ["TORCH_ROOT"])
    ours, theirs = empty_folder("pytorch-sunda"), empty_folder("pytorch-javacpp")
    sunda = _compile_java(ours, sorted((ROOT / "build/pytorch/lib").glob("*.jar")))
    jars = published("pytorch", f"2.10.0-{JAVACPP_VERSION}")
    jars += published("openblas", f"0.3.31-{JAVACPP_VERSION}") + published(
        "javacpp", JAVACPP_VERSION
    )
    unpacked = theirs / "cache"
    javacpp = replace(
        _compile_java(theirs, jars), flags=[f"-Dorg.bytedeco.javacpp.cachedir={unpacked}"]
    )
    _compile_cpp(ours, torch)

    for program in (sunda, javacpp):
        program.start("bench.FirstTensor")  # Unpacks its native libraries.
    their_folders = sorted({library.parent for library in unpacked.rglob("*.so")})
    peers: dict[str, JavaProgram | CppProgram] = {
        SUNDA: sunda,
        CPP: CppProgram(ours / "tensors", ONE_THREAD),
        JAVACPP: javacpp,
        JAVACPP_UNLIMITED: replace(javacpp, flags=[*javacpp.flags, NO_LIMIT]),
        CPP_ON_THEIRS: CppProgram(
            ours / "tensors", ONE_THREAD | {"LD_LIBRARY_PATH": joined(their_folders)}
        ),
    }
    # A training step is so long that the JIT needs seconds to see enough of them.
    measure_hot(effort.chosen(peers), replace(effort, warm_ups=2 * effort.warm_ups), results)
    _measure_in_turns(sunda, ours / "libtensors.so", effort, results)

    say("starting processes")
    for _ in range(effort.rounds * effort.iterations):
        starts = {
            SUNDA: sunda.start("bench.FirstTensor"),
            JAVACPP: javacpp.start("bench.FirstTensor"),
            FLOOR: sunda.start("bench.OnlyLibtorch", torch / "lib" / "libtorch.so"),
        }
        for peer, start in starts.items():
            results.add(peer, {"firstTensor": [start.seconds * 1e9]})
