package org.bytedeco.javacpp;

/** A preset of JavaCPP's that changes its settings before its libraries are loaded. */
public interface LoadEnabled {
  void init(ClassProperties properties);
}
