package org.bytedeco.pytorch.extras;

import java.util.ArrayList;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Strict JSON, as maps, lists, strings, longs, doubles, booleans and null. */
final class Json {
  private static final int MOST_DEPTH = 16;
  private static final Pattern NUMBER =
      Pattern.compile("-?(0|[1-9]\\d*)(\\.\\d+)?([eE][+-]?\\d+)?");

  private final String text;
  private int position;

  private Json(String text) {
    this.text = text;
  }

  static Object parse(String text) throws MalformedWeights {
    Json json = new Json(text);
    Object value = json.value(0);
    json.skipSpace();
    if (json.position < text.length()) {
      throw json.error("text after the end");
    }
    return value;
  }

  static String quote(String string) {
    StringBuilder quoted = new StringBuilder("\"");
    for (char c : string.toCharArray()) {
      if (c < ' ' || c == '"' || c == '\\') {
        quoted.append("\\u").append(HexFormat.of().toHexDigits(c));
      } else {
        quoted.append(c);
      }
    }
    return quoted.append('"').toString();
  }

  private Object value(int depth) throws MalformedWeights {
    if (depth > MOST_DEPTH) {
      throw error("too much nesting");
    } else if (take("{")) {
      return object(depth);
    } else if (take("[")) {
      return array(depth);
    } else if (take("\"")) {
      return string();
    } else if (take("true")) {
      return true;
    } else if (take("false")) {
      return false;
    }
    return take("null") ? null : number();
  }

  private Map<String, Object> object(int depth) throws MalformedWeights {
    Map<String, Object> members = new LinkedHashMap<>();
    if (take("}")) {
      return members;
    }
    do {
      require("\"");
      String key = string();
      if (members.containsKey(key)) {
        throw error("a second " + key);
      }
      require(":");
      members.put(key, value(depth + 1));
    } while (take(","));
    require("}");
    return members;
  }

  private List<Object> array(int depth) throws MalformedWeights {
    List<Object> elements = new ArrayList<>();
    if (take("]")) {
      return elements;
    }
    do {
      elements.add(value(depth + 1));
    } while (take(","));
    require("]");
    return elements;
  }

  private String string() throws MalformedWeights {
    StringBuilder string = new StringBuilder();
    for (char c = next(); c != '"'; c = next()) {
      if (c < ' ') {
        throw error("a control character in a string");
      }
      string.append(c == '\\' ? escaped() : c);
    }
    return string.toString();
  }

  private char escaped() throws MalformedWeights {
    char c = next();
    int simple = "\"\\/bfnrt".indexOf(c);
    if (simple >= 0) {
      return "\"\\/\b\f\n\r\t".charAt(simple);
    }
    String digits = c == 'u' ? new String(new char[] {next(), next(), next(), next()}) : "?";
    if (!digits.chars().allMatch(HexFormat::isHexDigit)) {
      throw error("a bad escape");
    }
    return (char) HexFormat.fromHexDigits(digits);
  }

  private Object number() throws MalformedWeights {
    Matcher number = NUMBER.matcher(text).region(position, text.length());
    if (!number.lookingAt()) {
      throw error("no value");
    }
    position = number.end();
    try {
      return Long.valueOf(number.group());
    } catch (NumberFormatException e) {
      return Double.valueOf(number.group());
    }
  }

  private char next() throws MalformedWeights {
    if (position == text.length()) {
      throw error("an unfinished string");
    }
    return text.charAt(position++);
  }

  private boolean take(String token) {
    skipSpace();
    boolean isNext = text.startsWith(token, position);
    position += isNext ? token.length() : 0;
    return isNext;
  }

  private void require(String token) throws MalformedWeights {
    if (!take(token)) {
      throw error("no " + token);
    }
  }

  private void skipSpace() {
    while (position < text.length() && " \t\n\r".indexOf(text.charAt(position)) >= 0) {
      position++;
    }
  }

  private MalformedWeights error(String found) {
    return new MalformedWeights("its JSON header has %s at character %d", found, position);
  }
}
