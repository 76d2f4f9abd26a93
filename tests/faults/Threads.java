import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/** Runs numbered tasks at once, and throws what any of them does. */
final class Threads {
  interface Task {
    void run(int number) throws Exception;
  }

  private Threads() {}

  static void run(int count, Task task) throws Exception {
    run(Executors.newFixedThreadPool(count), count, task);
  }

  static void run(ExecutorService executor, int count, Task task) throws Exception {
    try {
      List<Future<?>> results = new ArrayList<>();
      for (int i = 0; i < count; i++) {
        int number = i;
        results.add(
            executor.submit(
                () -> {
                  task.run(number);
                  return null;
                }));
      }
      for (Future<?> result : results) result.get();
    } finally {
      executor.shutdown();
    }
  }
}
