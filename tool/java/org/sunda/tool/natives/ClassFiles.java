package org.sunda.tool.natives;

import static java.lang.classfile.ClassFile.ACC_PRIVATE;
import static java.lang.classfile.ClassFile.ACC_PROTECTED;
import static java.lang.classfile.ClassFile.ACC_PUBLIC;

import java.io.ByteArrayInputStream;
import java.lang.classfile.Attributes;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassHierarchyResolver;
import java.lang.classfile.ClassModel;
import java.lang.classfile.ClassTransform;
import java.lang.classfile.MethodTransform;
import java.lang.classfile.attribute.ExceptionsAttribute;
import java.lang.classfile.attribute.InnerClassInfo;
import java.lang.classfile.attribute.InnerClassesAttribute;
import java.lang.constant.ClassDesc;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.sunda.tool.BadInput;
import org.sunda.tool.ClassPath;

/** Class files by their paths: the user's for javac to compile against, or all for the jar. */
public record ClassFiles(Map<String, byte[]> files) {
  /**
   * Which classes to take.
   *
   * @param carried the binary names of those to take from the class path
   * @param compiled what javac has made of the generated sources
   * @param anchor the binary name of the class that loads the native library
   */
  public record Request(
      List<String> classPath, List<String> carried, Map<String, byte[]> compiled, String anchor) {}

  static String pathOf(String binaryName) {
    return binaryName.replace('.', '/') + ".class";
  }

  static String outermostOf(String name, ClassPath classPath) {
    return classPath.modelOf(name).findAttribute(Attributes.innerClasses()).stream()
        .flatMap(attribute -> attribute.classes().stream())
        .filter(each -> each.innerClass().asInternalName().equals(name.replace('.', '/')))
        .flatMap(each -> each.outerClass().stream())
        .map(outer -> outer.asInternalName().replace('/', '.'))
        .map(outer -> classPath.has(outer) ? outermostOf(outer, classPath) : outer)
        .findAny()
        .orElse(name);
  }

  /**
   * Generated code uses private classes, and lets checked exceptions pass. The JVM allows both, so
   * javac is shown classes that have neither.
   */
  public static ClassFiles forJavac(Request request) {
    ClassPath classPath = new ClassPath(request.classPath());
    ClassTransform opening =
        (builder, element) ->
            builder.with(
                element instanceof InnerClassesAttribute inner
                    ? InnerClassesAttribute.of(
                        inner.classes().stream().map(ClassFiles::opened).toList())
                    : element);
    ClassTransform transform =
        opening.andThen(
            ClassTransform.transformingMethods(
                MethodTransform.dropping(ExceptionsAttribute.class::isInstance)));
    Map<String, byte[]> files = new TreeMap<>();
    for (String name : request.carried()) {
      files.put(pathOf(name), ClassFile.of().transformClass(classPath.modelOf(name), transform));
    }
    return new ClassFiles(files);
  }

  private static InnerClassInfo opened(InnerClassInfo nested) {
    int flags = (nested.flagsMask() & ~(ACC_PRIVATE | ACC_PROTECTED)) | ACC_PUBLIC;
    return InnerClassInfo.of(nested.innerClass(), nested.outerClass(), nested.innerName(), flags);
  }

  /** Adds the carried classes to the compiled ones, and gives the native methods their bodies. */
  public static ClassFiles forJar(Request request) {
    ClassPath classPath = new ClassPath(request.classPath());
    Map<String, byte[]> files = new TreeMap<>(request.compiled());
    request.carried().forEach(name -> files.putIfAbsent(pathOf(name), classPath.bytesOf(name)));
    ClassFile format = formatFor(files);
    for (String path : List.copyOf(files.keySet())) {
      byte[] bodies = files.get(path.replaceFirst("\\.class$", "") + Rewriting.BODIES + ".class");
      ClassModel model = format.parse(files.get(path));
      if (bodies != null || (!request.compiled().containsKey(path) && Rewriting.mayLoad(model))) {
        Rewriting rewriting =
            new Rewriting(model, bodies == null ? null : format.parse(bodies), request.anchor());
        files.put(path, BadInput.guard(path, () -> format.transformClass(model, rewriting)));
      }
    }
    return new ClassFiles(files);
  }

  /** A changed initialiser gets new stack maps, which depend on the classes that it uses. */
  static ClassFile formatFor(Map<String, byte[]> files) {
    ClassHierarchyResolver resolver =
        ClassHierarchyResolver.ofResourceParsing(
            (ClassDesc type) -> {
              String descriptor = type.descriptorString();
              String path = pathOf(descriptor.substring(1, descriptor.length() - 1));
              return files.containsKey(path)
                  ? new ByteArrayInputStream(files.get(path))
                  : ClassLoader.getSystemResourceAsStream(path);
            });
    return ClassFile.of(ClassFile.ClassHierarchyResolverOption.of(resolver));
  }
}
