import java.lang.reflect.Constructor;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import org.bytedeco.tensorflow.Scope;

/** Counts the op classes that Java can construct. */
public class OpCount {
  public static void main(String[] args) throws Exception {
    Path path = Path.of(Scope.class.getProtectionDomain().getCodeSource().getLocation().toURI());
    int count = 0;
    try (JarFile jar = new JarFile(path.toFile())) {
      for (JarEntry entry : jar.stream().toList()) {
        if (!entry.getName().matches("org/bytedeco/tensorflow/\\w+\\.class")) continue;
        Class<?> type =
            Class.forName(
                entry.getName().replace('/', '.').replace(".class", ""),
                false,
                Scope.class.getClassLoader());
        if (isOp(type)) count++;
      }
    }
    System.out.println(count + " op classes");
  }

  private static boolean isOp(Class<?> type) {
    return Arrays.stream(type.getMethods()).anyMatch(method -> method.getName().equals("operation"))
        && Arrays.stream(type.getConstructors())
            .map(Constructor::getParameterTypes)
            .anyMatch(types -> types.length > 0 && types[0] == Scope.class);
  }
}
