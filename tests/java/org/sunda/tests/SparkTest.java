package org.sunda.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.Reader;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Objects;
import java.util.Properties;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * A bundle of yaml-cpp on a Spark cluster. An application is slow to start, so one driver,
 * tests/spark/Observations.java, runs the jobs for all of these tests.
 */
@EnabledIfSystemProperty(named = "slow", matches = "true")
class SparkTest {
  private static final Path EXAMPLE = SparkCluster.EXAMPLES.resolve("dues");
  private static final Path LIBRARIES =
      Path.of(System.getenv().getOrDefault("SUNDA_LIBRARIES", ""));
  private static final String DUES =
      LongStream.range(0, 1000).map(i -> 12 * i + 9 * (i % 7)).boxed().toList().toString();

  private static final Properties SEEN = new Properties();
  private static final List<List<String>> LISTENERS = new ArrayList<>();

  @TempDir private static Path folder;
  private static SparkCluster cluster;
  private static Binding binding;
  private static Path application;

  @BeforeAll
  static void runTheJobs() throws Exception {
    cluster = new SparkCluster(folder.resolve("spark"));
    cluster.start();
    binding = new Binding(folder.resolve("out"));
    Command.sunda(EXAMPLE)
        .with("build", "tariff.hpp", "--source", "tariff.cpp", "--package", "com.example.tariff")
        .with("-l", "yaml-cpp", "--bundle", "-o", binding.output())
        .with("-I", LIBRARIES.resolve("include"), "-L", LIBRARIES.resolve("lib"))
        .run()
        .succeeded();
    Path observations = SparkCluster.SOURCES.resolve("Observations.java");
    application = cluster.compile(List.of(EXAMPLE.resolve("Dues.java"), observations), binding);

    SparkCluster.Node driver = cluster.submit(application, binding, "Observations", folder);
    driver.await(() -> Files.exists(folder.resolve("stalled")));
    for (ProcessHandle process : cluster.processes()) {
      LISTENERS.add(Listeners.of(process));
    }
    long stalled = Long.parseLong(Files.readString(folder.resolve("stalled")));
    cluster.executors().stream()
        .filter(executor -> executor.pid() == stalled)
        .findAny()
        .orElseThrow()
        .destroyForcibly();
    driver.output();
    try (Reader text = Files.newBufferedReader(folder.resolve("seen"))) {
      SEEN.load(text);
    }
  }

  @AfterAll
  static void stop() {
    cluster.close();
  }

  private static String seen(String name) {
    return Objects.requireNonNull(SEEN.getProperty(name), name);
  }

  private static void assertHas(String phrase, String text) {
    assertTrue(text.contains(phrase), text);
  }

  @Test
  void fiveProcessesListenOnlyOnLoopback() {
    assertEquals(5, LISTENERS.size());
    for (List<String> addresses : LISTENERS) {
      assertFalse(addresses.isEmpty());
      addresses.forEach(address -> assertTrue(address.matches(Listeners.LOOPBACK), address));
    }
  }

  @Test
  void theMasterAndTheWorkerServeNoPage() throws Exception {
    List<URI> pages = cluster.pages();
    assertEquals(2, pages.size());
    for (URI page : pages) {
      HttpURLConnection request = (HttpURLConnection) page.toURL().openConnection(Proxy.NO_PROXY);
      assertEquals(HttpURLConnection.HTTP_FORBIDDEN, request.getResponseCode());
    }
  }

  @Test
  void theExamplePrintsItsTotal() throws Exception {
    Path manifests =
        Files.write(folder.resolve("manifests"), Collections.nCopies(100, "{nutmeg: 3, clove: 2}"));
    assertEquals(
        "The harbour is owed 5400\n",
        cluster.submit(application, binding, "Dues", "{nutmeg: 12, clove: 9}", manifests).output());
  }

  @Test
  void getsWhatOneProcessGets() {
    assertEquals(DUES, seen("in one process"));
    assertEquals(DUES, seen("on the cluster"));
  }

  @Test
  void theExecutorsShareOneCopyOfTheLibraries() throws Exception {
    Path cache = cluster.workerFolder().resolve("sunda/native").toRealPath();
    List<Path> copies;
    try (Stream<Path> files = Files.walk(cache)) {
      copies =
          files
              .filter(file -> Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS))
              .filter(file -> file.getFileName().toString().startsWith("libyaml-cpp"))
              .toList();
    }
    assertEquals(1, copies.size(), copies::toString);
    for (String executor : List.of("maps0", "maps1")) {
      LoadedLibraries loaded = LoadedLibraries.from(folder.resolve(executor));
      // A file that the other executor had replaced would have "(deleted)" after its name.
      assertTrue(loaded.files().containsAll(copies), loaded::toString);
      loaded.assertFrom(cache, "libyaml-cpp");
      loaded.assertNoneFrom(LIBRARIES);
      loaded.assertNoneFrom(Command.ROOT);
    }
  }

  /** An executor's resident memory after each of its tasks. The two share 300. */
  private static LongSummaryStatistics megabytes(String run, int executor) {
    LongSummaryStatistics megabytes =
        Stream.of(seen("megabytes " + run + executor).split(" "))
            .mapToLong(Long::parseLong)
            .summaryStatistics();
    assertTrue(megabytes.getCount() > 75, megabytes::toString);
    return megabytes;
  }

  /** Each task makes 18 MB, so a leak would be well over a gigabyte. */
  @ParameterizedTest
  @ValueSource(ints = {0, 1})
  void memoryIsFlatOverManyTasks(int executor) {
    LongSummaryStatistics closed = megabytes("closed", executor);
    assertTrue(closed.getMax() - closed.getMin() < 50, closed::toString);
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1})
  void memoryIsBoundedIfTasksCloseNothing(int executor) {
    LongSummaryStatistics dropped = megabytes("dropped", executor);
    long growth = dropped.getMax() - dropped.getMin();
    // The lower bound shows that the tasks take enough memory for a leak to be seen.
    assertTrue(growth > 100 && growth < 1200, dropped::toString);
  }

  @Test
  void anExceptionFailsOnlyItsTask() {
    assertEquals("[1, 0, 0, 0]", seen("attempts after an exception"));
    assertEquals(DUES, seen("dues after an exception"));
    assertTrue(seen("executors").matches("\\[\\d+, \\d+]"), seen("executors"));
    assertEquals(seen("executors"), seen("executors at the end"));
  }

  @Test
  void anExceptionReachesTheDriverWithAllButItsObject() {
    assertHas("cannot price {nutmeg: [", seen("job's failure"));
    assertHas("cannot price {nutmeg: [", seen("received"));
    assertEquals(seen("local"), seen("received"));
    assertHas(
        "end of sequence flow not found, YAML::ParserException, true", seen("received cause"));
    assertEquals(seen("local cause"), seen("received cause"));
    assertEquals("com.example.tariff.BadManifest", seen("local object"));
    assertEquals("null", seen("received object"));
  }

  @Test
  void aKilledExecutorsWorkIsRedone() {
    assertEquals("[1, 0, 0, 0]", seen("attempts after a kill"));
    assertEquals(DUES, seen("dues after a kill"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"captured", "broadcast", "returned"})
  void sendingANativeObjectSaysWhatToDo(String how) {
    assertHas("com.example.tariff.Tariff", seen(how));
    assertHas("make the object where it is used", seen(how));
  }

  @Test
  void sparkStillTracesWhatCapturedIt() {
    assertHas("name: capturedArgs", seen("captured"));
  }
}
