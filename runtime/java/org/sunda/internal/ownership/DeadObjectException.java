package org.sunda.internal.ownership;

/** A native object was used after it was closed or moved, or after what it points into was. */
public final class DeadObjectException extends NullPointerException {
  private static final long serialVersionUID = 1;

  public DeadObjectException(String message) {
    super(message);
  }
}
