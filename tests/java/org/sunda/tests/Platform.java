package org.sunda.tests;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** A platform that Sunda builds for, and how the tests compile and run their own code for it. */
public enum Platform {
  LINUX_X86_64("linux-x86_64"),
  LINUX_ARM64("linux-arm64"),
  WINDOWS_X86_64("windows-x86_64");

  /** The one that the tests' programs run on. {@code junit_on} in scripts/test.sh chooses it. */
  public static final Platform TESTED =
      Stream.of(values())
          .filter(platform -> platform.target.equals(System.getProperty("tested.jvm")))
          .findFirst()
          .orElse(LINUX_X86_64);

  private final String target;

  Platform(String target) {
    this.target = target;
  }

  /** Its name for {@code --target}. */
  @Override
  public String toString() {
    return target;
  }

  public boolean isWindows() {
    return this == WINDOWS_X86_64;
  }

  public boolean isEmulated() {
    return this != LINUX_X86_64;
  }

  /** Skips a test of something that only Linux has. */
  static void assumeLinux(String feature) {
    assumeTrue(!TESTED.isWindows(), "Windows has no " + feature);
  }

  /** Its JDK 25, with native access on. */
  Command java(Path directory) {
    return dev(directory).with("java", isEmulated() ? this : 25);
  }

  Command program(Path directory, Path file) {
    return isEmulated() ? dev(directory).with("emulate", this, file) : new Command(directory, file);
  }

  /** An emulator that installed itself would say so among the program's errors. */
  private Command dev(Path directory) {
    libraries();
    return Command.dev(directory);
  }

  /** The folder of its real libraries, which has {@code include} and {@code lib}. */
  Path libraries() {
    Path prefix =
        isEmulated() ? Fetched.folderOf(target) : Path.of(System.getenv("SUNDA_LIBRARIES"));
    return isWindows() ? prefix.resolve("Library") : prefix;
  }

  String sharedLibraryFile(String name) {
    return isWindows() ? name + ".dll" : "lib" + name + ".so";
  }

  /** Clang, with no part of Sunda between. */
  Command compiler(Path directory) {
    return new Command(directory, "clang++").with(compilerFlags().toArray()).with("-std=c++20");
  }

  /** Compiles {@code NAME.cpp} and the like into a shared library, which {@code -l NAME} finds. */
  Command sharedLibrary(Path directory, Path folder, String name) {
    Path file = folder.resolve(sharedLibraryFile(name));
    return compiler(directory)
        .with("-O1", "-shared", "-fPIC", "-o", file)
        .with(
            isWindows()
                ? "-Wl,--out-implib," + folder.resolve("lib" + name + ".dll.a")
                : "-Wl,-soname," + file.getFileName());
  }

  /** The conda prefix that Sunda's own build has for it. */
  Path sysroot() {
    return Command.ROOT.resolve("build/stage/libexec/sunda/sysroots").resolve(target);
  }

  /** The part of that with the C library, which a compiler calls the sysroot. */
  Path systemFolder() {
    return sysroot().resolve(triple() + (isWindows() ? "/sysroot/usr" : "/sysroot"));
  }

  private String triple() {
    return isWindows() ? "x86_64-w64-mingw32" : "aarch64-conda-linux-gnu";
  }

  List<String> compilerFlags() {
    if (!isEmulated()) {
      return List.of();
    }
    Path gcc = sysroot().resolve("lib/gcc/" + triple() + "/15.2.0");
    Stream<String> own =
        isWindows()
            ? Stream.of(
                "-femulated-tls", // As GCC does, whose standard library this is.
                "-nostdinc++",
                "-isystem" + gcc.resolve("include/c++"),
                "-isystem" + gcc.resolve("include/c++/" + triple()),
                "-L" + gcc,
                "-B" + gcc)
            : Stream.of("--gcc-install-dir=" + gcc);
    Stream<String> common =
        Stream.of(
            "--no-default-config",
            "-Qunused-arguments",
            "--target=" + triple(),
            "--sysroot=" + systemFolder(),
            "-fuse-ld=lld",
            "-pthread");
    return Stream.concat(common, own).toList();
  }
}
