package atlas.presets;

import org.bytedeco.javacpp.annotation.*;
import org.bytedeco.javacpp.tools.*;

/** Its name comes before that of the preset which it inherits. */
@Properties(
    inherit = geom.class,
    value = @Platform(include = "route.hpp"),
    target = "atlas.route",
    global = "atlas.global.route")
public class afar implements InfoMapper {
  @Override
  public void map(InfoMap infoMap) {
    infoMap.put(new Info("route::thereAndBack").javaNames("roundTrip"));
  }
}
