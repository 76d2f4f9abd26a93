package org.sunda.tests;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The JVM that the tests' programs run on. {@code junit_on} in scripts/test.sh chooses it. */
final class TestedJvm {
  private static final String NAME =
      Platform.TESTED.isEmulated() ? "25" : System.getProperty("tested.jvm", "25");

  static final int RELEASE = Integer.parseInt(NAME.replace("-jni", ""));
  static final boolean USES_JNI = !NAME.equals("25");
  static final Path HOME =
      Path.of(System.getProperty("tested.jvm.home", System.getProperty("java.home")));

  private TestedJvm() {}

  /** Skips a test of virtual threads on a JDK that has none. */
  static void assumeHas(String kindOfThread) {
    assumeTrue(RELEASE >= 21 || !kindOfThread.equals("virtual"));
  }

  /** The older JDKs get no flag that Sunda needs, since it promises that there is none. */
  static List<String> options() {
    List<String> options = new ArrayList<>();
    options.add(RELEASE == 17 ? "-Dsun.stdout.encoding=UTF-8" : "-Dstdout.encoding=UTF-8");
    if (RELEASE == 25) {
      options.add("--enable-native-access=ALL-UNNAMED");
    }
    if (RELEASE == 25 && USES_JNI) {
      options.addAll(List.of("-Dorg.sunda.backend=jni", "--sun-misc-unsafe-memory-access=allow"));
    }
    return options;
  }
}
