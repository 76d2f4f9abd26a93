import java.io.File;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * Runs {@link Answer} from jars in a folder whose name is in no one code page, and so cannot be on
 * a command line. That folder is the user's own too, or with an argument only has the cache.
 */
public final class Abroad {
  private static final Path HOME = Path.of("Zoë 日本語 Ж").toAbsolutePath();

  public static void main(String[] args) throws Exception {
    String classPath = System.getProperty("java.class.path");
    if (args.length == 0) {
      Files.createDirectories(HOME);
      String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
      ProcessBuilder user =
          new ProcessBuilder(
              java,
              "-XX:-PrintWarnings",
              "--enable-native-access=ALL-UNNAMED",
              "-cp",
              classPath,
              "Abroad",
              "user");
      for (String variable : List.of("LOCALAPPDATA", "TMP", "TEMP")) {
        user.environment().put(variable, HOME.toString());
      }
      user.environment().put("ProgramData", Path.of("shared").toAbsolutePath().toString());
      System.exit(user.inheritIO().start().waitFor());
    }
    if (args[0].equals("cache")) {
      System.setProperty("org.bytedeco.javacpp.cachedir", HOME.resolve("cache").toString());
    }
    List<URL> urls = new ArrayList<>();
    for (String entry : classPath.split(File.pathSeparator)) {
      Path file = Path.of(entry);
      if (Files.isRegularFile(file)) {
        file = Files.copy(file, Files.createDirectories(HOME).resolve(file.getFileName()));
      }
      urls.add(file.toUri().toURL());
    }
    ClassLoader loader =
        new URLClassLoader(urls.toArray(new URL[0]), ClassLoader.getPlatformClassLoader());
    loader.loadClass("Answer").getMethod("main", String[].class).invoke(null, (Object) args);
  }
}
