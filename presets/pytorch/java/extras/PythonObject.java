package org.bytedeco.pytorch.extras;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * A value in a {@link Checkpoint} that only Python could make, such as an {@code
 * argparse.Namespace} or a class. This is the file's description of it, and nothing has been run.
 * Its parts are the same kinds of value as the checkpoint's, but may lead back to this object.
 */
public final class PythonObject {
  private final String type;
  private final List<Object> arguments;
  private final Map<Object, Object> items = new LinkedHashMap<>();
  private Object state;

  PythonObject(String type, List<Object> arguments) {
    this.type = type;
    this.arguments = arguments;
  }

  /** Returns the name of its class, or of the function that makes it, with the module's. */
  public String type() {
    return type;
  }

  /** Returns what Python would pass to that. */
  public List<Object> arguments() {
    return arguments;
  }

  /** Returns its items if it is a kind of dict, or by index if it is a kind of list. */
  public Map<Object, Object> items() {
    return items;
  }

  /** Returns its state, which for most classes is a map of the attributes, or else null. */
  public Object state() {
    return state;
  }

  void setState(Object state) {
    this.state = state;
  }

  @Override
  public String toString() {
    return "<" + type + ">";
  }
}
