package org.sunda.tests.apis;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.HashMap;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The Java names that a build chose. Names depend on the other APIs of the same build. */
public final class Report {
  private static final Pattern ENTRY =
      Pattern.compile("\"name\":\"(random[^\"]*)\".*\"status\":\"(\\w+)\",\"java\":\"([^\"]*)\".*");
  private static final Pattern METHOD = Pattern.compile("(\\S+) \\S+\\.([^.(]+)\\(([^)]*)\\)");
  private static final Pattern BLANK = Pattern.compile("«[^»]*»");

  private final Map<String, String> names = new HashMap<>();

  /** Fails if any declaration of a random API was left out. */
  public Report(String json) {
    for (MatchResult entry : ENTRY.matcher(json).results().toList()) {
      assertEquals("bound", entry.group(2), entry.group());
      for (MatchResult method : METHOD.matcher(entry.group(3)).results().toList()) {
        int arity = method.group(3).isEmpty() ? 0 : method.group(3).split(",").length;
        names.putIfAbsent(resultOf(entry.group(1)), method.group(1));
        names.putIfAbsent(methodOf("::" + entry.group(1), arity), method.group(2));
      }
    }
  }

  static String resultOf(String function) {
    return "«" + function + "»";
  }

  static String methodOf(String function, int arity) {
    return "«" + function + "/" + arity + "»";
  }

  public String fillIn(String java) {
    return BLANK
        .matcher(java)
        .replaceAll(
            blank -> {
              assertTrue(names.containsKey(blank.group()), blank.group() + " is not in the report");
              return Matcher.quoteReplacement(names.get(blank.group()));
            });
  }
}
