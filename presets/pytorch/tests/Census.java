import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.bytedeco.javacpp.Pointer;
import org.bytedeco.pytorch.Tensor;

/** Records which classes a test has constructed, and finds those in the jar that it has not. */
final class Census {
  private final Set<Class<?>> constructed = new HashSet<>();

  <T> T count(T object) {
    constructed.add(object.getClass());
    return object;
  }

  void report(String what, Class<?> base, String namePattern)
      throws IOException, URISyntaxException {
    List<Class<?>> classes =
        classNames().stream()
            .filter(name -> name.matches("org\\.bytedeco\\.pytorch\\.(?!.*\\.)" + namePattern))
            .<Class<?>>map(Census::load)
            .filter(type -> type != base && base.isAssignableFrom(type) && hasConstructor(type))
            .toList();
    List<String> missing =
        classes.stream().filter(type -> !constructed.contains(type)).map(Class::getName).toList();
    System.out.println((classes.size() - missing.size()) + " " + what + ", missing " + missing);
  }

  private static List<String> classNames() throws IOException, URISyntaxException {
    Path jar = Path.of(Tensor.class.getProtectionDomain().getCodeSource().getLocation().toURI());
    try (ZipFile zip = new ZipFile(jar.toFile())) {
      return zip.stream()
          .map(ZipEntry::getName)
          .filter(name -> name.endsWith(".class"))
          .map(name -> name.replace(".class", "").replace('/', '.'))
          .toList();
    }
  }

  private static Class<?> load(String name) {
    try {
      return Class.forName(name, false, Census.class.getClassLoader());
    } catch (ClassNotFoundException e) {
      throw new IllegalStateException(e);
    }
  }

  /** Every class has the cast from {@code Pointer}, which makes nothing. */
  private static boolean hasConstructor(Class<?> type) {
    return Stream.of(type.getConstructors())
        .anyMatch(each -> !List.of(each.getParameterTypes()).equals(List.of(Pointer.class)));
  }
}
