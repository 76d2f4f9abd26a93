package org.sunda.tests;

import java.lang.constant.ClassDesc;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.sunda.tests.JavaApi.Member;

/**
 * The published members that Sunda's classes lack, in few lines. {@code Pen} stands for all of that
 * class's members, {@code Pen.ink} for all of that name, and {@code Pen.ink(int)} for one.
 */
final class MissingMembers {
  private MissingMembers() {}

  static List<String> of(JavaApi published, String classPattern, JavaApi ours) {
    List<String> lines = new ArrayList<>();
    for (JavaApi.Type type : published.publicTypes(classPattern)) {
      String owner = type.name().replaceAll(".*/", "");
      Predicate<Member> isMissing = member -> !ours.offers(type.name(), member);
      Collection<Member> members = type.members().values();
      if (!members.isEmpty() && members.stream().allMatch(isMissing)) {
        lines.add(owner);
        continue;
      }
      members.stream()
          .collect(Collectors.groupingBy(Member::name))
          .forEach((name, all) -> lines.addAll(among(owner + "." + name, all, isMissing)));
    }
    return lines.stream().sorted().toList();
  }

  /** The lines that were added to a list, after "+", and those that were removed, after "-". */
  static List<String> changes(List<String> before, List<String> after) {
    List<String> added = new ArrayList<>(after);
    List<String> removed = new ArrayList<>();
    for (String line : before) {
      if (!added.remove(line)) {
        removed.add("- " + line);
      }
    }
    return Stream.concat(added.stream().map(line -> "+ " + line), removed.stream()).toList();
  }

  private static List<String> among(String name, List<Member> all, Predicate<Member> isMissing) {
    return all.stream().allMatch(isMissing)
        ? List.of(name)
        : all.stream().filter(isMissing).map(member -> name + parameters(member)).toList();
  }

  private static String parameters(Member member) {
    return member.isField()
        ? " field"
        : member.parameters().stream()
            .map(type -> ClassDesc.ofDescriptor(type).displayName())
            .collect(Collectors.joining(", ", "(", ")"));
  }
}
