import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.bytedeco.javacpp.BytePointer;
import support.Virtual;

/** 64 threads, platform or virtual, each drop 25 blocks of a megabyte. */
final class Crowd {
  public static void main(String[] args) throws Exception {
    Runnable task =
        () -> {
          for (int i = 0; i < 25; i++) new BytePointer(1 << 20).put((byte) 1);
        };
    ExecutorService threads =
        args[0].equals("virtual") ? Virtual.executor() : Executors.newCachedThreadPool();
    try {
      List<Future<?>> results = new ArrayList<>();
      for (int i = 0; i < 64; i++) results.add(threads.submit(task));
      for (Future<?> result : results) result.get();
    } finally {
      threads.shutdown();
    }
    System.out.println("no error");
  }
}
