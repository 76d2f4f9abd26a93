package org.bytedeco.javacpp;

import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.sunda.internal.platform.Log;

/** Tells a program that its close of a raw pointer freed nothing. */
final class UnclaimedResults {
  private static final Set<String> WARNED = ConcurrentHashMap.newKeySet();

  private UnclaimedResults() {}

  static void warnOnce(Class<?> type) {
    if (WARNED.add(type.getName())) {
      Log.warn(
          "close() did nothing to a "
              + type.getName()
              + ", since nothing says that the caller owns it. If it does, add returns = \"owned\""
              + " to a rule in sunda.toml for the function that returned it. If not, leave it"
              + " open.",
          null);
    }
  }
}
