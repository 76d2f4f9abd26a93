import demo.global.api;
import java.util.concurrent.locks.LockSupport;
import support.Virtual;

/** Ends the JVM while it is doing what the argument names. */
final class Ending {
  public static void main(String[] args) throws Exception {
    switch (args[0]) {
      case "hook" -> {
        Runtime.getRuntime().addShutdownHook(new Thread(Ending::finishRequests));
        api.lookUp(0);
      }
      case "loop" -> new Thread(Ending::lookUpForEver).start();
      case "virtual" -> Virtual.start(() -> api.lookUp(Integer.MAX_VALUE));
      default -> new Thread(() -> api.lookUp(Integer.MAX_VALUE)).start();
    }
    while (!api.isLookingUp()) Thread.sleep(1);
    System.exit(7);
  }

  private static void lookUpForEver() {
    while (true) api.lookUp(1);
  }

  private static void finishRequests() {
    LockSupport.parkNanos(200_000_000);
    System.out.println(api.onWorker(() -> 42));
  }
}
