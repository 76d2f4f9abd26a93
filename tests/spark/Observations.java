import com.example.tariff.Tariff;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.spark.SparkConf;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.api.java.function.Function0;
import org.bytedeco.javacpp.Pointer;
import org.sunda.NativeException;
import scala.Tuple2;

/** A driver that runs jobs on the tariff example, and writes down what it saw for SparkTest. */
public class Observations {
  private static final String RATES = "{nutmeg: 12, clove: 9}";
  private static final String BAD = "{nutmeg: [";
  private static final List<String> MANIFESTS =
      IntStream.range(0, 1000).mapToObj(i -> "{nutmeg: " + i + ", clove: " + i % 7 + "}").toList();

  private final JavaSparkContext spark;
  private final String folder;
  private final Properties seen = new Properties();

  private Observations(JavaSparkContext spark, String folder) {
    this.spark = spark;
    this.folder = folder;
  }

  public static void main(String[] args) throws Exception {
    // Kryo is for data. Closures always go through Java's serialization.
    SparkConf settings =
        new SparkConf().set("spark.serializer", "org.apache.spark.serializer.KryoSerializer");
    try (JavaSparkContext spark = new JavaSparkContext(settings);
        Writer out = Files.newBufferedWriter(Path.of(args[0], "seen"))) {
      Observations run = new Observations(spark, args[0]);
      run.results();
      run.exceptions();
      run.sentObjects();
      run.memory("closed", true);
      run.memory("dropped", false);
      run.note("executors at the end", run.onEachExecutor(() -> "").keySet());
      run.killedExecutor();
      run.seen.store(out, null);
    }
  }

  private void note(String name, Object value) {
    seen.setProperty(name, String.valueOf(value));
  }

  private static long pid() {
    return ProcessHandle.current().pid();
  }

  /** Two idle executors of one core take a task each. The keys are their process ids. */
  private <T> Map<Long, T> onEachExecutor(Function0<T> task) {
    return new TreeMap<>(
        spark
            .parallelize(List.of(0, 1), 2)
            .mapToPair(i -> new Tuple2<>(pid(), task.call()))
            .collectAsMap());
  }

  private JavaRDD<String> manifests() {
    return spark.parallelize(MANIFESTS, 4);
  }

  private void results() throws Exception {
    // This is each executor's first call, so they unpack the bundle at the same time.
    note("on the cluster", Dues.price(manifests(), RATES).collect());
    try (Tariff tariff = new Tariff(RATES)) {
      note("in one process", MANIFESTS.stream().map(tariff::dues).toList());
    }
    Map<Long, String> maps = onEachExecutor(() -> Files.readString(Path.of("/proc/self/maps")));
    note("executors", maps.keySet());
    int executor = 0;
    for (String text : maps.values()) {
      Files.writeString(Path.of(folder, "maps" + executor++), text);
    }
  }

  private static boolean isFirstAttemptOfFirstTask() {
    return TaskContext.getPartitionId() == 0 && TaskContext.get().attemptNumber() == 0;
  }

  /** Notes a job's results, and which attempt of each task gave them. */
  private void noteJob(String name, JavaRDD<Long> dues) {
    List<Tuple2<Integer, List<Long>>> tasks =
        dues.glom().map(all -> new Tuple2<>(TaskContext.get().attemptNumber(), all)).collect();
    note("attempts " + name, tasks.stream().map(Tuple2::_1).toList());
    note("dues " + name, tasks.stream().flatMap(task -> task._2().stream()).toList());
  }

  private void exceptions() {
    JavaRDD<String> badOnce = manifests().map(line -> isFirstAttemptOfFirstTask() ? BAD : line);
    noteJob("after an exception", Dues.price(badOnce, RATES));

    Throwable failure =
        failureOf(() -> Dues.price(spark.parallelize(List.of(BAD), 1), RATES).collect());
    note("job's failure", failure.getMessage());
    NativeException received = (NativeException) failure.getCause();
    note("received", describe(received));
    note("received cause", describe((NativeException) received.getCause()));
    note("received object", received.thrown());
    try (Tariff tariff = new Tariff(RATES)) {
      NativeException local = (NativeException) failureOf(() -> tariff.dues(BAD));
      note("local", describe(local));
      note("local cause", describe((NativeException) local.getCause()));
      note("local object", local.thrown().getClass().getName());
    }
  }

  private static String describe(NativeException e) {
    return e.getMessage() + ", " + e.cppType() + ", " + e.isA("std::runtime_error");
  }

  private void sentObjects() {
    try (Tariff tariff = new Tariff(RATES)) {
      note("captured", traceOf(() -> manifests().map(line -> tariff.dues(line)).collect()));
      note("broadcast", traceOf(() -> spark.broadcast(tariff)));
    }
    note(
        "returned", traceOf(() -> spark.parallelize(List.of(RATES), 1).map(Tariff::new).collect()));
  }

  private static Throwable failureOf(Callable<?> job) {
    Object result;
    try {
      result = job.call();
    } catch (Exception e) {
      return e;
    }
    throw new AssertionError("It did not fail, and gave " + result);
  }

  private static String traceOf(Callable<?> job) {
    StringWriter trace = new StringWriter();
    failureOf(job).printStackTrace(new PrintWriter(trace));
    return trace.toString();
  }

  /** Rates that take megabytes in C++, and little in Java. */
  private static String largeRates() {
    return IntStream.range(0, 20_000)
        .mapToObj(i -> i + ": 1")
        .collect(Collectors.joining(", ", "{", "}"));
  }

  /** Returns the resident memory of each executor after each of its tasks. */
  private Map<Long, List<Long>> residentAfterTasks(int tasks, boolean closes) {
    return spark
        .parallelize(IntStream.range(0, tasks).boxed().toList(), tasks)
        .map(
            i -> {
              Tariff tariff = new Tariff(largeRates());
              if (closes) {
                tariff.close();
              }
              return new Tuple2<>(pid(), Pointer.physicalBytes());
            })
        .collect()
        .stream()
        .collect(
            Collectors.groupingBy(Tuple2::_1, Collectors.mapping(Tuple2::_2, Collectors.toList())));
  }

  private void memory(String name, boolean closes) {
    int executor = 0;
    for (List<Long> bytes : residentAfterTasks(300, closes).values()) {
      note(
          "megabytes " + name + executor++,
          bytes.stream().map(each -> String.valueOf(each >> 20)).collect(Collectors.joining(" ")));
    }
  }

  /** The first task stops half way, and names its process for the test to kill. */
  private void killedExecutor() {
    String signals = folder;
    JavaRDD<String> stalling =
        manifests()
            .map(
                line -> {
                  if (isFirstAttemptOfFirstTask() && line.equals(MANIFESTS.get(100))) {
                    Path written = Files.writeString(Path.of(signals, "pid"), "" + pid());
                    Files.move(written, Path.of(signals, "stalled"));
                    Thread.sleep(Long.MAX_VALUE);
                  }
                  return line;
                });
    noteJob("after a kill", Dues.price(stalling, RATES));
  }
}
