package org.sunda.tests;

import static org.junit.jupiter.api.Assertions.fail;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** One run of the programs of several cases in turn, since a JVM is slow to start under QEMU. */
record SharedJvm(List<String> names, Command.Result whole) {
  private static final String END = "-- the end of a program --\n";

  /** A lifetime case counts all that the process holds, and may print as it exits. */
  static boolean suits(List<String> names) {
    return Platform.TESTED == Platform.LINUX_ARM64
        && names.size() > 1
        && names.stream().noneMatch(name -> name.startsWith("lifetime-"));
  }

  static SharedJvm run(List<String> names, Binding binding) throws Exception {
    Command java = binding.java(List.of(Command.ROOT.resolve("tests/support/support/InTurn.java")));
    java.with("support.InTurn");
    for (String name : names) {
      Path classes = Files.createTempDirectory(binding.output(), name);
      Path main = CasesTest.CASES.resolve(name).resolve("Main.java");
      Javac.compile(List.of(main), binding.jars(), classes);
      java.with(classes);
    }
    return new SharedJvm(names, java.run());
  }

  /** What one of them printed. The last also answers for how the JVM ended. */
  Command.Result resultOf(String name) {
    int index = names.indexOf(name);
    String[] outs = whole.out().split(END, -1);
    String[] errs = whole.err().split(END, -1);
    if (index + 1 >= outs.length || index + 1 >= errs.length) {
      return fail("the JVM ended in " + names.get(outs.length - 1) + ":\n" + whole);
    }
    return name.equals(names.getLast())
        ? new Command.Result(
            whole.status(), outs[index] + outs[index + 1], errs[index] + errs[index + 1])
        : new Command.Result(0, outs[index], errs[index]);
  }
}
