package org.bytedeco.javacpp;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URL;
import java.util.Arrays;
import java.util.Properties;
import org.bytedeco.javacpp.tools.Logger;

/**
 * The versions that Maven records in jars. A preset's ends in that of the JavaCPP that built it.
 */
final class Versions {
  static final String JAVACPP = "1.5.13";

  private Versions() {}

  static String of(Class<?> type, String group, String artifact) throws IOException {
    if (group.equals("org.bytedeco") && artifact.equals("javacpp")) {
      return JAVACPP;
    }
    URL url = Resources.at(type, "/META-INF/maven/" + group + "/" + artifact + "/pom.properties");
    if (url == null) {
      return null;
    }
    try (InputStream in = url.openStream()) {
      Properties recorded = new Properties();
      recorded.load(in);
      return recorded.getProperty("version");
    }
  }

  static boolean check(
      Class<?> type, String group, String artifact, String separator, boolean warns) {
    String version;
    try {
      version = of(type, group, artifact);
    } catch (IOException e) {
      throw new UncheckedIOException("The jar of " + group + ":" + artifact + " is damaged", e);
    }
    if (version == null) {
      return false;
    }
    String builder =
        Arrays.stream(version.split(separator))
            .filter(part -> !part.equals("SNAPSHOT"))
            .reduce("", (earlier, later) -> later);
    boolean matches = builder.equals(JAVACPP.split(separator)[0]);
    if (!matches && warns) {
      Logger.create(Loader.class)
          .warn(
              (group + ":" + artifact + ":" + version + " may not run on Sunda's runtime.")
                  + (" Use its version that ends in -" + JAVACPP + "."));
    }
    return matches;
  }
}
