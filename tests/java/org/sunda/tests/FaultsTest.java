package org.sunda.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.sunda.tests.FaultPrograms.figure;
import static org.sunda.tests.FaultPrograms.run;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Races, overflows, exits and bad arguments, each in a child JVM that must not crash or hang. */
@Execution(ExecutionMode.CONCURRENT)
class FaultsTest {
  @Test
  void racingThreadsFreeEachObjectOnce() throws Exception {
    assertEquals("made 150000, released by one thread each 25000\n", run("Races"));
  }

  /** {@code -Dsunda.seed} is the first seed, and {@code -Dsunda.seeds} how many. */
  @Test
  void randomLifetimesTouchNothingFreedAndLeakNothing(@TempDir Path output) throws Exception {
    Binding sanitized = Sanitizer.build(FaultPrograms.SOURCES, output);
    Command.Result result =
        Sanitizer.sanitized(FaultPrograms.java(sanitized))
            .with("RandomLifetimes", Long.getLong("sunda.seed", 1), Long.getLong("sunda.seeds", 30))
            .run()
            .succeeded();
    assertFalse(result.err().contains(Sanitizer.STALE_WRITE), result.err());
    String reads = result.out();
    assertTrue(figure(reads, "live") > 1000 && figure(reads, "dead") > 1000, reads);
  }

  @Test
  void eachVirtualThreadGetsItsOwnResults() throws Exception {
    TestedJvm.assumeHas("virtual");
    assertEquals(
        "done 100000\n", run("-Xmx1g -Djdk.virtualThreadScheduler.parallelism=4 VirtualThreads"));
  }

  @Test
  void runningOutOfStackIsAnError() throws Exception {
    assertEquals("survived\n", run("Recursion"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"return", "exit"})
  void theJvmExitsWhileCppCallsBack(String way) throws Exception {
    Command.Result result = FaultPrograms.command("Exit " + way).run().succeeded();
    assertEquals("before exit: 140008062\nin a hook: 11\nafter exit: 0 0 0\n", result.out());
    assertEquals(
        "Sunda: a callback did not run, and gave C++ zero: the JVM has shut down. Stop what calls"
            + " it in a shutdown hook.\n",
        result.err());
  }

  @Test
  void aSubclassLivesWhileCppHasSharesOfItsOwn() throws Exception {
    assertEquals("10\n10\n10\n15\n0\n", run("OwnShares"));
  }

  @Test
  void badArgumentsThrowAndAreNamed() throws Exception {
    String closed = "was closed, by close(), deallocate() or the end of its PointerScope";
    assertEquals(
        """
        NullPointerException: subject is null
        NullPointerException: text is null
        NullPointerException: subject (demo.Part) CLOSED
        NullPointerException: subject (demo.Part) was moved into C++
        NullPointerException: this (demo.Part) CLOSED
        NullPointerException: subject (demo.Part) REPLACED
        NullPointerException: subject (demo.Part) REPLACED
        NullPointerException: four is null
        IndexOutOfBoundsException: four has 3 elements, but C++ needs 4
        IndexOutOfBoundsException: four has 2 elements, but C++ needs 4
        IndexOutOfBoundsException: four has 1 elements, but C++ needs 4
        IndexOutOfBoundsException: i is 4, but the length is 4
        IndexOutOfBoundsException: i is negative: -1
        IndexOutOfBoundsException: Index 0 out of bounds for length 0
        IndexOutOfBoundsException: Index -1 out of bounds for length 0
        IndexOutOfBoundsException: Element 2 is outside this (IntPointer), which has 2 elements
        IllegalArgumentException: The size is negative: -1
        IllegalArgumentException: The size is too large: 9223372036854775807 elements do not fit \
        in this machine's memory
        IllegalArgumentException: size is negative: -1
        OutOfMemoryError: size is too large: 9223372036854775807
        OutOfMemoryError: size is too large: 1125899906842624
        IllegalArgumentException: size is negative: -1
        OutOfMemoryError: size is too large for a new IntPointer: 9223372036854775807
        """
            .replace("CLOSED", closed)
            .replace("REPLACED", "points at a value that has been reset or replaced. Get it again"),
        run("BadArguments"));
  }
}
