import demo.global.api;
import org.sunda.NativeException;

/** The first C++ exception comes while no file can be opened. */
final class Shortage {
  public static void main(String[] args) {
    api.limitFiles(1024);
    String during = failure(3);
    System.out.println(during + ", " + failure(1024));
  }

  private static String failure(int files) {
    try {
      api.failWithFilesLimitedTo(files);
      return "none";
    } catch (RuntimeException e) {
      api.limitFiles(1024);
      return e instanceof NativeException ? e.getMessage() : e.toString();
    }
  }
}
