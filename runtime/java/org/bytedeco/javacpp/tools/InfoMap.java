package org.bytedeco.javacpp.tools;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;

/** A preset's rules for JavaCPP's parser, by C++ name as it is written. Null is for all names. */
@SuppressWarnings("serial")
public class InfoMap extends HashMap<String, List<Info>> {
  public InfoMap() {}

  /** Returns the rules for a name, which may be none. */
  public List<Info> get(String cppName) {
    return getOrDefault(cppName, new ArrayList<>());
  }

  /** Returns one of the rules for a name, or null if it has none. */
  public Info get(int index, String cppName) {
    List<Info> rules = get(cppName);
    return rules.isEmpty() ? null : rules.get(index);
  }

  public Info getFirst(String cppName) {
    return get(0, cppName);
  }

  /** Adds a rule under each of its names: at {@code index}, or last if that is negative. */
  public InfoMap put(int index, Info info) {
    for (String name : info.cppNames == null ? new String[] {null} : info.cppNames) {
      List<Info> rules = computeIfAbsent(name, unused -> new ArrayList<>());
      if (!rules.contains(info)) {
        rules.add(index < 0 ? rules.size() : index, info);
      }
    }
    return this;
  }

  public InfoMap put(Info info) {
    return put(-1, info);
  }

  public InfoMap putFirst(Info info) {
    return put(0, info);
  }
}
