package org.bytedeco.javacpp.presets;

import java.io.File;
import java.util.Arrays;
import org.bytedeco.javacpp.ClassProperties;
import org.bytedeco.javacpp.LoadEnabled;
import org.bytedeco.javacpp.annotation.Platform;
import org.bytedeco.javacpp.annotation.Properties;

/** What JavaCPP's presets inherit. This runtime has no JNI library of its own for it to name. */
@Properties(
    value = {
      @Platform(compiler = "cpp11"),
      // JavaCPP's jar for Windows has these, for the presets that MSVC built.
      @Platform(
          value = "windows",
          preload = {
            "vcruntime140",
            "vcruntime140_1",
            "vcruntime140_threads",
            "msvcp140",
            "msvcp140_1",
            "msvcp140_2",
            "concrt140",
            "vcomp140",
            "libomp140.x86_64"
          })
    },
    global = "org.bytedeco.javacpp.presets.javacpp")
public class javacpp implements LoadEnabled {
  public javacpp() {}

  /** In one of Visual Studio's command prompts, its copies of those libraries are found too. */
  @Override
  public void init(ClassProperties properties) {
    String redistributables = System.getenv("VCToolsRedistDir");
    if (redistributables == null || !"windows-x86_64".equals(properties.getProperty("platform"))) {
      return;
    }
    File[] folders = new File(redistributables, "x64").listFiles(File::isDirectory);
    if (folders != null) {
      properties.addAll(
          "platform.preloadpath", Arrays.stream(folders).map(File::getPath).sorted().toList());
    }
  }
}
