package org.sunda.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.sunda.tests.Platform.LINUX_ARM64;
import static org.sunda.tests.Platform.WINDOWS_X86_64;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Libraries and sysroots of other platforms. */
class CrossLinkingTest {
  @TempDir Path folder;

  private Project project() {
    return new Project(folder);
  }

  private Command buildFor(Platform platform, Object... flags) {
    return project().build().with("--target", platform).with(flags);
  }

  private String run(Platform platform, String statements) throws Exception {
    String imports = "import static demo.global.api.*;\nimport demo.*;\n";
    Path main = project().write("Main.java", imports + Javac.mainClass(statements));
    return project().binding().programOn(platform, main).run().succeeded().out();
  }

  private static void assertRefused(Command build, String... parts) throws Exception {
    Command.Result result = build.run();
    assertEquals(1, result.status(), result::toString);
    for (String part : parts) {
      assertTrue(result.err().contains(part), result::err);
    }
  }

  /** Puts the library into a folder, with no C++ in it. */
  private void libraryInC(
      Platform platform, String place, String name, String code, Object... flags) throws Exception {
    Path source = project().write(name + ".c", code);
    platform
        .sharedLibrary(folder, Files.createDirectories(folder.resolve(place)), name)
        .with("-x", "c++", source, "-nostdlib++", "-static-libgcc")
        .with(flags)
        .run()
        .succeeded();
  }

  /** A DLL and its import library, as Microsoft's compiler would name and lay out their parts. */
  private void microsoftLibrary(String code) throws Exception {
    new Command(folder, "clang++")
        .with("--no-default-config", "--target=x86_64-pc-windows-msvc", "-fuse-ld=lld")
        .with("-fno-rtti", "-nostdlib", "-shared", "-Wl,-noentry", "-o", "vendor.dll")
        .with(project().write("vendor.cpp", code))
        .run()
        .succeeded();
  }

  private void archiveForWindows(String name, String code) throws Exception {
    Path source = project().write(name + ".cpp", code);
    WINDOWS_X86_64.compiler(folder).with("-c", source, "-o", name + ".o").run().succeeded();
    new Command(folder, "llvm-ar").with("rcs", "lib" + name + ".a", name + ".o").run().succeeded();
  }

  @Test
  void dllsLoadInOrderFromWhereTheyWereOrFromTheBundle() throws Exception {
    libraryInC(WINDOWS_X86_64, "bin", "Lower", "extern \"C\" { int base = 40; }");
    libraryInC(
        WINDOWS_X86_64,
        "lib",
        "another",
        "extern \"C\" int base; extern \"C\" int upper() { return base + 2; }",
        "-Lbin",
        "-lLower");
    project().write("api.hpp", "extern \"C\" int upper();");
    String program = "System.out.print(upper());";
    buildFor(WINDOWS_X86_64, "-L", "lib", "-l", "another").run().succeeded();
    assertEquals("42", run(WINDOWS_X86_64, program));

    buildFor(WINDOWS_X86_64, "-L", "lib", "-l", "another", "--bundle").run().succeeded();
    Files.move(folder.resolve("bin"), folder.resolve("gone"));
    assertEquals("42", run(WINDOWS_X86_64, program));
    List<String> names =
        new Jar(folder.resolve("out/lib/demo.jar")).namesIn("demo/internal/windows-x86_64/bundle/");
    assertTrue(
        names.stream().anyMatch(name -> name.matches("lower-\\p{XDigit}{12}\\.dll")),
        names::toString);
    assertRefused(
        buildFor(WINDOWS_X86_64, "-L", "lib", "-l", "another", "--bundle"),
        "cannot bundle lower.dll, which lib/another.dll needs");
  }

