"""The peers, the rows of the tables, and the speed-up over JavaCPP that each row aims for."""

from dataclasses import dataclass

SUNDA = "Sunda"
JAVACPP = "JavaCPP"
JAVACPP_UNLIMITED = "JavaCPP, no limit"
SUNDA_17 = "Sunda on 17"
JAVACPP_17 = "JavaCPP on 17, no limit"
SWIG = "SWIG"
FLOOR = "By hand"
CPP = "C++"
CPP_ON_THEIRS = "C++ on JavaCPP's libtorch"
SMALL = "The README's header"
LARGE = "4,000 methods"
PRESET = "PyTorch"
PRESET_BEFORE = "PyTorch on the baseline"

# What a row's samples, which are nanoseconds, bytes or ratios, are divided by.
UNITS = {"ns": 1, "µs": 1e3, "ms": 1e6, "s": 1e9, "KB": 1024, "MB": 1024**2, "×": 1}


@dataclass(frozen=True)
class Row:
    name: str
    title: str
    target: float | None = None
    unit: str = "ns"
    # For the peers that have no such operation: the row that is their way to do the job.
    otherwise: str | None = None


@dataclass(frozen=True)
class Table:
    title: str
    peers: list[str]
    rows: list[Row]


COLD_ROWS = ["callsTo10000", "callsTo100000", "callsTo1000000"]

CALLS = Table(
    "Calls",
    [SUNDA, JAVACPP, JAVACPP_UNLIMITED, SWIG, FLOOR, CPP, SUNDA_17, JAVACPP_17],
    [
        Row("staticCall", "Static call, inline", 1.15),
        Row("staticCompiled", "Static call, compiled"),
        Row("objectArgument", "Object argument, inline", 2.5),
        Row("objectCompiled", "Object argument, compiled"),
        Row("field", "Field", 6),
        Row("getter", "Getter", 6, otherwise="field"),
        Row("constructAndClose", "Construct and close", 30),
        Row("constructOnTwoThreads", "The same on two threads", 50),
        Row("resultInScope", "Result in a scope", 30),
        Row("resultToCollector", "Result left to the collector", 12),
        Row("destructorClosed", "With a destructor, closed"),
        Row("destructorToCollector", "With a destructor, left to the collector"),
        Row("string", "32-character string", 4),
        Row("callbackPointer", "Callback by function pointer", 3.5),
        Row("callbackVirtual", "Callback by override", 3.5),
        Row("array", "32 KB array", 2),
        Row("arrayCritical", "32 KB array, critical", 50, otherwise="array"),
        Row("arrayCriticalInBoth", "The same, and critical in JavaCPP"),
        Row("vectorSum", "Sum a million by `get(i)`", 10, "ms"),
        Row("vectorView", "Sum a million by `data()`", unit="ms"),
    ],
)

COLD = Table(
    "Starting",
    [SUNDA, JAVACPP, SWIG, FLOOR, SUNDA_17, JAVACPP_17],
    [
        Row("firstCall", "A process that makes one call", 1, "ms"),
        Row(COLD_ROWS[0], "Each call up to the 10,000th"),
        Row(COLD_ROWS[1], "Then up to the 100,000th"),
        Row(COLD_ROWS[2], "Then up to the millionth"),
    ],
)

BUILDS = Table(
    "Building",
    [SUNDA, JAVACPP, SWIG],
    [
        Row("smallBuild", "The README's header to a jar", 1, "s"),
        Row("largeBuild", "4,000 methods to a jar", 8, "s"),
        Row("largeProcessor", "Its processor time", unit="s"),
        Row("largeLibrary", "Its native library", 2, "KB"),
    ],
)

# Its columns are projects, which only Sunda builds.
REBUILDS = Table(
    "Building again",
    [SMALL, LARGE, PRESET, PRESET_BEFORE],
    [
        Row("cold", "From an empty cache", unit="s"),
        Row("coldProcessor", "Its processor time", unit="s"),
        Row("coldMemory", "Its peak memory", unit="MB"),
        Row("inAnotherFolder", "In another clone", unit="×"),
        Row("afterRenaming", "After a rule that renames a method", unit="×"),
        Row("afterAdding", "After a rule that adds a class", unit="×"),
        Row("afterEditing", "After a method is added to a header", unit="×"),
    ],
)

PYTORCH = Table(
    "PyTorch",
    [SUNDA, CPP, JAVACPP, JAVACPP_UNLIMITED, CPP_ON_THEIRS, FLOOR],
    [
        Row("tensorAdd", "Add four elements", 2),
        Row("trainingStep", "Training step", unit="µs"),
        Row("tensorAddInTurns", "The addition over C++'s, in turns", unit="×"),
        Row("trainingStepInTurns", "The step over C++'s, in turns", unit="×"),
        Row("firstTensor", "A process that makes one tensor", unit="ms"),
    ],
)

TABLES = [CALLS, COLD, BUILDS, REBUILDS, PYTORCH]
