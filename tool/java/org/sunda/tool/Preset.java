package org.sunda.tool;

import java.util.List;
import java.util.Map;

/**
 * A preset class, once it has run.
 *
 * @param binding the jar with Sunda's binding of it, if it is inherited and has one; else empty
 * @param settings of its own annotations
 * @param infos in the order that it gave them
 */
record Preset(String name, String binding, Map<String, List<String>> settings, List<Entry> infos) {
  /** An {@code Info}, with the C++ names for which it counts. An empty one stands for all. */
  record Entry(List<String> names, Map<String, List<String>> settings) {}

  /** Returns an empty string if it has no such setting. */
  String setting(String key) {
    return Settings.lastOf(settings, key);
  }
}
