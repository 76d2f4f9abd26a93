package org.sunda.tool;

import java.util.List;
import java.util.Map;

/**
 * A preset class, once it has run.
 *
 * @param settings of its own annotations
 * @param infos in the order that it gave them
 */
record Preset(String name, Map<String, List<String>> settings, List<Entry> infos) {
  /** An {@code Info}, with the C++ names for which it counts. */
  record Entry(List<String> names, Map<String, List<String>> settings) {}
}
