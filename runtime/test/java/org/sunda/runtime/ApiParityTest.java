package org.sunda.runtime;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.lang.annotation.Annotation;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Every public and protected member of JavaCPP's classes is in ours, declared or inherited. */
class ApiParityTest {
  private static final int VISIBLE = Modifier.PUBLIC | Modifier.PROTECTED;

  @ParameterizedTest
  @CsvSource({
    "'(?!tools\\.).*', 145",
    "'tools\\.(Info|InfoMapper|BuildEnabled|Logger|\\w+MXBean|NativeAllocationTracer.*)', 8"
  })
  void offersEveryMember(String pattern, int expectedClasses) throws Exception {
    List<String> missing = new ArrayList<>();
    int classes = 0;
    try (URLClassLoader peer = new URLClassLoader(new URL[] {Jvm.PEER.toUri().toURL()}, null)) {
      for (String name : peerClasses("org\\.bytedeco\\.javacpp\\.(" + pattern + ")")) {
        Class<?> theirs = Class.forName(name, false, peer);
        if ((theirs.getModifiers() & VISIBLE) == 0) {
          continue;
        }
        classes++;
        Set<String> lacking = describe(theirs);
        assertTrue(lacking.size() > 1, name);
        // No subclass can use this field, whose class is hidden.
        lacking.removeIf(member -> member.endsWith("RAW org.bytedeco.javacpp.indexer.Raw"));
        lacking.removeAll(describe(Class.forName(name)));
        lacking.forEach(member -> missing.add(name + ": " + member));
      }
    }
    assertEquals(List.of(), missing);
    assertEquals(expectedClasses, classes);
  }

  /** These classes of ours have nothing that JavaCPP's lack. */
  @ParameterizedTest
  @ValueSource(strings = {"Loader", "tools.InfoMap", "presets.javacpp"})
  void addsNothing(String shortName) throws Exception {
    String name = "org.bytedeco.javacpp." + shortName;
    try (URLClassLoader peer = new URLClassLoader(new URL[] {Jvm.PEER.toUri().toURL()}, null)) {
      Set<String> added = describe(Class.forName(name));
      added.removeAll(describe(Class.forName(name, false, peer)));
      assertEquals(Set.of(), added);
    }
  }

  private static List<String> peerClasses(String pattern) throws IOException {
    try (ZipFile jar = new ZipFile(Jvm.PEER.toFile())) {
      return jar.stream()
          .map(ZipEntry::getName)
          .filter(name -> name.endsWith(".class"))
          .map(name -> name.replace(".class", "").replace('/', '.'))
          .filter(name -> name.matches(pattern))
          .toList();
    }
  }

  /** Returns a line for each thing that a caller or a subclass can rely on. */
  private static Set<String> describe(Class<?> type) {
    Set<String> lines = new TreeSet<>();
    lines.add("class " + Modifier.toString(type.getModifiers()));
    if (type.isAnnotation()) {
      for (Annotation annotation : type.getAnnotations()) {
        lines.add(annotation.toString());
      }
    }
    for (Constructor<?> constructor : type.getDeclaredConstructors()) {
      add(lines, constructor, signature(constructor));
    }
    // What JavaCPP's deallocators inherit from PhantomReference is not API.
    for (Class<?> each = type; isApi(each); each = each.getSuperclass()) {
      for (Class<?> implemented : each.getInterfaces()) {
        lines.add("implements " + implemented.getName());
      }
      for (Field field : each.getDeclaredFields()) {
        add(lines, field, field.getType().getName());
      }
      for (Method method : each.getDeclaredMethods()) {
        String fallback = Arrays.deepToString(new Object[] {method.getDefaultValue()});
        if (!method.getName().equals("clear")) {
          add(lines, method, signature(method) + method.getReturnType().getName() + fallback);
        }
      }
    }
    return lines;
  }

  private static boolean isApi(Class<?> type) {
    return type != null && type.getName().startsWith("org.bytedeco.");
  }

  private static void add(Set<String> lines, Member member, String detail) {
    if ((member.getModifiers() & VISIBLE) != 0 && !member.isSynthetic()) {
      int modifiers = member.getModifiers() & (VISIBLE | Modifier.STATIC | Modifier.FINAL);
      lines.add(Modifier.toString(modifiers) + " " + member.getName() + " " + detail);
    }
  }

  private static String signature(Executable executable) {
    return Arrays.toString(executable.getParameterTypes())
        + (executable.isVarArgs() ? "..." : "")
        + Arrays.toString(executable.getExceptionTypes());
  }
}
