package org.sunda.tests;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** How many public members some published classes declare, and which of them Sunda's lack. */
record Parity(int total, List<String> missing) {
  static Parity of(JavaApi published, String classPattern, JavaApi ours) {
    int total = 0;
    List<String> missing = new ArrayList<>();
    for (JavaApi.Type type : published.publicTypes(classPattern)) {
      for (JavaApi.Member member : type.members().values()) {
        total++;
        if (!ours.offers(type.name(), member)) {
          missing.add(type.name() + " " + member.key() + member.result());
        }
      }
    }
    return new Parity(total, missing);
  }

  int found() {
    return total - missing.size();
  }

  double percent() {
    return 100.0 * found() / Math.max(total, 1);
  }

  @Override
  public String toString() {
    return String.format(Locale.ROOT, "%.2f%% (%d of %d members)", percent(), found(), total);
  }
}
