import demo.global.api;
import java.util.concurrent.locks.LockSupport;

/** Ends the JVM while it is doing what the argument names. */
final class Ending {
  public static void main(String[] args) throws Exception {
    Thread.Builder threads = args[0].equals("virtual") ? Thread.ofVirtual() : Thread.ofPlatform();
    switch (args[0]) {
      case "hook" -> {
        Runtime.getRuntime().addShutdownHook(new Thread(Ending::finishRequests));
        api.lookUp(0);
      }
      case "loop" -> threads.start(Ending::lookUpForEver);
      default -> threads.start(() -> api.lookUp(Integer.MAX_VALUE));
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
