package org.sunda.tests;

import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * What a case must print on a platform. That is its {@code expected.txt}, but for these lines of
 * its {@code platforms.txt}:
 *
 * <pre>
 * PLATFORM: LINE => LINE THERE
 * PLATFORM is skipped: REASON
 * </pre>
 */
record Expectation(Path folder, Platform platform) {
  Optional<String> reasonToSkip() throws IOException {
    return notesAfter(platform + " is skipped: ").stream().findFirst();
  }

  String output() throws IOException {
    String text = "\n" + Files.readString(folder.resolve("expected.txt"));
    for (String note : notesAfter(platform + ": ")) {
      String[] lines = note.split(" => ", 2);
      assertTrue(text.contains("\n" + lines[0] + "\n"), "expected.txt lacks: " + lines[0]);
      text = text.replace("\n" + lines[0] + "\n", "\n" + lines[1] + "\n");
    }
    return text.substring(1);
  }

  private List<String> notesAfter(String start) throws IOException {
    Path file = folder.resolve("platforms.txt");
    List<String> notes = new ArrayList<>();
    for (String line : Files.exists(file) ? Files.readAllLines(file) : List.<String>of()) {
      if (line.startsWith(start)) {
        notes.add(line.substring(start.length()));
      }
    }
    return notes;
  }
}
