package org.bytedeco.javacpp.tools;

import java.util.Properties;

/** A preset that JavaCPP tells about its build. Sunda loads such classes, and never calls this. */
public interface BuildEnabled {
  void init(Logger logger, Properties properties, String encoding);
}
