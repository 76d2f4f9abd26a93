package harbour.presets;

import org.bytedeco.javacpp.*;
import org.bytedeco.javacpp.annotation.*;
import org.bytedeco.javacpp.tools.*;

@Properties(
    value = {
      @Platform(include = "harbour.hpp", pragma = "once"),
      @Platform(value = "android", include = "android.hpp")
    },
    target = "harbour",
    global = "harbour.global.port",
    helper = "harbour.helper.port")
public class port implements InfoMapper, LoadEnabled, BuildEnabled {
  private String platform;

  @Override
  public void init(ClassProperties properties) {
    properties.addAll("platform.link", "harbour@.1");
  }

  @Override
  public void init(Logger logger, java.util.Properties properties, String encoding) {
    platform = properties.getProperty("platform");
  }

  @Override
  public void map(InfoMap infos) {
    infos
        .put(new Info("HARBOUR_API").cppTypes().annotations())
        .put(new Info("harbour.hpp").linePatterns("// BEGIN INTERNAL", "// END INTERNAL").skip())
        .put(new Info("BERTHS").cppTypes("int", "int"))
        .put(new Info("BOOL").cast().valueTypes("boolean"))
        .put(new Info("Cargo").skip().pointerTypes("Cargo"))
        .put(new Info("Spot").cast().pointerTypes("Spot", "IntBuffer", "int[]").base("IntPointer"))
        .put(new Info("Depths").cast().pointerTypes("FloatPointer"))
        .put(new Info("port::Wind").enumerate())
        .put(new Info("port::Crate").pointerTypes("Box").base("AbstractBox"))
        .put(new Info("port::Crate::weigh(char*)").javaNames("weighIn"))
        .put(new Info("port::Crate::debugDump").javaText(memberOnPlatform()))
        .put(new Info("port::Load").skip())
        .put(new Info("port::LoadRef").skip().pointerTypes("Sack", "Box"))
        .put(new Info("port::Held").skip().annotations("@SharedPtr"))
        .put(new Info("port::Clerk").virtualize())
        .put(new Info("port::Pilot::fee").annotations("@Virtual"))
        .put(new Info("port::hire").annotations("@Deprecated"))
        .put(new Info("port::Plague").javaNames("QUARANTINE"))
        .put(new Info("port::Pirate").skip())
        .put(new Info("port::Office").purify().beanify())
        .put(new Info("port::share<double>").javaNames("exactShare"))
        .put(new Info("std::vector<port::Crate>").pointerTypes("Hold").define())
        .put(new Info("port::Lighthouse").skip());
  }

  private String memberOnPlatform() {
    return "public String builtFor() { return \"" + platform + "\"; }";
  }
}