  @Test
  void aForwardedExportIsFollowedToADllWithTheNameOfOneOfWindows() throws Exception {
    libraryInC(WINDOWS_X86_64, "lib", "log", "extern \"C\" int seven() { return 7; }");
    Path exports = project().write("front.def", "EXPORTS\nseven = log.seven\n");
    libraryInC(WINDOWS_X86_64, "lib", "front", "", "-x", "none", exports);
    project().write("api.hpp", "extern \"C\" int seven();");
    buildFor(WINDOWS_X86_64, "-L", "lib", "-l", "front").run().succeeded();
    assertEquals("7", run(WINDOWS_X86_64, "System.out.print(seven());"));
    buildFor(WINDOWS_X86_64, "-L", "lib", "-l", "front", "--bundle").run().succeeded();
    Files.delete(folder.resolve("lib/log.dll"));
    assertEquals("7", run(WINDOWS_X86_64, "System.out.print(seven());"));
  }

  @Test
  void aDllWithTheNameOfOneOfTheJdksNeedsABundle() throws Exception {
    libraryInC(WINDOWS_X86_64, "lib", "nio", "extern \"C\" int seven() { return 7; }");
    project().write("api.hpp", "extern \"C\" int seven();");
    String program =
        "try { System.out.print(seven()); } catch (LinkageError e) { System.out.print(e); }";
    buildFor(WINDOWS_X86_64, "-L", "lib", "-l", "nio").run().succeeded();
    String refusal = run(WINDOWS_X86_64, program);
    assertTrue(refusal.contains("needs its own nio.dll"), refusal);
    buildFor(WINDOWS_X86_64, "-L", "lib", "-l", "nio", "--bundle").run().succeeded();
    assertEquals("7", run(WINDOWS_X86_64, program));
  }

  @Test
  void whatLacksASymbolIsLeftOutOfADll() throws Exception {
    archiveForWindows(
        "parts", "int absent(); int whole() { return 7; } int partial() { return absent(); }");
    project().write("extra.cpp", "#include \"api.hpp\"\nint imported() { return ++shared; }");
    project()
        .write(
            "api.hpp",
            """
            int missing();
            int partial();
            __declspec(dllexport) inline int exported() { return missing(); }
            __declspec(dllimport) int imported();
            inline int shared = 5;
            """);
    buildFor(WINDOWS_X86_64, "-L", ".", "-l", "parts", "--source", "extra.cpp").run().succeeded();
    assertEquals("6 6", run(WINDOWS_X86_64, "System.out.print(imported() + \" \" + shared());"));
    String why = Command.sunda(folder).with("explain", "partial", "-o", "out").run().out();
    assertTrue(why.contains("needs the symbol 'absent()'"), why);

    project().write("extra.cpp", "int absent(); int early = absent();");
    assertRefused(
        buildFor(WINDOWS_X86_64, "--source", "extra.cpp"), "it needs 'absent()' as it loads");
  }

  @Test
  void theCOfMicrosoftsCompilerIsCalledAndItsCppRefused() throws Exception {
    microsoftLibrary(
        """
        struct __declspec(dllexport) Pen { int ink(); };
        int Pen::ink() { return 1; }
        extern "C" __declspec(dllexport) long plain(long x) { return x + 1; }
        extern "C" __declspec(dllexport) void* open_shape() { return nullptr; }
        """);
    Command build = buildFor(WINDOWS_X86_64, "-L", ".", "-l", "vendor");
    project().write("api.hpp", "struct Pen { int ink(); };");
    assertRefused(build, "vendor.lib was built by MSVC, and 'Pen::ink' is C++", "--source");
    project()
        .write("api.hpp", "struct Shape { virtual ~Shape(); }; extern \"C\" Shape* open_shape();");
    assertRefused(build, "'open_shape' uses 'Shape'");
    project()
        .write("api.hpp", "struct Pair { Pair(); int a, b; }; extern \"C\" Pair open_shape();");
    assertRefused(build, "'open_shape' uses 'Pair'");
    project().write("api.hpp", "extern \"C\" long plain(long x);");
    build.run().succeeded();
    assertEquals("-1", run(WINDOWS_X86_64, "System.out.print(plain(-2));"));
  }

