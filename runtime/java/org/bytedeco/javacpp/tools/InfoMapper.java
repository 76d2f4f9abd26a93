package org.bytedeco.javacpp.tools;

/** A preset with rules for its headers. {@code sunda build --javacpp} asks it for them. */
public interface InfoMapper {
  void map(InfoMap infoMap);
}
