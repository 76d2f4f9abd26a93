import static support.Checks.collect;
import static support.Checks.show;

import demo.*;
import java.util.Arrays;

public class Main {
  /** A collection would wait for ever on a critical call. */
  static void collectDuring(String what, Runnable waits) throws InterruptedException {
    Thread thread = Thread.ofPlatform().start(waits);
    while (!Ordinary.sleepsAndSaysIfWaiting()) {
      Thread.yield();
    }
    System.gc();
    show(what, Ordinary.releasesIfWaiting());
    thread.join();
  }

  static void showFailure(String what, Runnable call) {
    try {
      call.run();
      show(what, "returned");
    } catch (RuntimeException e) {
      show(what, e.getClass().getSimpleName() + ": " + e.getMessage());
    }
  }

  static void arraysInPlace() {
    show("ends", Brief.ends(new double[] {1.5, 9, 2}, 3));
    int[] pair = {1, 2};
    Brief.swapFirstTwo(pair);
    show("swapped", Arrays.toString(pair));
    show("sum", Declared.sum(new int[] {1, 2, 3, 4}, 4));
    float[] scaled = new float[2];
    Declared.scale(2, new float[] {1.5f, 4}, scaled, 2);
    show("scaled", Arrays.toString(scaled));
    showFailure("null array", () -> Declared.checked((int[]) null));
    show("after a throw", Declared.checked(new int[] {7}));
  }

  /** Of these arrays, some lie at an odd multiple of 8. */
  static void vectorInstructions() {
    float total = 0;
    for (int length = 4; length < 20; length++) {
      float[] values = new float[length];
      values[3] = 1;
      Aligned.doubleFour(values);
      total += values[3];
    }
    show("aligned", total);
  }

  /** The collector moves Java's arrays, so an address that outlasts its call is of a copy. */
  static void addressesThatLast() throws InterruptedException {
    Remembers.store(new int[] {5, 6});
    int[] rest = Remembers.next(new int[] {7, 8});
    collect();
    show("stored", Remembers.second());
    show("returned", rest[0] + " " + Declared.next(new int[] {1, 2})[0]);
  }

  /** Often enough for the calls to have left any path that only the first ones take. */
  static void hotCalls() {
    long total = 0;
    for (int i = 0; i < 2_000_000; i++) {
      total += Brief.add(i, 1) - Ordinary.mayThrow(i);
    }
    show("hot", total);
    showFailure("hot throw", () -> Ordinary.mayThrow(-1));
  }

  public static void main(String[] args) throws InterruptedException {
    InMemory inMemory = new InMemory();
    show("fields", inMemory.sacks(4).sacks() + " " + inMemory.weight());
    show("brief", Brief.larger(2, 5) + " " + Brief.sumOfNine(1, 2, 3, 4, 5, 6, 7, 8, 9));
    arraysInPlace();
    vectorInstructions();
    addressesThatLast();
    hotCalls();
    collectDuring("collected while blocked", Ordinary::blocksUntilReleased);
    collectDuring("collected while spinning", Ordinary::spinsUntilReleased);
    showFailure("declared, calls a function", () -> Declared.callsFunction(() -> 1));
    showFailure("declared, calls a pointer", () -> Declared.callsPointer(() -> 1));
    show("callbacks", Ordinary.callsFunction(() -> 1) + Ordinary.callsPointer(() -> 2));
  }
}
