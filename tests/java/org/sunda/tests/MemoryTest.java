package org.sunda.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeFalse;
import static org.sunda.tests.FaultPrograms.assertBelow;
import static org.sunda.tests.FaultPrograms.figure;
import static org.sunda.tests.FaultPrograms.run;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Memory under load, in child JVMs. They run one at a time, as some take a gigabyte. */
class MemoryTest {
  /** Objects of 4 MB: 24 GB of them, or else 6 GB, which is still four times the bound. */
  private static final int DROPPED = Command.IS_SLOW_RUN ? 6144 : 1536;

  /**
   * The megabytes by which a peak may pass a limit, since memory is measured only at times. With no
   * limit, the same programs pass it by 150 MB.
   */
  private static final int OVERSHOOT = Platform.TESTED == Platform.LINUX_ARM64 ? 100 : 50;

  /** The megabytes that QEMU itself adds to a process. */
  private static final int EMULATOR = Platform.TESTED == Platform.LINUX_ARM64 ? 200 : 0;

  private static final int LIMIT = 200 + EMULATOR;

  @ParameterizedTest
  @ValueSource(strings = {"G1", "Z", "Serial"})
  void droppedObjectsStayBounded(String collector) throws Exception {
    assumeFalse(
        collector.equals("Z") && Platform.TESTED.isWindows(), "ZGC does not start under Wine");
    assertBelow(1500, run("-Xmx256m -XX:+Use" + collector + "GC Churn " + DROPPED + " 1"), "peak");
  }

  @Test
  void soDoThoseOfEightThreads() throws Exception {
    // Far from a limit threads are only slowed down, and QEMU takes seconds for each collection.
    String limit = EMULATOR > 0 ? "-Dorg.bytedeco.javacpp.maxPhysicalBytes=1G " : "";
    assertBelow(1500, run(limit + "-Xmx256m Churn 2048 8"), "peak");
  }

  @Test
  void aLimitOnResidentMemoryIsKeptWithoutAnError() throws Exception {
    // With as few modules as a trimmed JDK can have.
    String modules = TestedJvm.USES_JNI ? "jdk.unsupported" : "java.base";
    String options =
        "--limit-modules " + modules + " -Xmx64m -Dorg.bytedeco.javacpp.maxPhysicalBytes=";
    assertBelow(LIMIT + OVERSHOOT, run(options + LIMIT + "M Churn 1000 1"), "peak");
  }

  @Test
  void droppedSmallObjectsDoNotFillTheHeap() throws Exception {
    assertEquals("made 2000000\n", run("-Xmx32m -XX:+ExitOnOutOfMemoryError Swarm"));
  }

  @Test
  void allocationDoesNotWaitForADestructorThatWaitsForIt() throws Exception {
    assertEquals("got the lock\nfinished\n", run("-Xmx64m StuckDestructor"));
  }

  @Test
  void holdingFarMoreThanTheHeapCostsFewCollections() throws Exception {
    assertBelow(8, run("-Xmx64m -XX:+UseG1GC Hoard 400"), "collections");
  }

  @Test
  void passingTheLimitSaysWhatIsAlive() throws Exception {
    String output = run("-Xmx64m -Dorg.bytedeco.javacpp.maxPhysicalBytes=" + LIMIT + "M Hoard 400");
    assertTrue(output.contains("maxPhysicalBytes is " + LIMIT + "M. Close objects sooner"), output);
    assertTrue(output.matches("(?s).*\n  \\d\\d+ \\(\\d+ bytes\\) demo.Slab\n.*"), output);
    assertTrue(figure(output, "held") > 20, output);
  }

  /** The limit is on a group above the process's own, in either version's layout. */
  @ParameterizedTest
  @CsvSource({
    "0::/pod/app, pod/memory.max, pod/app/memory.max, max",
    "4:memory:/app, memory/memory.limit_in_bytes, memory/app/memory.limit_in_bytes,"
        + " 9223372036854771712"
  })
  void theContainersLimitIsTheDefault(
      String group, String limited, String unlimited, String none, @TempDir Path root)
      throws Exception {
    Platform.assumeLinux("control groups");
    write(root.resolve("proc/self/cgroup"), "1:cpu:/\n" + group);
    write(root.resolve("sys/fs/cgroup").resolve(limited), Integer.toString(LIMIT << 20));
    write(root.resolve("sys/fs/cgroup").resolve(unlimited), none);
    String options = "-Xmx64m -Dorg.sunda.internal.root=" + root;
    String output = run(options + " Hoard 400");
    int usable = LIMIT * 95 / 100;
    assertTrue(output.contains("is " + usable + "M, nearly all that the container"), output);
    assertBelow(usable + OVERSHOOT, run(options + " Churn 300 1"), "peak");
  }

  private static void write(Path file, String line) throws Exception {
    Files.createDirectories(file.getParent());
    Files.writeString(file, line + "\n");
  }

  @Test
  void jmxHasTheTotalsAndTheClasses() throws Exception {
    assertEquals(
        """
        count 5
        5 native objects are alive. Sizes leave out what they allocate.
          1 (2048K bytes) org.bytedeco.javacpp.BytePointer
          3 (96 bytes) demo.Slab
          1 in a PointerScope that is still open
        To see where they were made, run with -Dorg.sunda.trackObjects=true.
        """,
        run("Report"));
  }

  @Test
  void onePropertySaysWhereLeakedObjectsWereMade() throws Exception {
    String report =
        FaultPrograms.command("-Dorg.sunda.trackObjects=true Report").run().succeeded().err();
    String slabs = "  3 \\(96 bytes\\) demo.Slab\n +at demo.Slab.<init>.*\n +at Report.leakSlabs";
    assertTrue(report.startsWith("Sunda: 4 native objects are alive"), report);
    assertTrue(report.matches("(?s).*" + slabs + ".*"), report);
    assertTrue(report.contains("BytePointer\n      at Report.leakBytes(Report.java:"), report);
    assertFalse(report.contains("demo.Counted"), report);
  }

  @Test
  void theReportSaysWhatAClosedObjectWaitsFor() throws Exception {
    String report =
        FaultPrograms.command("-Dorg.sunda.trackObjects=true Held").run().succeeded().err();
    assertTrue(report.contains("closed, and held by demo.Ledge"), report);
  }

  @Test
  void subclassesAndCallbacksThatAreHandedOverAndDroppedLeaveNothing() throws Exception {
    String output = run("-Xmx64m -Xms64m -XX:+AlwaysPreTouch Handovers");
    assertBelow(40 + EMULATOR, output, "growth");
    assertBelow(1000, output, "heapGrowthKB");
    assertBelow(1000, output, "peak");
  }

  @Test
  void aResultIsFreedWhenItsCallThrowsADeferredException() throws Exception {
    assertBelow(150 + EMULATOR, run("-Xmx64m DeferredResults"), "resident");
  }
}
