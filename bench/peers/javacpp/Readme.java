package presets;

import org.bytedeco.javacpp.FunctionPointer;
import org.bytedeco.javacpp.annotation.Platform;
import org.bytedeco.javacpp.annotation.Properties;
import org.bytedeco.javacpp.tools.Info;
import org.bytedeco.javacpp.tools.InfoMap;
import org.bytedeco.javacpp.tools.InfoMapper;

/** What JavaCPP must be told to bind the README's header. */
@Properties(value = @Platform(include = "api.hpp"), target = "api", global = "api.global.api")
public class Readme implements InfoMapper {
  @Override
  public void map(InfoMap infos) {
    infos.put(new Info("std::vector<std::string>").pointerTypes("StringVector").define());
    infos.put(new Info("std::function<int(int)>").pointerTypes("Rate"));
  }

  public static class Rate extends FunctionPointer {
    protected Rate() {
      allocate();
    }

    private native void allocate();

    public native int call(int sacks);
  }
}
