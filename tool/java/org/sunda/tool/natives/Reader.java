package org.sunda.tool.natives;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.util.JavacTask;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Elements;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.ToolProvider;
import org.bytedeco.javacpp.Loader;
import org.bytedeco.javacpp.annotation.Platform;
import org.sunda.tool.ClassPath;
import org.sunda.tool.natives.Natives.JavaClass;
import org.sunda.tool.natives.Natives.Kind;
import org.sunda.tool.natives.Natives.Method;
import org.sunda.tool.natives.Natives.Origin;
import org.sunda.tool.natives.Natives.Signature;

/**
 * Finds the {@code native} methods of compiled classes and of sources. javac reads both, only as
 * far as their declarations, and so no class is loaded and no body has to compile.
 */
public final class Reader {
  /**
   * What to read.
   *
   * @param compiled the binary names of the classes that go into the jar
   * @param sources by path. A generated class has only its hand-written members here.
   * @param generated the C++ type of each generated class; empty if it has none
   * @param properties each is {@code KEY=VALUE}
   */
  public record Request(
      List<String> classPath,
      List<String> compiled,
      Map<String, String> sources,
      Map<String, String> generated,
      String platform,
      List<String> properties) {}

  private final Request request;
  private final Properties platform;
  private final JavaTypes types;
  private final CppTypes cpp;
  private final Map<String, JavaClass> classes = new LinkedHashMap<>();
  private final List<TypeElement> mentioned = new ArrayList<>();

  private Reader(Request request, Properties platform, JavacTask javac) {
    this.request = request;
    this.platform = platform;
    types = new JavaTypes(javac.getElements(), javac.getTypes());
    cpp = new CppTypes(types, new CppNames(types, request.generated()));
  }

  public static Natives read(Request request, Properties platform) throws IOException {
    ClassPath classPath = new ClassPath(request.classPath());
    // javac must see the methods as native, even where an earlier build has given them bodies.
    Path restored = Files.createTempDirectory("sunda-classes");
    try {
      for (String name : request.compiled()) {
        Path file = restored.resolve(ClassFiles.pathOf(name));
        Files.createDirectories(file.getParent());
        Files.write(file, classPath.bytesOf(name));
      }
      JavacTask javac = javacFor(request.sources(), restored);
      Set<String> written = new TreeSet<>();
      javac.parse().forEach(unit -> written.addAll(classesIn(unit)));
      return new Reader(request, platform, javac).read(written, classPath);
    } finally {
      try (Stream<Path> files = Files.walk(restored)) {
        files.sorted(Comparator.reverseOrder()).map(Path::toFile).forEach(File::delete);
      }
    }
  }

  private static JavacTask javacFor(Map<String, String> sources, Path restored) {
    List<JavaFileObject> files = new ArrayList<>();
    files.add(SimpleJavaFileObject.forSource(URI.create("Empty.java"), "")); // It wants one.
    sources.forEach(
        (path, text) -> files.add(SimpleJavaFileObject.forSource(Path.of(path).toUri(), text)));
    String classPath = restored + File.pathSeparator + System.getProperty("java.class.path");
    List<String> options = List.of("-proc:none", "-cp", classPath, "-sourcepath", "");
    // Whatever is wrong with the sources shows when they are compiled.
    return (JavacTask)
        ToolProvider.getSystemJavaCompiler().getTask(null, null, _ -> {}, options, null, files);
  }

  private static List<String> classesIn(CompilationUnitTree unit) {
    String prefix = unit.getPackageName() == null ? "" : unit.getPackageName() + ".";
    return unit.getTypeDecls().stream()
        .filter(ClassTree.class::isInstance)
        .map(tree -> prefix + ((ClassTree) tree).getSimpleName())
        .toList();
  }

  private Natives read(Set<String> written, ClassPath classPath) {
    Set<String> compiled = Set.copyOf(request.compiled());
    Set<String> outermost = new TreeSet<>();
    compiled.forEach(name -> outermost.add(ClassFiles.outermostOf(name, classPath)));
    Stream.concat(
            classesNamed(written),
            classesNamed(outermost).filter(type -> compiled.contains(types.nameOf(type))))
        .filter(type -> isGenerated(type) || isForJavacpp(type))
        .forEach(this::addWithMethods);
    for (TypeElement type : mentioned) {
      boolean isBuiltIn = types.describe(type).packageName().equals("org.bytedeco.javacpp");
      if (!isBuiltIn && !classes.containsKey(types.nameOf(type))) {
        add(type, isGenerated(type) ? Origin.GENERATED : Origin.FOREIGN, List.of(), List.of());
      }
    }
    return new Natives(List.copyOf(classes.values()));
  }

