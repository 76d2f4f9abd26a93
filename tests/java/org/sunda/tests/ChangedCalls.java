package org.sunda.tests;

import java.lang.constant.ClassDesc;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.sunda.tests.JavaApi.Member;

/** Finds calls that compile against a published API, and against Sunda's fail or mean another. */
final class ChangedCalls {
  private static final int MOST_SPREAD = 2;

  private final JavaApi published;
  private final JavaApi ours;
  private final Resolver before;
  private final Resolver after;
  private int compared;

  ChangedCalls(JavaApi published, JavaApi ours) {
    this.published = published;
    this.ours = ours;
    before = new Resolver(published);
    after = new Resolver(ours);
  }

  int compared() {
    return compared;
  }

  /** Returns a line for each changed call, which starts with the kind of change. */
  List<String> find(String classPattern) {
    List<String> changes = new ArrayList<>();
    for (JavaApi.Type type : published.publicTypes(classPattern)) {
      Map<String, List<Member>> present = ours.overloads(type.name());
      String owner = type.name().replaceAll(".*/", "");
      published
          .overloads(type.name())
          .forEach(
              (name, overloads) ->
                  changes.addAll(
                      compare(
                          owner + "." + name, overloads, present.getOrDefault(name, List.of()))));
    }
    return changes.stream().sorted().toList();
  }

  private List<String> compare(String name, List<Member> old, List<Member> present) {
    Set<String> kept = present.stream().map(Member::key).collect(Collectors.toSet());
    List<String> changes = new ArrayList<>();
    for (List<String> arguments : calls(old)) {
      List<Member> was = before.resolve(old, arguments);
      // A member that is missing counts against parity instead.
      if (was.size() != 1 || !kept.contains(was.getFirst().key())) {
        continue;
      }
      compared++;
      List<Member> is = after.resolve(present, arguments);
      String change = change(was.getFirst(), is);
      if (change != null) {
        String signatures = is.stream().map(ChangedCalls::text).collect(Collectors.joining(" or "));
        changes.add(
            "%s: %s(%s) was %s, is %s"
                .formatted(change, name, text(arguments), text(was.getFirst()), signatures));
      }
    }
    return changes;
  }

  private static String change(Member was, List<Member> is) {
    if (is.size() != 1) {
      return is.isEmpty() ? "refused" : "ambiguous";
    }
    if (!is.getFirst().key().equals(was.key())) {
      return "captured";
    }
    return was.isStatic() && !is.getFirst().isStatic() ? "not static" : null;
  }

  /** The types of the arguments that programs are likely to give these overloads. */
  static Set<List<String>> calls(List<Member> overloads) {
    Set<List<String>> calls = new LinkedHashSet<>();
    for (Member method : overloads) {
      calls.add(method.parameters());
      for (int values = 0; method.isVarargs() && values <= MOST_SPREAD; values++) {
        calls.add(Resolver.spread(method, method.parameters().size() - 1 + values));
      }
      for (int position : method.defaulted()) {
        List<String> arguments = new ArrayList<>(method.parameters());
        if (arguments.set(position, Resolver.NULL).length() > 1) {
          calls.add(arguments);
        }
      }
    }
    for (List<String> call : List.copyOf(calls)) {
      calls.add(call.stream().map(type -> type.equals("J") ? "I" : type).toList());
    }
    return calls;
  }

  private static String text(Member method) {
    String types = text(method.parameters());
    return "(" + (method.isVarargs() ? types.replaceAll("\\[]$", "...") : types) + ")";
  }

  private static String text(List<String> types) {
    return types.stream()
        .map(type -> type.equals(Resolver.NULL) ? type : ClassDesc.ofDescriptor(type).displayName())
        .collect(Collectors.joining(", "));
  }
}
