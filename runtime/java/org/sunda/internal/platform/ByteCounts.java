package org.sunda.internal.platform;

import java.util.Locale;

/** Sizes as people write them. */
public final class ByteCounts {
  private static final String UNITS = "KMGT";
  // A larger unit is used only when it leaves at least three digits.
  private static final long NEXT_UNIT_FROM = 100 * 1024;

  private ByteCounts() {}

  public static String format(long bytes) {
    int unit = 0;
    long value = bytes;
    while (value >= NEXT_UNIT_FROM && unit < UNITS.length()) {
      value /= 1024;
      unit++;
    }
    return unit == 0 ? Long.toString(value) : Long.toString(value) + UNITS.charAt(unit - 1);
  }

  /** Parses digits followed by nothing, K, M, G, T (each with an optional B), or % of whole. */
  public static long parse(String text, long whole) {
    int digits = 0;
    while (digits < text.length() && Character.isDigit(text.charAt(digits))) {
      digits++;
    }
    String unit = text.substring(digits).strip().toUpperCase(Locale.ROOT);
    try {
      long number = Long.parseLong(text, 0, digits, 10);
      return switch (unit) {
        case "" -> number;
        case "%" -> Math.multiplyExact(number, whole) / 100;
        case "K", "KB" -> Math.multiplyExact(number, 1L << 10);
        case "M", "MB" -> Math.multiplyExact(number, 1L << 20);
        case "G", "GB" -> Math.multiplyExact(number, 1L << 30);
        case "T", "TB" -> Math.multiplyExact(number, 1L << 40);
        default -> throw notASize(text);
      };
    } catch (NumberFormatException | ArithmeticException e) {
      throw notASize(text);
    }
  }

  private static NumberFormatException notASize(String text) {
    return new NumberFormatException(
        "\"" + text + "\" is not a size. Write it like 4096, 512M, 2G or 50%.");
  }
}
