"""Benchmark programs, on JMH and on Google Benchmark. Each run gives nanoseconds by row."""

import json
import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from tools import JMH, PREFIX, WORK, Finished, Word, jar, javac, jdk_home, joined, linking, run

type Samples = dict[str, list[float]]

WARNINGS = ["-Wall", "-Wextra", "-Werror"]
GOOGLE_BENCHMARK: list[Word] = [
    "-isystem",
    PREFIX / "include",
    *linking(PREFIX / "lib", "benchmark"),
]


@dataclass(frozen=True)
class Effort:
    rounds: int
    warm_ups: int
    iterations: int
    milliseconds: int
    rows: str = "."
    peers: str = "."

    def chosen[T](self, by_peer: Mapping[str, T]) -> dict[str, T]:
        return {peer: each for peer, each in by_peer.items() if re.search(self.peers, peer)}


@dataclass(frozen=True)
class JavaProgram:
    class_path: list[Path]
    flags: list[str] = field(default_factory=list)
    variables: Mapping[str, Word] = field(default_factory=dict)
    jdk: str = "25"

    @staticmethod
    def compile(
        folder: Path, binding: list[Path], sources: Iterable[Path], release: str = "25"
    ) -> "JavaProgram":
        jmh, classes = [jar(name) for name in JMH], folder / "benchmarks"
        # Its annotation processor claims no annotations, which is a warning.
        warnings = ["-Xlint:all,-processing,-path,-serial,-try", "-Werror"]
        javac(classes, binding + jmh, sources, "--release", release, "-proc:full", *warnings)
        return JavaProgram([classes, *binding], [f"-Djava.library.path={folder}"])

    def start(self, main: str, *arguments: Word, more: Iterable[Path] = ()) -> Finished:
        flags = ["--enable-native-access=ALL-UNNAMED", *self.flags]
        flags += ["--class-path", joined([*self.class_path, *more])]
        return run(
            jdk_home(self.jdk) / "bin" / "java", *flags, main, *arguments, variables=self.variables
        )

    def measure(self, effort: Effort) -> Samples:
        """Beside each row, `ROW bytes` is what one operation allocates on the Java heap."""
        jmh, results = [jar(name) for name in JMH], WORK / "jmh.json"
        listed = self.start("org.openjdk.jmh.Main", "-l", effort.rows, more=jmh).output
        if "bench." not in listed:
            return {}
        time = f"{effort.milliseconds}ms"
        options: list[Word] = ["-bm", "avgt", "-tu", "ns", "-prof", "gc", "-foe", "true"]
        options += ["-f", "1", "-wi", str(effort.warm_ups), "-i", str(effort.iterations)]
        options += ["-w", time, "-r", time, "-rf", "json", "-rff", results]
        options += ["-jvmArgsAppend", "-Xms1g -Xmx1g -XX:+AlwaysPreTouch"]
        self.start("org.openjdk.jmh.Main", effort.rows, *options, more=jmh)
        samples: Samples = {}
        for result in json.loads(results.read_text()):
            row = result["benchmark"].rpartition(".")[2]
            samples[row] = result["primaryMetric"]["rawData"][0]
            samples[f"{row} bytes"] = result["secondaryMetrics"]["gc.alloc.rate.norm"]["rawData"][0]
        return samples


@dataclass(frozen=True)
class CppProgram:
    executable: Path
    variables: Mapping[str, Word] = field(default_factory=dict)

    def measure(self, effort: Effort) -> Samples:
        output = run(
            self.executable,
            f"--benchmark_filter={effort.rows}",
            f"--benchmark_min_time={effort.milliseconds / 1000}s",
            f"--benchmark_repetitions={effort.iterations}",
            "--benchmark_format=json",
            variables=self.variables,
        ).output
        samples: Samples = defaultdict(list)
        for result in json.loads(output)["benchmarks"] if output else []:
            if result["run_type"] == "iteration":
                row, count = result["name"].split("/")
                samples[row].append(result["real_time"] / int(count))
        return samples
