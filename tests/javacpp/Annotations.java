import java.util.ArrayList;
import java.util.List;
import java.util.TreeSet;
import org.bytedeco.javacpp.ClassProperties;
import org.bytedeco.javacpp.LoadEnabled;
import org.bytedeco.javacpp.Loader;
import org.bytedeco.javacpp.annotation.Platform;
import org.bytedeco.javacpp.annotation.Properties;
import org.bytedeco.javacpp.tools.InfoMap;
import org.bytedeco.javacpp.tools.InfoMapper;

/** Prints what annotations mean on several platforms. JavaCPP's runtime must print the same. */
public class Annotations {
  @Properties(
      value = {
        @Platform(link = "any", preload = "first", library = "named", linkresource = "lib"),
        @Platform(value = "linux", link = "linux"),
        @Platform(not = "linux", link = "other"),
        @Platform(
            extension = {"-gpu", "-tpu"},
            link = "fast",
            preloadresource = "/fast/")
      },
      target = "x.y",
      global = "Global",
      helper = "Helper")
  static class Base {}

  @Properties(inherit = Base.class)
  static class Member {}

  @Properties(inherit = Base.class)
  @Platform(link = "more")
  static class Both {}

  @Properties(inherit = Base.class, global = "x.Own")
  static class OwnGlobal {}

  @Properties(inherit = Base.class, value = @Platform(executable = "tool", executablepath = "bin"))
  static class Tool {}

  @Platform(link = "alone")
  static class Alone {
    static class Nested {}

    @Platform(not = "android")
    static class Conditional {}
  }

  @Properties(names = "windows", value = @Platform(link = "windows"))
  static class Windows {}

  @Properties(inherit = Windows.class, value = @Platform(link = "heir"))
  static class WindowsHeir {}

  @Properties(target = "x.Target", value = @Platform(pattern = ".*-x86_6.", link = "wide"))
  static class Patterned {}

  @Properties(inherit = {Patterned.class, Base.class, Member.class})
  static class Diamond {}

  @Properties(inherit = Patterned.class, global = "x.Heir")
  static class GlobalHeir {}

  @Properties(inherit = Tool.class)
  static class ToolMember {}

  @Properties(inherit = Alone.class)
  static class AloneMember {}

  @Properties(inherit = org.bytedeco.javacpp.presets.javacpp.class, global = "x.Split")
  @Platform(link = "split")
  static class Split {}

  @Properties(inherit = Base.class, value = @Platform(link = "late"))
  public static class Adjusting implements LoadEnabled {
    @Override
    public void init(ClassProperties properties) {
      properties.get("platform.preload").add(0, "before-" + properties.get("platform.link").size());
    }
  }

  @Properties(inherit = org.bytedeco.javacpp.presets.chrono.class, target = "x.Timed")
  static class Timed {}

  static final String[] PUBLISHED = {
    "openblas.global.openblas_nolapack",
    "openblas.global.openblas",
    "openblas.presets.openblas_nolapack$SetNumThreads",
    "opencv.opencv_core.Mat",
    "opencv.global.opencv_imgproc",
    "opencv.global.opencv_dnn",
    "opencv.cvkernels",
    "opencv.opencv_java",
    "opencv.opencv_version"
  };

  public static void main(String[] args) throws Exception {
    List<Class<?>> types =
        new ArrayList<>(
            List.of(
                Base.class,
                Member.class,
                Both.class,
                OwnGlobal.class,
                Tool.class,
                Alone.class,
                Alone.Nested.class,
                Alone.Conditional.class,
                Windows.class,
                WindowsHeir.class,
                Patterned.class,
                Diamond.class,
                GlobalHeir.class,
                ToolMember.class,
                AloneMember.class,
                Split.class,
                Adjusting.class,
                Timed.class,
                Annotations.class));
    for (String name : PUBLISHED) {
      types.add(Class.forName("org.bytedeco." + name, false, Annotations.class.getClassLoader()));
    }
    for (String platform : List.of("linux-x86_64", "linux-arm64", "macosx-arm64")) {
      for (String extension : List.of("", "-gpu", "-none")) {
        java.util.Properties properties = new java.util.Properties();
        properties.setProperty("platform", platform);
        properties.setProperty("platform.path.separator", ":");
        if (!extension.isEmpty()) properties.setProperty("platform.extension", extension);
        for (Class<?> type : types) {
          print(
              platform + extension + " " + type.getName(),
              Loader.loadProperties(type, properties, true));
          System.out.println(
              (platform + extension + " " + type.getName() + " exists ")
                  + (Loader.checkPlatform(type, properties) + " ")
                  + Loader.checkPlatform(type, properties, false));
        }
      }
    }

    Class<?>[] several = {Alone.class, Patterned.class, Adjusting.class};
    java.util.Properties rooted = new java.util.Properties();
    rooted.setProperty("platform", "linux-x86_64");
    rooted.setProperty("platform.path.separator", ";");
    rooted.setProperty("platform.root", System.getProperty("java.home"));
    for (String key : "includepath linkpath preloadpath link include define pragma".split(" ")) {
      rooted.setProperty("platform." + key, "lib;absent:too");
    }
    print("several", Loader.loadProperties(several, rooted, true));
    print("alone", Loader.loadProperties(several, rooted, false));
    for (String name : "linux-arm64 windows-x86_64-mingw plan9-mips".split(" ")) {
      for (String defaults : new String[] {null, "windows-x86_64"}) {
        java.util.Properties settings = Loader.loadProperties(name, defaults);
        for (String key : " .path.separator .library.prefix .library.suffix".split(" ")) {
          System.out.println(name + " " + key + " " + settings.get("platform" + key));
        }
      }
    }

    System.out.println(Loader.getCallerClass(0) + " " + Loader.getCallerClass(1));
    System.out.println(Loader.getVersion() + " " + Loader.getVersion("org.bytedeco", "opencv"));
    System.out.println(
        Loader.findResource(
            Class.forName("org.bytedeco.opencv.presets.opencv_core"),
            "linux-x86_64/opencv_version"));
    InfoMap rules = new InfoMap();
    ((InfoMapper) new org.bytedeco.opencv.presets.opencv_core()).map(rules);
    System.out.println(rules.get("cv::Mat").size() + " " + rules.getFirst("no::such::name"));
    InfoMap times = new InfoMap();
    new org.bytedeco.javacpp.presets.chrono().map(times);
    times.keySet().removeIf(key -> key.matches("std::chrono::(duration|time_point)(::.*)?"));
    System.out.println(new TreeSet<>(times.keySet()));
  }

  static void print(String what, ClassProperties settings) {
    System.out.println(what + " " + settings.isLoaded() + " " + settings.getEffectiveClasses());
    for (String key : new TreeSet<>(settings.keySet())) {
      if (!settings.get(key).isEmpty()) {
        System.out.println(what + " " + key + " " + settings.get(key));
      }
    }
  }
}
