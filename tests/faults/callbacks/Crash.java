import demo.global.api;
import org.bytedeco.javacpp.LongPointer;
import support.Virtual;

/** Dies in C++, in the way that its argument names. */
final class Crash {
  private static final int ENOUGH_FOR_A_HANDLE = 400_000;

  public static void main(String[] args) throws Exception {
    // The JVM's own faults: a null that compiled code meets, and a full stack.
    int nulls = 0;
    for (int i = 1; i <= 100_000; i++) nulls += 1 - lengthOrZero(i % 50_000 == 0 ? null : "a");
    try {
      descend();
    } catch (StackOverflowError expected) {
      System.out.println("nulls " + nulls);
    }
    try {
      handle(args[0]);
    } finally {
      System.out.println("resumed");
    }
  }

  private static int lengthOrZero(String text) {
    try {
      return text.length();
    } catch (NullPointerException expected) {
      return 0;
    }
  }

  private static int descend() {
    return descend() + 1;
  }

  private static void handle(String way) throws InterruptedException {
    switch (way) {
      case "abort" -> api.giveUp();
      case "read" -> api.readAt(8);
      case "call" -> api.callAt(8);
      case "worker" -> api.crashOnWorker();
      case "virtual" -> Virtual.start(() -> api.giveUp()).join();
      case "nested" -> api.applyTo(1, value -> (int) api.readAt(8));
      default -> critical();
    }
  }

  private static void critical() throws InterruptedException {
    try (LongPointer cell = new LongPointer(1L)) {
      for (int i = 0; i < ENOUGH_FOR_A_HANDLE; i++) {
        api.readAt(cell.address());
        if (i % 10_000 == 0) Thread.sleep(20);
      }
    }
    api.readAt(8);
  }
}
