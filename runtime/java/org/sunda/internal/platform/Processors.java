package org.sunda.internal.platform;

/** A machine's hardware threads, the cores that run them, and the chips that hold those. */
public record Processors(int threads, int cores, int chips) {
  /** Takes what the system has told, where zero means that it has not. */
  public static Processors orGuess(int threads, int cores, int chips) {
    int known = threads > 0 ? threads : Runtime.getRuntime().availableProcessors();
    return new Processors(known, cores > 0 ? cores : known, Math.max(chips, 1));
  }
}
