package org.sunda.tool.natives;

/** Why one method can have no body. The message is a sentence or two: the cause, and the fix. */
final class Unbindable extends RuntimeException {
  Unbindable(String message) {
    super(message);
  }
}
