package org.sunda.internal.platform;

import java.net.URL;
import java.util.concurrent.atomic.AtomicBoolean;

/** Says how to get rid of JavaCPP's own runtime, whose classes have the names of this one's. */
public final class SecondRuntime {
  private static final String ONLY_IN_JAVACPP = "/org/bytedeco/javacpp/tools/Generator.class";
  private static final String FIX =
      """
      Sunda's runtime replaces it, so take it off the class path.
      In Maven, add this to each dependency that brings it in:
        <exclusions>
          <exclusion>
            <groupId>org.bytedeco</groupId>
            <artifactId>javacpp</artifactId>
          </exclusion>
        </exclusions>
      In build.gradle:
        configurations.all { exclude group: 'org.bytedeco', module: 'javacpp' }
      In build.gradle.kts:
        configurations.all { exclude(group = "org.bytedeco", module = "javacpp") }\
      """;

  private static final AtomicBoolean HAS_LOOKED = new AtomicBoolean();

  private SecondRuntime() {}

  /** For when JavaCPP's runtime comes first, and {@code theirs} is one of its classes. */
  public static LinkageError inFront(Class<?> theirs) {
    URL url = theirs.getResource(theirs.getSimpleName() + ".class");
    return new LinkageError(
        "JavaCPP's runtime, " + jarOf(url) + ", hides Sunda's, which this binding needs.\n" + FIX);
  }

  /** For when this one comes first. The program then works, but only by the luck of that order. */
  public static void warnIfPresent() {
    if (HAS_LOOKED.getAndSet(true)) {
      return;
    }
    URL url = SecondRuntime.class.getResource(ONLY_IN_JAVACPP);
    if (url != null) {
      System.err.println(
          "Warning: JavaCPP's runtime, "
              + jarOf(url)
              + ", is behind Sunda's, and would break it in front.\n"
              + FIX);
    }
  }

  private static String jarOf(URL url) {
    return String.valueOf(url)
        .replaceAll("^(jar:)?(file:)?|!?/org/bytedeco/javacpp/[\\w/]+\\.class$", "");
  }
}
