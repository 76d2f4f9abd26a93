package org.sunda.internal.platform;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;

/** The lists that {@code sunda build} puts beside a library that has no bundle. */
public final class BuildNotes {
  private BuildNotes() {}

  /** Returns the lines of one in this platform's folder, or none if it is absent. */
  public static List<String> read(Class<?> anchor, String file) throws IOException {
    String folder = anchor.getPackageName().replace('.', '/') + "/" + Host.platform() + "/";
    Resource list = Resource.find(anchor, folder + file);
    if (list == null) {
      return List.of();
    }
    ByteArrayOutputStream text = new ByteArrayOutputStream();
    list.copyTo(text);
    return text.size() == 0
        ? List.of()
        : List.of(text.toString(StandardCharsets.UTF_8).split("\r?\n"));
  }
}
