package org.sunda.tool;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.sunda.tool.natives.ClassFiles;
import org.sunda.tool.natives.Reader;

/**
 * What the compiler needs a JVM for. Usage: {@code Main COMMAND REQUEST_FILE REPLY_FILE}.
 *
 * <p>The user's classes are on the class path, after the runtime's. Their code may print, so the
 * data goes through files, in the form of {@link Archive}.
 */
public final class Main {
  private Main() {}

  public static void main(String[] arguments) throws IOException {
    try {
      Record reply = answer(arguments[0], Files.readAllBytes(Path.of(arguments[1])));
      Files.write(Path.of(arguments[2]), Archive.write(reply));
    } catch (BadInput e) {
      Files.writeString(Path.of(arguments[2]), e.getMessage());
      System.exit(BadInput.STATUS);
    }
    System.exit(0); // A user's class may have started a thread.
  }

  private static Record answer(String command, byte[] request) throws IOException {
    return switch (command) {
      case "describe" -> Description.of(Archive.read(request, Description.Request.class));
      case "natives" -> {
        Reader.Request wanted = Archive.read(request, Reader.Request.class);
        yield Reader.read(wanted, Description.propertiesOf(wanted.platform(), wanted.properties()));
      }
      case "open" -> ClassFiles.forJavac(Archive.read(request, ClassFiles.Request.class));
      case "rewrite" -> ClassFiles.forJar(Archive.read(request, ClassFiles.Request.class));
      default -> throw new IllegalArgumentException("no command " + command);
    };
  }
}
