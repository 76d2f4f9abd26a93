package org.sunda.tests;

import java.io.IOException;
import java.nio.file.Path;

/** A project whose libraries are built as their vendor would, with the machine's own GCC. */
record Vendor(Project project) {
  Vendor(Path folder) {
    this(new Project(folder));
  }

  Path folder() {
    return project.folder();
  }

  Path write(String name, String text) throws IOException {
    return project.write(name, text);
  }

  void run(String program, Object... arguments) throws Exception {
    new Command(folder(), program).with(arguments).run().succeeded();
  }

  /** Builds a shared library, or an archive if its name ends in {@code .a}. */
  void library(String file, String code, Object... flags) throws Exception {
    Path source = write(file + ".cpp", code);
    boolean isArchive = file.endsWith(".a");
    new Command(folder(), "g++")
        .with("-std=c++20", "-fPIC", "-I.", "-L.", isArchive ? "-c" : "-shared", source)
        .with(flags)
        .with("-o", isArchive ? file + ".o" : file)
        .run()
        .succeeded();
    if (isArchive) {
      run("gcc-ar", "rcs", file, file + ".o");
    }
  }

  /** Binds {@code api.hpp}, with this folder as a library folder. */
  Command bind(Object... flags) {
    return project.build().with("-L", ".").with(flags);
  }

  /** Runs statements that have the binding's classes and functions in scope. */
  Command program(String statements, String... options) throws IOException {
    String imports = "import static demo.global.api.*;\n";
    return project
        .binding()
        .program(write("Main.java", imports + Javac.mainClass(statements)), options);
  }

  String evaluate(String expression) throws Exception {
    return program("System.out.print(" + expression + ");").run().succeeded().out();
  }
}
