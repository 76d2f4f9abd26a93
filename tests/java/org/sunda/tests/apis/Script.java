package org.sunda.tests.apis;

/** The three texts of one seed as they grow: its header, and a program in each language. */
final class Script {
  private final String namespace;
  private final StringBuilder header = new StringBuilder();
  private final StringBuilder probes = new StringBuilder();
  private final StringBuilder cpp = new StringBuilder();
  private final StringBuilder java = new StringBuilder();
  private int probeCount;
  private int checkCount;

  Script(String namespace) {
    this.namespace = namespace;
  }

  String namespace() {
    return "::" + namespace;
  }

  /** For a name that Java flattens into the global class. */
  String unique(String name) {
    return name + "_" + namespace;
  }

  void declare(String text) {
    header.append(text).append('\n');
  }

  /** Stands for a type's Java name, which the report gives as the result of a function. */
  String javaClassOf(String type) {
    String probe = unique("probe" + ++probeCount);
    probes.append("inline %s %s() { return {}; }\n".formatted(type, probe));
    return Report.resultOf(namespace + "::" + probe);
  }

  void run(Code statement) {
    cpp.append("  ").append(statement.cpp()).append(";\n");
    java.append("    ").append(statement.java()).append(";\n");
  }

  /** Both programs print the number of this expression. */
  void check(Type type, Code expression) {
    String label = "\"%s, check %d\"".formatted(namespace, ++checkCount);
    run(
        new Code(
            "::digests::print(%s, ::digests::of(%s))".formatted(label, expression.cpp()),
            "print(%s, %s)".formatted(label, type.digestOf(expression.java()))));
  }

  RandomApi finish() {
    String text = "#pragma once\n#include <digests.hpp>\nnamespace %s {\n%s%s}\n";
    return new RandomApi(
        namespace, text.formatted(namespace, header, probes), cpp.toString(), java.toString());
  }
}
