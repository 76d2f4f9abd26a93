package atlas.presets;

import org.bytedeco.javacpp.annotation.*;
import org.bytedeco.javacpp.tools.*;

@Properties(
    value = @Platform(include = "geom.hpp", link = "geom"),
    target = "atlas.geom",
    global = "atlas.global.geom")
public class geom implements InfoMapper {
  @Override
  public void map(InfoMap infoMap) {
    infoMap.put(new Info("geom::Point").base("AbstractPoint"));
  }
}
