package org.sunda.internal.bridge;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.UUID;
import org.sunda.internal.platform.NativeCache;
import org.sunda.internal.platform.Unpacker;

/**
 * Has a binding's library import from the libraries that it inherits. The build cannot know their
 * files, since each class loader has its own copies. So it leaves a long placeholder for each.
 */
final class Imports {
  /** As in the compiler's driver/inherit/imports.hpp. The inherited binding's identity follows. */
  private static final String PLACEHOLDER = "sunda-inherits-";

  private Imports() {}

  /** Returns a copy, beside the library, that has these names for the bindings' identities. */
  static Path pointAt(Path library, Map<String, byte[]> names) {
    StringBuilder key = new StringBuilder();
    names.forEach((identity, name) -> key.append(identity).append(Arrays.toString(name)));
    UUID mark = UUID.nameUUIDFromBytes(key.toString().getBytes(StandardCharsets.US_ASCII));
    Path copy =
        library.resolveSibling(
            Long.toHexString(mark.getMostSignificantBits()) + "-" + library.getFileName());
    try {
      if (copy.toFile().lastModified() != NativeCache.CHECKED
          || copy.toFile().length() != library.toFile().length()) {
        byte[] bytes = Files.readAllBytes(library);
        String text = new String(bytes, StandardCharsets.ISO_8859_1);
        names.forEach((identity, name) -> replace(text, PLACEHOLDER + identity, name, bytes));
        Unpacker.write(copy, out -> out.write(bytes));
      }
    } catch (IOException e) {
      throw new UnsatisfiedLinkError("Cannot write " + copy + ": " + e + NativeCache.ADVICE);
    }
    return copy;
  }

  private static void replace(String text, String placeholder, byte[] name, byte[] bytes) {
    for (int at = text.indexOf(placeholder); at >= 0; at = text.indexOf(placeholder, at + 1)) {
      int room = text.indexOf(0, at) - at;
      if (name.length > room) {
        throw new UnsatisfiedLinkError(
            new String(name, StandardCharsets.UTF_8) + " has too long a name" + NativeCache.ADVICE);
      }
      System.arraycopy(Arrays.copyOf(name, room), 0, bytes, at, room);
    }
  }
}
