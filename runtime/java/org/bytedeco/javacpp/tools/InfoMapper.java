package org.bytedeco.javacpp.tools;

/**
 * A preset that gives rules to JavaCPP's parser. Sunda loads such classes, and never calls this.
 */
public interface InfoMapper {
  void map(InfoMap infoMap);
}
