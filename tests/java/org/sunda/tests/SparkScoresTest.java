package org.sunda.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/** examples/spark/scores gives Python's answers, from the PyTorch preset that ./dev has built. */
@EnabledIfSystemProperty(named = "slow", matches = "true")
class SparkScoresTest {
  private static final Preset PYTORCH = new Preset("pytorch");
  private static final Path REFERENCE = PYTORCH.tests().resolve("reference");
  private static final Pattern SCORED =
      Pattern.compile("\\{\"id\":(\\d+),\"label\":(\\d+),\"probability\":(.*)}");

  // serving.py made 16 requests, of two rows with six features. The input repeats them.
  private static final int REQUESTS = 16;
  private static final int FEATURES = 6;
  private static final int FILES = 12;
  private static final int ROWS_PER_FILE = 600;

  @Test
  void scoresADataFrameWithOneModelForEachExecutor(@TempDir Path folder) throws Exception {
    Path input = writeInput(folder.resolve("input"));
    Path output = folder.resolve("output");
    try (SparkCluster cluster = new SparkCluster(folder.resolve("spark"))) {
      cluster.start();
      List<Path> sources = Javac.sourcesUnder(SparkCluster.EXAMPLES.resolve("scores"));
      Path application = cluster.compile(sources, PYTORCH.binding());
      Path model = REFERENCE.resolve("classifier.pt");
      cluster.submit(application, PYTORCH.binding(), "Scores", model, input, output).output();

      List<String> logs = cluster.executorLogs();
      assertEquals(List.of(1L, 1L), counts(logs, "Loaded the model"), logs::toString);
      assertEquals(FILES, counts(logs, "Finished task").stream().mapToLong(n -> n).sum());
    }
    assertHasPythonsAnswers(output);
  }

  private static List<Long> counts(List<String> logs, String phrase) {
    return logs.stream()
        .map(log -> log.lines().filter(line -> line.contains(phrase)).count())
        .toList();
  }

  private static int requestOf(int id) {
    return id / 2 % REQUESTS;
  }

  /** The features are those of {@code wave} in common.py. */
  private static String row(int id) {
    float[] features = new float[FEATURES];
    for (int column = 0; column < FEATURES; column++) {
      int i = id % 2 * FEATURES + column;
      features[column] = (float) Math.sin(requestOf(id) + i + 0.7 * i * i);
    }
    return "{\"id\": " + id + ", \"features\": " + Arrays.toString(features) + "}";
  }

  private static Path writeInput(Path folder) throws IOException {
    Files.createDirectory(folder);
    for (int file = 0; file < FILES; file++) {
      IntStream ids = IntStream.range(file * ROWS_PER_FILE, (file + 1) * ROWS_PER_FILE);
      Files.write(folder.resolve(file + ".json"), ids.mapToObj(SparkScoresTest::row).toList());
    }
    return folder;
  }

  private static void assertHasPythonsAnswers(Path output) throws IOException {
    // Each line has a name, a shape, and the best two of each row.
    Map<String, String[]> python =
        Files.readAllLines(REFERENCE.resolve("serving.values")).stream()
            .map(line -> line.split(" "))
            .collect(Collectors.toMap(words -> words[0], words -> words));
    List<Integer> ids = new ArrayList<>();
    for (String line : linesIn(output)) {
      Matcher row = SCORED.matcher(line);
      assertTrue(row.matches(), line);
      int id = Integer.parseInt(row.group(1));
      int best = 2 + id % 2 * 2;
      assertEquals(python.get("classes" + requestOf(id))[best], row.group(2), line);
      double probability = Double.parseDouble(python.get("scores" + requestOf(id))[best]);
      assertEquals(probability, Double.parseDouble(row.group(3)), 2e-4, line);
      ids.add(id);
    }
    assertEquals(
        IntStream.range(0, FILES * ROWS_PER_FILE).boxed().toList(), ids.stream().sorted().toList());
  }

  private static List<String> linesIn(Path output) throws IOException {
    List<String> lines = new ArrayList<>();
    try (Stream<Path> files = Files.list(output)) {
      for (Path part : files.filter(file -> file.toString().endsWith(".json")).toList()) {
        lines.addAll(Files.readAllLines(part));
      }
    }
    return lines;
  }
}
