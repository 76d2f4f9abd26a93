"""Runs the programs that the benchmarks are built and measured with."""

import os
import resource
import shutil
import subprocess
import sys
import time
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

SOURCES = Path(__file__).resolve().parents[1]
ROOT = SOURCES.parent
WORK = ROOT / "build" / "bench"
# The environment that this Python is in, which also has SWIG and Google Benchmark.
PREFIX = Path(sys.prefix)

JAVACPP_VERSION = "1.5.13"
JMH = [
    "org.openjdk.jmh:jmh-core:1.37",
    "org.openjdk.jmh:jmh-generator-annprocess:1.37",
    "net.sf.jopt-simple:jopt-simple:5.0.4",
    "org.apache.commons:commons-math3:3.6.1",
]

type Word = str | Path


@dataclass(frozen=True)
class Finished:
    output: str
    seconds: float


def say(message: str) -> None:
    print(f"bench: {message}", file=sys.stderr, flush=True)


def cpu_seconds() -> float:
    """What all finished commands have used."""
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def run(*command: Word, variables: Mapping[str, Word] | None = None) -> Finished:
    """Runs a command quietly. If it fails, the benchmarks end with what it said."""
    environment = os.environ | {name: str(value) for name, value in (variables or {}).items()}
    before = time.perf_counter()
    process = subprocess.run(command, env=environment, cwd=WORK, capture_output=True, text=True)
    seconds = time.perf_counter() - before
    if process.returncode != 0:
        words = " ".join(map(str, command))
        sys.exit(f"bench: this failed: {words}\n{process.stdout}{process.stderr}")
    return Finished(process.stdout, seconds)


def empty_folder(name: str) -> Path:
    folder = WORK / name
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    return folder


def jar(coordinates: str) -> Path:
    """Fetches `group:artifact:version[:jar:classifier]` from Maven's repository."""
    folder = WORK / "jars" / coordinates.replace(":", "_")
    if not any(folder.glob("*.jar")):
        goal = "org.apache.maven.plugins:maven-dependency-plugin:3.8.1:copy"
        run("mvn", "--batch-mode", goal, f"-Dartifact={coordinates}", f"-DoutputDirectory={folder}")
    return next(folder.glob("*.jar"))


def published(artifact: str, version: str) -> list[Path]:
    """One of JavaCPP's artifacts, with its native libraries."""
    coordinates = f"org.bytedeco:{artifact}:{version}"
    return [jar(coordinates), jar(f"{coordinates}:jar:linux-x86_64")]


def jdk_home(release: str) -> Path:
    """`./dev bench` names the older one."""
    return Path(os.environ["JAVA_HOME" if release == "25" else f"JDK_{release}_HOME"])


def joined(paths: Iterable[Word]) -> str:
    return os.pathsep.join(map(str, paths))


def javac(output: Path, class_path: Iterable[Word], sources: Iterable[Path], *flags: str) -> None:
    run("javac", "-d", output, "--class-path", joined(class_path), *flags, *sources)


def compile_cpp(output: Path, *arguments: Word) -> None:
    # The linker would look for what libraries need in a C library older than the one that runs.
    run(
        "g++", "-std=c++20", "-O2", "-fPIC", "-Wl,--allow-shlib-undefined", "-o", output, *arguments
    )


def linking(folder: Path, *libraries: str) -> list[str]:
    return [f"-L{folder}", f"-Wl,-rpath,{folder}", *(f"-l{name}" for name in libraries)]