  private Stream<TypeElement> classesNamed(Set<String> names) {
    return names.stream()
        .map(types.elements()::getTypeElement)
        .filter(Objects::nonNull)
        .flatMap(Reader::withNested);
  }

  private static Stream<TypeElement> withNested(TypeElement type) {
    return Stream.concat(
        Stream.of(type),
        ElementFilter.typesIn(type.getEnclosedElements()).stream().flatMap(Reader::withNested));
  }

  private boolean isGenerated(TypeElement type) {
    return request.generated().containsKey(types.nameOf(type));
  }

  /** The native methods of any other class are for JNI code of its own. */
  private boolean isForJavacpp(TypeElement type) {
    return JavaTypes.scopesOf(type)
        .flatMap(types::lineageOf)
        .anyMatch(
            each ->
                isGenerated(each)
                    || Stream.concat(
                            Stream.of(each),
                            each.getAnnotationMirrors().stream()
                                .map(mirror -> mirror.getAnnotationType().asElement()))
                        .anyMatch(named -> named.toString().startsWith(JavaTypes.RUNTIME)));
  }

  private boolean isForPlatform(Platform annotation) {
    return annotation == null || Loader.checkPlatform(annotation, platform);
  }

  private void addWithMethods(TypeElement type) {
    if (!JavaTypes.scopesOf(type)
        .allMatch(each -> isForPlatform(each.getAnnotation(Platform.class)))) {
      return;
    }
    Methods methods = new Methods(type, cpp);
    List<Method> described = new ArrayList<>();
    for (ExecutableElement method : JavaTypes.methodsOf(type)) {
      if (methods.isWanted(method) && isForPlatform(method.getAnnotation(Platform.class))) {
        described.add(methods.describe(method));
        noteClassesOf(method);
      }
    }
    boolean isGenerated = isGenerated(type);
    List<Signature> handWritten = isGenerated ? signaturesIn(type) : List.of();
    boolean isPointer = types.kindOf(type) == Kind.POINTER;
    if (!described.isEmpty() || !handWritten.isEmpty() || (isPointer && !isGenerated)) {
      add(type, isGenerated ? Origin.GENERATED : Origin.DECLARED, described, handWritten);
    }
  }

  private void noteClassesOf(ExecutableElement method) {
    Stream.concat(
            Stream.of(method.getReturnType()),
            method.getParameters().stream().map(VariableElement::asType))
        .flatMap(each -> types.classOf(each).stream())
        .filter(each -> List.of(Kind.POINTER, Kind.FUNCTION).contains(types.kindOf(each)))
        .forEach(mentioned::add);
  }

  /** A constructor has no name. */
  private List<Signature> signaturesIn(TypeElement type) {
    List<Signature> signatures = new ArrayList<>();
    for (Element member : type.getEnclosedElements()) {
      if (member instanceof ExecutableElement method
          && type.getKind() == ElementKind.CLASS
          && types.elements().getOrigin(method) == Elements.Origin.EXPLICIT) {
        String name = method.getKind() == ElementKind.METHOD ? method.getSimpleName() + "" : "";
        signatures.add(new Signature(name, types.parametersOf(method)));
      }
    }
    return signatures;
  }

  private void add(
      TypeElement type, Origin origin, List<Method> methods, List<Signature> handWritten) {
    List<String> superclasses = types.lineageOf(type).skip(1).map(types::nameOf).toList();
    classes.putIfAbsent(
        types.nameOf(type),
        new JavaClass(
            types.describe(type), origin, cppTypeOf(type), superclasses, methods, handWritten));
  }

  private String cppTypeOf(TypeElement type) {
    try {
      return switch (types.kindOf(type)) {
        case POINTER -> cpp.pointeeOf(type);
        case FUNCTION -> cpp.functionOf(type);
        default -> "";
      };
    } catch (Unbindable e) {
      return ""; // Each method that needs it says why.
    }
  }
}
