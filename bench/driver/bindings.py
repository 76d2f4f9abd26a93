"""Binds an api.hpp with each generator, as its users would. Each returns the class path."""

import os
from pathlib import Path

from tools import JAVACPP_VERSION, PREFIX, SOURCES, Word, compile_cpp, javac, published, run

PEERS = SOURCES / "peers"


def bind_with_javacpp(
    headers: Path, output: Path, link: list[str], preset: str = "Preset"
) -> list[Path]:
    runtime = published("javacpp", JAVACPP_VERSION)
    classes, sources = output / "classes", output / "sources"
    builder: list[Word] = ["java", "-jar", runtime[0], "-cp", classes]
    builder.append(f"-Dplatform.includepath={headers}")
    javac(classes, runtime, [PEERS / "javacpp" / f"{preset}.java"], "--release", "17")
    run(*builder, "-d", sources, f"presets.{preset}")
    javac(classes, [*runtime, classes], sources.rglob("*.java"), "--release", "17")
    run(*builder, *(word for flag in link for word in ("-Xcompiler", flag)), "api.**", "presets.**")
    return [_archive(classes), *runtime]


def bind_with_swig(headers: Path, output: Path, link: list[str]) -> list[Path]:
    classes, sources, wrapper = output / "classes", output / "sources", output / "wrapper.cpp"
    sources.mkdir()
    swig: list[Word] = [PREFIX / "bin" / "swig", "-c++", "-java", "-package", "api"]
    run(*swig, f"-I{headers}", "-outdir", sources, "-o", wrapper, PEERS / "swig" / "api.i")
    jni = Path(os.environ["JAVA_HOME"]) / "include"
    includes = [f"-I{folder}" for folder in (headers, jni, jni / "linux")]
    compile_cpp(output / "libswig.so", "-shared", "-s", *includes, wrapper, *link)
    javac(classes, [], sources.glob("*.java"))
    return [_archive(classes)]


def _archive(classes: Path) -> Path:
    archive = classes.with_name("api.jar")
    run("jar", "--create", "--file", archive, "-C", classes, ".")
    return archive
