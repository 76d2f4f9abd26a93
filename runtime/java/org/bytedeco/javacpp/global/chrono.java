package org.bytedeco.javacpp.global;

import org.bytedeco.javacpp.annotation.Properties;

/** The global class of the {@code chrono} preset, which has no free functions. */
@Properties(inherit = org.bytedeco.javacpp.presets.chrono.class)
public class chrono {
  public chrono() {}
}
