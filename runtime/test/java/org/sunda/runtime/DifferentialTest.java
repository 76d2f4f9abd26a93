package org.sunda.runtime;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs the same seeded operations on JavaCPP's jar and on ours, and compares what they print. */
class DifferentialTest {
  private static final String SEED = System.getProperty("sunda.seed", "1");

  @ParameterizedTest
  @ValueSource(classes = {PointerWorkout.class, OwnershipWorkout.class, IndexerWorkout.class})
  void printsTheSameAsJavaCpp(Class<?> workout, @TempDir Path cache) throws Exception {
    List<String> options =
        List.of(
            "-Xmx256m",
            "-Dorg.bytedeco.javacpp.cachedir=" + cache,
            "--sun-misc-unsafe-memory-access=allow");
    List<String> theirs =
        Jvm.start(List.of(Jvm.PEER, Jvm.PEER_NATIVES), options, workout, SEED).lines();
    List<String> ours = Jvm.start(List.of(Jvm.RUNTIME), options, workout, SEED).lines();

    assertTrue(theirs.size() > 5000, "the workout did too little: " + theirs.size());
    for (int i = 0; i < Math.min(theirs.size(), ours.size()); i++) {
      List<String> before = theirs.subList(Math.max(0, i - 4), i);
      assertEquals(theirs.get(i), ours.get(i), () -> "after\n" + String.join("\n", before) + "\n");
    }
    assertEquals(theirs.size(), ours.size());
  }
}
