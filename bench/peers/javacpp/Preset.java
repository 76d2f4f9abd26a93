package presets;

import org.bytedeco.javacpp.annotation.Platform;
import org.bytedeco.javacpp.annotation.Properties;
import org.bytedeco.javacpp.tools.Info;
import org.bytedeco.javacpp.tools.InfoMap;
import org.bytedeco.javacpp.tools.InfoMapper;

/** Has JavaCPP give api.hpp the names that Sunda does. */
@Properties(value = @Platform(include = "api.hpp"), target = "api", global = "api.global.api")
public class Preset implements InfoMapper {
  @Override
  public void map(InfoMap infos) {
    infos.put(new Info("std::vector<double>").pointerTypes("DoubleVector").define());
    infos.put(new Info("api::Walker").virtualize());
    infos.put(new Info("api::endsCriticalInBoth").annotations("@CriticalRegion", "@NoException"));
  }
}
