package org.bytedeco.javacpp.presets;

import org.bytedeco.javacpp.annotation.Platform;
import org.bytedeco.javacpp.annotation.Properties;

/** What JavaCPP's presets inherit. This runtime has no JNI library of its own for it to name. */
@Properties(
    value = {
      @Platform,
      // JavaCPP's jar for Windows has these, for the presets that MSVC built.
      @Platform(
          value = "windows",
          preload = {
            "vcruntime140",
            "vcruntime140_1",
            "msvcp140",
            "concrt140",
            "vcomp140",
            "libomp140.x86_64"
          })
    },
    global = "org.bytedeco.javacpp.presets.javacpp")
public class javacpp {
  public javacpp() {}
}
