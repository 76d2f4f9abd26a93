package org.sunda.runtime;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.bytedeco.javacpp.IntPointer;
import org.junit.jupiter.api.Test;
import org.sunda.internal.jni.RuntimeLibrary;
import org.sunda.internal.memory.Memory;
import org.sunda.internal.protocol.NativeRuntime;
import org.sunda.internal.protocol.RuntimeFunctionsStruct;

/** libsunda_rt, as the runtime jar has it. */
class NativeRuntimeTest {
  /** That of the toolchain's own system root, which is the oldest that a binding is built for. */
  private static final int OLDEST_GLIBC = 28;

  /** Says whether the library is loaded after using a pointer, and after asking for it. */
  static final class Loads {
    public static void main(String[] args) throws IOException {
      new IntPointer(1, 2).close();
      System.out.println(isLoaded());
      NativeRuntime.functions();
      System.out.println(isLoaded());
    }

    private static boolean isLoaded() throws IOException {
      return Files.readString(Path.of("/proc/self/maps")).contains("libsunda_rt.so");
    }
  }

  private static Set<String> textsInLibrary(String pattern) throws IOException {
    try (InputStream in = RuntimeLibrary.class.getResourceAsStream("linux-x86_64/libsunda_rt.so")) {
      String bytes = new String(in.readAllBytes(), StandardCharsets.ISO_8859_1);
      return Pattern.compile(pattern)
          .matcher(bytes)
          .results()
          .map(match -> match.group(1))
          .collect(Collectors.toSet());
    }
  }

  @Test
  void needsOnlyAnOldCLibrary() throws IOException {
    assertEquals(
        Set.of("libc", "libdl", "libm", "libpthread"), textsInLibrary("(lib[\\w+]+)\\.so\\.\\d"));
    Set<String> versions = textsInLibrary("GLIBC_2\\.(\\d+)");
    assertNotEquals(Set.of(), versions);
    for (String minor : versions) {
      assertTrue(Integer.parseInt(minor) <= OLDEST_GLIBC, "it needs glibc 2." + minor);
    }
  }

  @Test
  void hasEveryFunctionOfTheProtocol() {
    for (long offset = 0; offset < RuntimeFunctionsStruct.BYTES; offset += Long.BYTES) {
      assertNotEquals(0, Memory.getLong(NativeRuntime.functions() + offset), "at " + offset);
    }
  }

  @Test
  void aProgramWithNoBindingNeedsItOnlyForJni() throws Exception {
    assertEquals(
        List.of(String.valueOf(System.getProperty("org.sunda.backend").equals("jni")), "true"),
        Jvm.start(List.of(Jvm.RUNTIME), List.of(), Loads.class).lines());
  }
}
