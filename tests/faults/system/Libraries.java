import demo.global.api;
import java.io.File;

/** Uses the parts of the C and C++ libraries that Sunda has a hand in. */
final class Libraries {
  public static void main(String[] args) {
    switch (args[0]) {
      case "rounding" -> System.out.println(api.vendorIsLoaded() / 3.0);
      case "once" -> System.out.println(api.countOnce() + " " + api.countOnce());
      case "throw" -> api.throwOnWorker();
      case "error" -> {
        api.failWith(1234);
        System.out.println(new File("missing").exists() + " " + api.lastSystemError());
      }
      case "recover" -> System.out.println(api.readOrRecover(8));
      default -> {
        try {
          api.insist("b");
        } catch (IllegalStateException e) {
          System.out.println(e.getMessage().replace("é", "e-acute"));
        }
      }
    }
  }
}
