import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * Makes both sides of the protocol from protocol.def, whose syntax {@link Definition} gives.
 *
 * <pre>
 * java Generate.java RUNTIME                   writes the C++ headers, which are checked in
 * java Generate.java RUNTIME OUTPUT_DIR LIST   writes the Java, if those headers are up to date
 * </pre>
 *
 * <p>RUNTIME is the folder above this one. LIST receives the names of the sources, for javac.
 */
final class Generate {
  private Generate() {}

  public static void main(String[] args) throws IOException {
    Path runtime = Path.of(args[0]);
    List<Definition> headers = Definition.read(runtime.resolve("protocol/protocol.def"));
    for (Definition header : headers) {
      Path file = runtime.resolve("include/sunda/protocol/" + header.name() + ".hpp");
      String text = CppHeader.print(header);
      if (args.length == 1) {
        Files.createDirectories(file.getParent());
        Files.writeString(file, text);
      } else if (!Files.exists(file) || !Files.readString(file).equals(text)) {
        System.err.println(file + " does not match protocol.def. To write it again, run:");
        System.err.println(
            Path.of(System.getProperty("java.home"), "bin", "java")
                + (" " + runtime.resolve("protocol/Generate.java") + " " + runtime));
        System.exit(1);
      }
    }
    if (args.length > 1) {
      writeJava(classesOf(headers), Path.of(args[1]), Path.of(args[2]));
    }
  }

  private static List<JavaClass> classesOf(List<Definition> headers) {
    List<JavaClass> classes = new ArrayList<>();
    List<Definition> constants = new ArrayList<>();
    for (Definition header : headers) {
      for (Definition definition : header.members()) {
        switch (definition.kind()) {
          case "const" -> constants.add(definition);
          case "enum" -> classes.add(JavaClass.ofEnum(definition));
          case "struct" -> classes.add(JavaClass.ofStruct(definition, header));
          default -> classes.add(JavaClass.ofRow(definition));
        }
      }
    }
    classes.add(JavaClass.ofConstants(constants));
    return classes;
  }

  private static void writeJava(List<JavaClass> classes, Path output, Path list)
      throws IOException {
    Path folder = Files.createDirectories(output.resolve(JavaClass.PACKAGE.replace('.', '/')));
    List<String> written = new ArrayList<>();
    for (JavaClass type : classes) {
      written.add(
          Files.writeString(folder.resolve(type.name() + ".java"), type.source()).toString());
    }
    Files.write(list, written);
  }
}
