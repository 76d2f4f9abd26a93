package org.sunda.runtime;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassModel;
import java.lang.classfile.constantpool.PoolEntry;
import java.lang.classfile.constantpool.StringEntry;
import java.lang.classfile.constantpool.Utf8Entry;
import java.lang.constant.ClassDesc;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;

/** The packages of the runtime jar are layers, as docs/runtime-internals.md describes them. */
class LayersTest {
  private static final String FFM = "org/sunda/internal/ffm";
  private static final String JNI = "org/sunda/internal/jni";
  private static final String SYSTEMS = "org/sunda/internal/(linux|windows)";

  /** From the bottom up. A class may name only those of its own layer and of lower ones. */
  private static final List<String> LAYERS =
      List.of(
          "org/sunda/internal/platform",
          "org/sunda/internal/backend",
          JNI,
          FFM,
          "org/sunda/internal/memory",
          SYSTEMS,
          "org/sunda/internal/protocol",
          "org/sunda/internal/ownership",
          "org/sunda/internal/bridge",
          // JavaCPP's API has these refer to each other.
          "org/bytedeco/javacpp(/(annotation|global|indexer|presets|tools))?",
          "org/sunda",
          "org/sunda/internal/call",
          "org/sunda/internal/upcall",
          "org/bytedeco/javacpp/chrono");

  private static final Pattern CLASS_NAME =
      Pattern.compile("(org/sunda|org/bytedeco|java/lang/foreign)/[\\w/$]+");

  private static int layerOf(String name) {
    String folder = name.substring(0, name.lastIndexOf('/'));
    for (int layer = 0; layer < LAYERS.size(); layer++) {
      if (folder.matches(LAYERS.get(layer))) {
        return layer;
      }
    }
    throw new AssertionError(name + " is in no layer");
  }

  /** Returns the classes that it names anywhere, in a descriptor too, but not in a string. */
  private static Set<String> namedBy(ClassModel type) {
    List<String> texts = new ArrayList<>();
    List<String> strings = new ArrayList<>();
    for (PoolEntry entry : type.constantPool()) {
      if (entry instanceof Utf8Entry text) {
        texts.add(text.stringValue());
      } else if (entry instanceof StringEntry string) {
        strings.add(string.stringValue());
      }
    }
    texts.removeAll(strings);
    return new TreeSet<>(
        CLASS_NAME.matcher(String.join(" ", texts)).results().map(MatchResult::group).toList());
  }

  private static boolean mayName(String user, String used) {
    if (used.startsWith("java/lang/foreign/")) {
      return user.startsWith(FFM);
    }
    if (used.startsWith(FFM)) {
      return user.startsWith(FFM);
    }
    if (used.startsWith(JNI)) {
      return user.startsWith(JNI)
          || user.startsWith(FFM)
          || user.equals("org/sunda/internal/memory/Backends");
    }
    if (used.matches(SYSTEMS + "/.*")) {
      return user.startsWith(used.substring(0, used.lastIndexOf('/')))
          || user.equals("org/sunda/internal/platform/Host");
    }
    return layerOf(used) <= layerOf(user);
  }

  private static List<String> violationsIn(byte[] classFile) {
    ClassModel type = ClassFile.of().parse(classFile);
    String user = type.thisClass().asInternalName();
    return namedBy(type).stream()
        .filter(used -> !mayName(user, used))
        .map(used -> user + " names " + used)
        .toList();
  }

  @Test
  void noClassNamesAHigherLayerOrAnotherBackEndsApi() throws IOException {
    List<String> violations = new ArrayList<>();
    int classes = 0;
    try (ZipFile jar = new ZipFile(Jvm.RUNTIME.toFile())) {
      for (ZipEntry entry : Collections.list(jar.entries())) {
        if (entry.getName().endsWith(".class") && !entry.getName().endsWith("module-info.class")) {
          violations.addAll(violationsIn(jar.getInputStream(entry).readAllBytes()));
          classes++;
        }
      }
    }
    assertTrue(classes > 100, classes + " classes");
    assertEquals(List.of(), violations);
  }

  @Test
  void aFieldOfTheWrongTypeWouldBeFound() {
    for (String type :
        List.of(
            "org/bytedeco/javacpp/Pointer",
            "java/lang/foreign/MemorySegment",
            "org/sunda/internal/linux/Linux",
            FFM + "/FfmBackend")) {
      String user = "org/sunda/internal/ownership/Stray";
      byte[] stray =
          ClassFile.of()
              .build(
                  ClassDesc.ofInternalName(user),
                  builder -> builder.withField("field", ClassDesc.ofInternalName(type), 0));
      assertEquals(List.of(user + " names " + type), violationsIn(stray));
    }
  }
}
