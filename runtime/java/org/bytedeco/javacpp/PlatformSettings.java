package org.bytedeco.javacpp;

import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.net.URL;
import java.nio.charset.StandardCharsets;
import java.util.Properties;
import org.sunda.internal.platform.Settings;

/** Does the work of {@code Loader.loadProperties}: how a platform names its files. */
final class PlatformSettings {
  private static final String KNOWN = "(linux|windows|macosx|ios|android|freebsd)-.*";
  // These choose one of JavaCPP's compilers, and are no part of the platform's name.
  private static final String TOOLCHAIN = "-(cuda|mingw|gcc|clang)$";

  private PlatformSettings() {}

  static Properties of(String name, String defaults) {
    String chosen = name != null ? name : Loader.getPlatform();
    boolean isKnown = chosen.matches(KNOWN) || fileOf(chosen) != null;
    String model = isKnown || defaults == null ? chosen : defaults;
    boolean isWindows = model.startsWith("windows");
    boolean isApple = model.startsWith("macosx") || model.startsWith("ios");
    Properties settings = new Properties();
    settings.setProperty("platform", model.replaceFirst(TOOLCHAIN, ""));
    settings.setProperty("platform.path.separator", isWindows ? ";" : ":");
    settings.setProperty("platform.library.prefix", isWindows ? "" : "lib");
    settings.setProperty(
        "platform.library.suffix", isWindows ? ".dll" : isApple ? ".dylib" : ".so");
    settings.setProperty("platform.executable.prefix", "");
    settings.setProperty("platform.executable.suffix", isWindows ? ".exe" : "");
    read(fileOf(model), settings);
    for (String key : System.getProperties().stringPropertyNames()) {
      if (key.startsWith(Settings.PREFIX + "platform.")) {
        settings.setProperty(key.substring(Settings.PREFIX.length()), System.getProperty(key));
      }
    }
    return settings;
  }

  private static URL fileOf(String name) {
    return Resources.at(Loader.class, "/org/bytedeco/javacpp/properties/" + name + ".properties");
  }

  private static void read(URL file, Properties settings) {
    if (file == null) {
      return;
    }
    try (InputStream in = file.openStream()) {
      settings.load(new InputStreamReader(in, StandardCharsets.UTF_8));
    } catch (IOException e) {
      throw new UncheckedIOException("Cannot read " + file, e);
    }
  }
}
