"""Binds bench/library with every peer, and measures calls, hot and cold."""

from dataclasses import replace

from bindings import PEERS, bind_with_javacpp, bind_with_swig
from programs import GOOGLE_BENCHMARK, WARNINGS, CppProgram, Effort, JavaProgram
from results import Results
from rows import (
    COLD_ROWS,
    CPP,
    FLOOR,
    JAVACPP,
    JAVACPP_17,
    JAVACPP_UNLIMITED,
    SUNDA,
    SUNDA_17,
    SWIG,
)
from tools import SOURCES, compile_cpp, empty_folder, linking, run, say

HEADERS = SOURCES / "library"
NO_LIMIT = "-Dorg.bytedeco.javacpp.maxPhysicalBytes=0"


def build_peers() -> dict[str, JavaProgram | CppProgram]:
    say("building the library, and each peer's binding of it")
    library = empty_folder("library")
    compile_cpp(library / "libapi.so", "-shared", *WARNINGS, HEADERS / "api.cpp")
    link = linking(library, "api")
    sunda, javacpp, swig, floor = map(empty_folder, ["sunda", "javacpp", "swig", "floor"])

    settings = PEERS / "sunda" / "sunda.toml"
    run("sunda", "build", settings, "-o", sunda, variables={"BENCH_LIBRARY": library})
    by_hand = [*WARNINGS, f"-I{HEADERS}"]
    compile_cpp(floor / "libfloor.so", "-shared", *by_hand, PEERS / "floor" / "floor.cpp", *link)
    compile_cpp(library / "calls", *by_hand, PEERS / "cpp" / "calls.cpp", *link, *GOOGLE_BENCHMARK)

    bindings = {
        SUNDA: (sunda, sorted((sunda / "lib").glob("*.jar")), ["pointers", "sunda"]),
        JAVACPP: (javacpp, bind_with_javacpp(HEADERS, javacpp, link), ["pointers"]),
        SWIG: (swig, bind_with_swig(HEADERS, swig, link), ["swig"]),
        FLOOR: (floor, [], ["floor"]),
    }
    java = {
        peer: JavaProgram.compile(
            folder,
            jars,
            [file for part in ["common", *parts] for file in (PEERS / part).glob("*.java")],
            release="17" if "pointers" in parts else "25",
        )
        for peer, (folder, jars, parts) in bindings.items()
    }
    unlimited = replace(java[JAVACPP], flags=[NO_LIMIT])
    on_17 = {SUNDA_17: replace(java[SUNDA], jdk="17"), JAVACPP_17: replace(unlimited, jdk="17")}
    return {**java, **on_17, JAVACPP_UNLIMITED: unlimited, CPP: CppProgram(library / "calls")}


def measure_hot(
    peers: dict[str, JavaProgram | CppProgram], effort: Effort, results: Results
) -> None:
    # In rounds, so that a slow spell of the machine is shared out.
    for number in range(1, effort.rounds + 1):
        for peer, program in peers.items():
            say(f"round {number} of {effort.rounds}: {peer}")
            results.add(peer, program.measure(effort))


def measure_cold(
    peers: dict[str, JavaProgram | CppProgram], effort: Effort, results: Results
) -> None:
    say("starting processes")
    java = {peer: each for peer, each in peers.items() if isinstance(each, JavaProgram)}
    for program in java.values():
        program.start("bench.Start")  # Unpacks its native libraries.
    for _ in range(effort.rounds * effort.iterations):
        for peer, program in java.items():
            results.add(peer, {"firstCall": [program.start("bench.Start").seconds * 1e9]})
            costs = program.start("bench.Start", "more").output.split()
            results.add(
                peer, {row: [float(cost)] for row, cost in zip(COLD_ROWS, costs, strict=True)}
            )
