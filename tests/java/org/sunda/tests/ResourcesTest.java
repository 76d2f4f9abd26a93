package org.sunda.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.sunda.tests.FaultPrograms.assertBelow;
import static org.sunda.tests.FaultPrograms.figure;

import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What bounds memory, files and threads, in child JVMs. Some take gigabytes, so one at a time. */
class ResourcesTest {
  private static final Path SOURCES = FaultPrograms.SOURCES.resolve("resources");

  /** The megabytes of live Java heap, and of dropped objects. */
  private static final String LARGE = Command.IS_SLOW_RUN ? "2048 8192" : "128 3072";

  private static final String HEAP = Command.IS_SLOW_RUN ? "-Xmx6g" : "-Xmx512m";

  @TempDir private static Path scratch;
  private static Binding binding;

  @BeforeAll
  static void bind() throws Exception {
    binding = FaultPrograms.build(SOURCES, scratch);
  }

  private static Command java(String words) throws Exception {
    return FaultPrograms.command(binding, scratch, words);
  }

  private static String run(Command command) throws Exception {
    Command.Result result = command.run().succeeded();
    assertEquals("", result.err());
    return result.out();
  }

  private static String run(String words) throws Exception {
    return run(java(words));
  }

  private static Path library(String name) throws Exception {
    Platform.assumeLinux("LD_PRELOAD");
    Platform.TESTED.sharedLibrary(SOURCES, scratch, name).with(name + ".cpp").run().succeeded();
    return scratch.resolve(Platform.TESTED.sharedLibraryFile(name));
  }

  @ParameterizedTest
  @ValueSource(strings = {"4096 1", "1024 8"})
  void droppedObjectsDoNotUseUpTheDescriptors(String limitAndFilesEach) throws Exception {
    assertEquals("all opened\n", run("Archives " + limitAndFilesEach));
  }

  @Test
  void theFirstExceptionNeedsNoDescriptor() throws Exception {
    Platform.assumeLinux("limit on the files that a JVM opens");
    assertEquals("too many open files, too many open files\n", run("Shortage"));
  }

  @Test
  void aGrowingJavaHeapPromptsNoCollection() throws Exception {
    assertEquals("collections 0\n", run("-Xmx3g GrowingHeap"));
  }

  @Test
  void objectsThatGrowLaterStayBounded() throws Exception {
    assertBelow(1200, run("Jobs"), "peak");
  }

  @Test
  void theLimitHoldsWhereTheKernelSaysLess() throws Exception {
    Command limited = java("-Dorg.bytedeco.javacpp.maxPhysicalBytes=600M Images 400");
    String output = run(limited.preloading(library("sandbox")));
    assertTrue(figure(output, "physical") > 0, output);
    assertBelow(700, output, "peak");
  }

  @Test
  void javaUsesAPreloadedAllocatorWhosePoolStaysBounded() throws Exception {
    Path pool = library("pool");
    assertEquals("reused true\npooled true\n", run(java("Blocks").preloading(pool)));
    assertBelow(1200, run(java("Images 4096").preloading(pool)), "peak");
  }

  @Test
  void destructorsThatWaitHoldBackOnlyWhatTheyKeep() throws Exception {
    String output = run("StuckClients");
    assertBelow(1200, output, "peak");
    assertEquals(20, figure(output, "kept"));
  }

  @Test
  void threadsOutlastInterruptsEndWhenIdleAndStartAgain() throws Exception {
    assertEquals("in the pool 0\ncollected\n", run("Interrupts"));
  }

  @Test
  void neitherThreadsNorTheBeanKeepAClassLoader() throws Exception {
    assertEquals("count 1\nunloaded\n", run("-XX:SoftRefLRUPolicyMSPerMB=0 Redeploy"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"platform", "virtual"})
  void manyThreadsThatDropBlocksGetNoError(String threads) throws Exception {
    TestedJvm.assumeHas(threads);
    String limits =
        "-Dorg.bytedeco.javacpp.maxBytes=16M -Djdk.virtualThreadScheduler.parallelism=32";
    assertEquals("no error\n", run(limits + " Crowd " + threads));
  }

  @ParameterizedTest
  @CsvSource({"G1, images", "G1, blocks", "Serial, images"})
  void aLargeHeapGetsNoFullCollection(String collector, String dropped) throws Exception {
    String output = run(HEAP + " -XX:+Use" + collector + "GC LargeHeap " + LARGE + " " + dropped);
    assertEquals(0, figure(output, "full"), output);
    assertTrue(figure(output, "young") > 0, output);
    assertBelow(Command.IS_SLOW_RUN ? 2500 : 1200, output, "unfreed");
  }

  @Test
  void aConcurrentCycleFindsOldObjects() throws Exception {
    String output = run("-Xmx512m -XX:+UseG1GC OldImages");
    assertEquals("found\nfull collections 0\ninterval 0\n", output);
  }

  @Test
  void aGaugeBoundsMemoryThatIsNotResident(@TempDir Path output) throws Exception {
    Path folder = SOURCES.resolve("gauge");
    assertEquals(
        "all made\n"
            + "The gauge device::bytesInUse threw or was negative. Such readings are ignored.\n",
        run(Binding.of(folder, output).program(folder.resolve("Main.java"))));
  }

  @ParameterizedTest
  @CsvSource({
    "bytesInUsed, no member named 'bytesInUsed'",
    "bytesOn, too few arguments",
    "share, a gauge must return an integer",
    "undefined, undefined()"
  })
  void aGaugeThatCannotBeCalledStopsTheBuild(String name, String reason, @TempDir Path folder)
      throws Exception {
    Project project = new Project(folder);
    project.write(
        "api.hpp",
        """
        inline long bytesInUse() { return 0; }
        inline long bytesOn(int device) { return device; }
        inline double share() { return 0.5; }
        long undefined();
        """);
    project.write("sunda.toml", "package = 'demo'\nheaders = 'api.hpp'\ngauge = '" + name + "'\n");
    Command.Result result = Binding.building(folder, folder.resolve("out")).run();
    assertEquals(1, result.status(), result.err());
    assertTrue(result.err().contains("sunda.toml:3: the gauge '" + name + "'"), result.err());
    assertTrue(result.err().contains(reason), result.err());
  }
}
