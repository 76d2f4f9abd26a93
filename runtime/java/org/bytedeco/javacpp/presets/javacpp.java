package org.bytedeco.javacpp.presets;

import org.bytedeco.javacpp.annotation.Platform;
import org.bytedeco.javacpp.annotation.Properties;

/** What JavaCPP's presets inherit. This runtime has no JNI library of its own for it to name. */
@Properties(value = @Platform, global = "org.bytedeco.javacpp.presets.javacpp")
public class javacpp {
  public javacpp() {}
}
