import demo.Job;
import java.util.ArrayDeque;

/** Makes all its objects first. They then take 2 GB as they are run and dropped. */
final class Jobs {
  public static void main(String[] args) throws Exception {
    ArrayDeque<Job> jobs = new ArrayDeque<>();
    for (int i = 0; i < 128; i++) jobs.add(new Job());
    // Long enough for the governor to slow down.
    Thread.sleep(500);
    while (!jobs.isEmpty()) jobs.remove().run();
    Figures.printPeak();
  }
}