  @Test
  void longAndVaListCrossOnEachPlatform() throws Exception {
    project()
        .write(
            "api.hpp",
            """
            #include <cstdarg>
            #include <cstdio>
            #include <span>
            #include <vector>
            typedef long (*Visit)(unsigned long flags, long step);
            inline long visit(Visit f) { return f(0xF0000000UL, -3); }
            inline long same(long x) { return x; }
            inline std::vector<long> longs() { return {-1, 2}; }
            inline long last(std::span<const long> values) { return values.back(); }
            inline void lastOf(size_t* sizes) { sizes[1] = size_t{1} << 40; }
            typedef int (*Log)(const char* format, va_list arguments);
            inline int length(const char* format, va_list arguments) {
              return std::vsnprintf(nullptr, 0, format, arguments);
            }
            inline int logTo(Log log, const char* format, ...) {
              va_list arguments;
              va_start(arguments, format);
              const int result = log(format, arguments);
              va_end(arguments);
              return result;
            }
            inline int logTwo(Log log) { return logTo(log, "%d %s", 1234, "ab"); }
            """);
    String program =
        """
        System.out.println(visit(new Visit() {
          @Override public long call(long flags, long step) { return (flags >> 28) * step; }
        }));
        System.out.println(last(1, -7) + " " + last(new LongVector(4, -5).get()));
        var sizes = new org.bytedeco.javacpp.SizeTPointer(2);
        lastOf(sizes);
        System.out.println(sizes.get(1) + " " + longs().data().get(0) + " " + longs().data().get(1));
        System.out.println(logTwo(new Log() {
          @Override public int call(
              org.bytedeco.javacpp.BytePointer format, org.bytedeco.javacpp.Pointer arguments) {
            return length(format, arguments);
          }
        }));
        try {
          System.out.println(same(1L << 31));
        } catch (IllegalArgumentException refusal) {
          System.out.println("refused");
        }
        try {
          System.out.println(visit(new Visit() {
            @Override public long call(long flags, long step) { return flags; }
          }));
        } catch (IllegalArgumentException refusal) {
          System.out.println("refused");
        }
        """;
    String common = "-45\n-7 -5\n1099511627776 -1 2\n7\n";
    buildFor(WINDOWS_X86_64).run().succeeded();
    assertEquals(common + "refused\nrefused\n", run(WINDOWS_X86_64, program));
    buildFor(LINUX_ARM64).run().succeeded();
    assertEquals(common + "2147483648\n4026531840\n", run(LINUX_ARM64, program));
  }

  @Test
  void aFolderOfAnotherPlatformIsPassedOver() throws Exception {
    String code = "extern \"C\" int answer() { return 42; }";
    libraryInC(Platform.LINUX_X86_64, "x64", "answer", code);
    libraryInC(LINUX_ARM64, "arm", "answer", code);
    project().write("api.hpp", "extern \"C\" int answer();");
    assertRefused(
        buildFor(LINUX_ARM64, "-L", "x64", "-l", "answer"),
        "x64/libanswer.so is not built for linux-arm64");
    buildFor(LINUX_ARM64, "-L", "x64", "-L", "arm", "-l", "answer", "--bundle").run().succeeded();
    List<String> names =
        new Jar(folder.resolve("out/lib/demo.jar")).namesIn("demo/internal/linux-arm64/bundle/");
    assertTrue(names.contains("libanswer.so"), names::toString);
    assertFalse(names.contains("libstdc++.so.6"), "The binding has its own C++ library.");
  }

  @Test
  void aSysrootMayBeNamedByItsPrefixOrByTheFolderOfItsCLibrary() throws Exception {
    project().write("api.hpp", "#include <string>\ninline std::string text() { return \"a\"; }");
    for (Platform platform : List.of(LINUX_ARM64, WINDOWS_X86_64)) {
      buildFor(platform, "--sysroot", platform.systemFolder()).run().succeeded();
      var products = project().products();
      buildFor(platform, "--sysroot", platform + "=" + platform.sysroot()).run().succeeded();
      assertEquals(products, project().products());
    }
    assertRefused(buildFor(LINUX_ARM64, "--sysroot", "."), "is no sysroot for linux-arm64");
    assertRefused(buildFor(WINDOWS_X86_64, "--sysroot", "."), "is no sysroot of MinGW-w64");
    assertRefused(
        buildFor(LINUX_ARM64, "--sysroot", "nowhere"), "nowhere: there is no such folder");
  }
}
