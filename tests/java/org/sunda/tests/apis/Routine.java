package org.sunda.tests.apis;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * A function or method.
 *
 * @param defaults the default arguments of its last parameters
 */
record Routine(String name, Type result, List<Type> parameters, List<Code> defaults) {
  /**
   * Its definition, with new parameter names.
   *
   * @param qualifiers what follows the parameters
   * @param state what goes before the number of the arguments, such as {@code this->state += }
   */
  String define(Dice dice, String qualifiers, String state) {
    Set<String> taken = new HashSet<>();
    List<String> declared = new ArrayList<>();
    StringBuilder names = new StringBuilder();
    for (Type type : parameters) {
      String parameter = dice.nameOutside(taken);
      int index = declared.size() - required();
      declared.add(
          type.cpp() + " " + parameter + (index < 0 ? "" : " = " + defaults.get(index).cpp()));
      names.append(", ").append(parameter);
    }
    String sum = "::digests::all(%d%s)".formatted(dice.below(1 << 30), names);
    return "%s %s(%s) %s { return ::digests::make<%1$s>(%s%s); }"
        .formatted(result.cpp(), name, String.join(", ", declared), qualifiers, state, sum);
  }

  int required() {
    return parameters.size() - defaults.size();
  }

  /** No overload has a String beside an enum if that would make a {@code null} ambiguous. */
  private boolean needsFirstForms(int arity) {
    List<Type> given = parameters.subList(0, arity);
    return given.stream().anyMatch(Type::isEnum)
        && (arity > required() || given.stream().anyMatch(type -> type.cpp().endsWith("*")));
  }

  /** Calls it once with each number of arguments. The receiver ends with a dot or colons. */
  void check(Dice dice, Script script, String scope, Code receiver) {
    for (int arity = required(); arity <= parameters.size(); arity++) {
      Code arguments = Code.list(parameters.subList(0, arity).stream().map(Type::value).toList());
      String java =
          dice.oneIn(2) || needsFirstForms(arity) ? arguments.java() : arguments.plainJava();
      script.check(
          result,
          new Code(
              receiver.cpp() + name + "(" + arguments.cpp() + ")",
              receiver.java() + Report.methodOf(scope + "::" + name, arity) + "(" + java + ")"));
    }
  }
}
