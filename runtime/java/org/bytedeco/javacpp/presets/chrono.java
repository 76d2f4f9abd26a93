package org.bytedeco.javacpp.presets;

import java.util.ArrayList;
import java.util.List;
import org.bytedeco.javacpp.annotation.Properties;
import org.bytedeco.javacpp.tools.Info;
import org.bytedeco.javacpp.tools.InfoMap;
import org.bytedeco.javacpp.tools.InfoMapper;

/** A preset inherits this to use the classes of {@code org.bytedeco.javacpp.chrono}. */
@Properties(
    inherit = javacpp.class,
    target = "org.bytedeco.javacpp.chrono",
    global = "org.bytedeco.javacpp.global.chrono")
public class chrono implements InfoMapper {
  private static final String IN = "std::chrono::";

  public chrono() {}

  @Override
  public void map(InfoMap infoMap) {
    mapClock(infoMap, "HighResolution", IN + "high_resolution_clock");
    mapClock(infoMap, "Steady", IN + "steady_clock");
    mapClock(infoMap, "System", IN + "system_clock");
    map(infoMap, "Hours", IN + "hours");
    map(infoMap, "Minutes", IN + "minutes");
    mapSeconds(infoMap, "Seconds", "long", IN + "seconds");
    mapSeconds(infoMap, "SecondsFloat", "float");
    mapSeconds(infoMap, "SecondsDouble", "double");
    mapFraction(infoMap, "Milliseconds", "milli", 1_000);
    mapFraction(infoMap, "Microseconds", "micro", 1_000_000);
    mapFraction(infoMap, "Nanoseconds", "nano", 1_000_000_000);
  }

  private static void mapClock(InfoMap infoMap, String name, String clock) {
    map(infoMap, name + "Clock", clock);
    map(infoMap, name + "Time", IN + "time_point<" + clock + ">");
    map(infoMap, name + "Duration", clock + "::duration");
  }

  private static void mapSeconds(InfoMap infoMap, String name, String count, String... aliases) {
    List<String> spellings = new ArrayList<>(List.of(aliases));
    for (String period : List.of("", ",std::ratio<1> ", ",std::ratio<1,1> ")) {
      spellings.add(IN + "duration<" + count + period + ">");
    }
    map(infoMap, name, spellings.toArray(new String[0]));
  }

  private static void mapFraction(InfoMap infoMap, String name, String prefix, int perSecond) {
    map(
        infoMap,
        name,
        IN + prefix + "seconds",
        IN + "duration<long,std::" + prefix + ">",
        IN + "duration<long,std::ratio<1," + perSecond + "> >");
  }

  private static void map(InfoMap infoMap, String name, String... spellings) {
    infoMap.put(new Info(spellings).pointerTypes(name));
  }
}
