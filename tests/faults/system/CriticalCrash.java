import demo.global.api;

/** Dies in a critical call, once the call has a method handle if the back end has those. */
final class CriticalCrash {
  private static final int ENOUGH_FOR_A_HANDLE = 400_000;

  public static void main(String[] args) throws InterruptedException {
    try {
      for (int i = 0; i < ENOUGH_FOR_A_HANDLE; i++) {
        call(args[0], 0);
        if (i % 10_000 == 0) Thread.sleep(20);
      }
      call(args[0], 1);
    } finally {
      System.out.println("resumed");
    }
  }

  private static int call(String function, int shouldFail) {
    return switch (function) {
      case "criticalDivide" -> api.criticalDivide(1, 1 - shouldFail);
      case "criticalTrap" -> api.criticalTrap(shouldFail);
      default -> api.criticalAbort(shouldFail);
    };
  }
}
