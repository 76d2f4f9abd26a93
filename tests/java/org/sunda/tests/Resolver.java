package org.sunda.tests;

import java.lang.constant.ClassDesc;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.sunda.tests.JavaApi.Member;

/**
 * Chooses among overloads as section 15.12.2 of the Java specification does, on erased types and
 * without boxing. Types are descriptors. It stands in for javac, as a preset has too many calls.
 */
final class Resolver {
  static final String NULL = "null";

  private static final String OBJECT = "Ljava/lang/Object;";
  private static final Map<String, String> WIDENINGS =
      Map.of("B", "SIJFD", "S", "IJFD", "C", "IJFD", "I", "JFD", "J", "FD", "F", "D");

  private final JavaApi api;
  private final Map<String, Set<String>> supertypes = new HashMap<>();

  Resolver(JavaApi api) {
    this.api = api;
  }

  /**
   * Returns one overload if the call compiles, none if none fits, and several if it is ambiguous.
   */
  List<Member> resolve(List<Member> overloads, List<String> arguments) {
    List<Member> fitting =
        overloads.stream().filter(each -> areSubtypes(arguments, each.parameters())).toList();
    boolean spreads = fitting.isEmpty();
    List<Member> candidates =
        spreads ? overloads.stream().filter(each -> fitsSpread(each, arguments)).toList() : fitting;
    List<Member> best =
        candidates.stream()
            .filter(
                one ->
                    candidates.stream()
                        .allMatch(other -> isAsSpecific(one, other, arguments.size(), spreads)))
            .toList();
    return best.size() == 1 ? best : candidates;
  }

  /** The types of a varargs method's parameters, for a call with this many arguments. */
  static List<String> spread(Member method, int count) {
    List<String> types = new ArrayList<>(method.parameters());
    String element = types.removeLast().substring(1);
    types.addAll(Collections.nCopies(count - types.size(), element));
    return types;
  }

  private boolean fitsSpread(Member method, List<String> arguments) {
    return method.isVarargs()
        && arguments.size() >= method.parameters().size() - 1
        && areSubtypes(arguments, spread(method, arguments.size()));
  }

  private boolean isAsSpecific(Member one, Member other, int arguments, boolean spreads) {
    if (!spreads) {
      return areSubtypes(one.parameters(), other.parameters());
    }
    int count = Math.max(arguments, Math.max(one.parameters().size(), other.parameters().size()));
    return areSubtypes(spread(one, count), spread(other, count));
  }

  private boolean areSubtypes(List<String> from, List<String> to) {
    return from.size() == to.size()
        && IntStream.range(0, from.size()).allMatch(i -> isSubtype(from.get(i), to.get(i)));
  }

  private boolean isSubtype(String from, String to) {
    if (from.equals(to)) {
      return true;
    }
    if (from.length() == 1 || to.length() == 1) {
      return WIDENINGS.getOrDefault(from, "").contains(to);
    }
    if (from.equals(NULL) || to.equals(OBJECT)) {
      return true;
    }
    if (from.startsWith("[")) {
      return to.startsWith("[")
          && from.length() > 2
          && isSubtype(from.substring(1), to.substring(1));
    }
    return supertypes.computeIfAbsent(from, this::findSupertypes).contains(to);
  }

  private Set<String> findSupertypes(String descriptor) {
    Set<String> found = new HashSet<>(Set.of(descriptor));
    for (String parent : parents(descriptor.substring(1, descriptor.length() - 1))) {
      found.addAll(findSupertypes(ClassDesc.ofInternalName(parent).descriptorString()));
    }
    return found;
  }

  private List<String> parents(String name) {
    JavaApi.Type type = api.typeOrJdk(name);
    List<String> parents = new ArrayList<>();
    if (type != null && type.parent() != null) {
      parents.add(type.parent());
      parents.addAll(type.interfaces());
    }
    return parents;
  }
}
