package org.bytedeco.javacpp.tools;

import java.util.Properties;

/** A preset that is told about its build, before it is asked for its rules. */
public interface BuildEnabled {
  void init(Logger logger, Properties properties, String encoding);
}
