package org.sunda.internal.call;

import java.util.ArrayList;
import java.util.List;

/** One conversion in a format of {@code printf} or {@code scanf}, such as {@code %-8.*ld}. */
final class FormatConversion {
  /** For a width or precision that is not given. */
  static final int NONE = -1;

  /** For a position: the argument after the last one that was read. */
  static final int NEXT = 0;

  /** The letter of a conversion that C does not have, such as SQLite's {@code %q}. */
  static final char OWN = '?';

  private static final List<String> SIZES = List.of("hh", "ll", "h", "l", "j", "z", "t", "L", "q");
  private static final String INTEGERS = "diouxXn";
  private static final String FRACTIONS = "aAeEfFgG";

  final int start;

  /** The argument that {@code %2$s} names, counted from one. */
  final int position;

  /** The positions of the arguments that stars stand for. */
  final List<Integer> stars = new ArrayList<>(0);

  int width = NONE;
  int precision = NONE;
  boolean hasStarPrecision;

  /** Whether {@code scanf} allocates the text, and stores a pointer to it. */
  boolean allocates;

  String size = "";
  char letter;

  private final String format;
  private boolean takesArgument = true;
  private int end;

  private FormatConversion(String format, int start, boolean isScan) {
    this.format = format;
    this.start = start;
    end = start + 1;
    position = readPosition();
    if (isScan) {
      takesArgument = !skip("*");
      skip("'");
      width = readNumber();
      allocates = skip("m");
    } else {
      readPrintOptions();
    }
    readLetter(isScan);
  }

  /** Returns those that read an argument, in order. */
  static List<FormatConversion> allIn(String format, boolean isScan) {
    List<FormatConversion> all = new ArrayList<>();
    for (int percent = format.indexOf('%'); percent >= 0; ) {
      FormatConversion conversion = new FormatConversion(format, percent, isScan);
      if (conversion.takesArgument) {
        all.add(conversion);
      }
      percent = format.indexOf('%', conversion.end);
    }
    return all;
  }

  boolean isInteger() {
    return INTEGERS.indexOf(letter) >= 0;
  }

  boolean isFraction() {
    return FRACTIONS.indexOf(letter) >= 0;
  }

  private void readPrintOptions() {
    while (end < format.length() && "-+ #0',!".indexOf(format.charAt(end)) >= 0) {
      end++;
    }
    if (!readStar()) {
      width = readNumber();
    }
    if (skip(".")) {
      hasStarPrecision = readStar();
      precision = hasStarPrecision ? NONE : Math.max(0, readNumber());
    }
  }

  private void readLetter(boolean isScan) {
    for (String each : SIZES) {
      if (size.isEmpty() && skip(each)) {
        size = each;
      }
    }
    letter = end < format.length() ? format.charAt(end) : '\0';
    boolean isText = "cs".indexOf(letter) >= 0 || (isScan && letter == '[');
    boolean isKnown =
        isInteger()
            || (isFraction() && List.of("", "l", "L").contains(size))
            || (isText && List.of("", "l").contains(size))
            || (letter == 'p' && size.isEmpty());
    // What looked like a size was the library's own letter, so the next character is plain text.
    end += isKnown || size.isEmpty() ? 1 : 0;
    if (isKnown && letter == '[') {
      skip("^");
      int close = format.indexOf(']', end + 1);
      end = close < 0 ? format.length() : close + 1;
    } else if (!isKnown) {
      boolean isPlain = letter == '%' || letter == '\0' || (letter == 'm' && !isScan);
      takesArgument &= !isPlain || !size.isEmpty() || !stars.isEmpty();
      letter = OWN;
    }
  }

  private boolean readStar() {
    return skip("*") && stars.add(readPosition());
  }

  private int readPosition() {
    int before = end;
    int number = readNumber();
    if (number > 0 && skip("$")) {
      return number;
    }
    end = before;
    return NEXT;
  }

  private int readNumber() {
    long number = NONE;
    for (; end < format.length() && format.charAt(end) >= '0' && format.charAt(end) <= '9'; end++) {
      number = Math.min(Integer.MAX_VALUE, Math.max(0, number) * 10 + format.charAt(end) - '0');
    }
    return (int) number;
  }

  private boolean skip(String text) {
    boolean isThere = format.startsWith(text, end);
    end += isThere ? text.length() : 0;
    return isThere;
  }

  @Override
  public String toString() {
    return format.substring(start, Math.min(end, format.length()));
  }
}
