package org.sunda.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A Spark master, and a worker that starts two executors for each application, all on loopback.
 * They have the tested JVM and Spark's jars, and nothing of the tests' environment.
 */
final class SparkCluster implements AutoCloseable {
  static final Path SOURCES = Command.ROOT.resolve("tests/spark");
  static final Path EXAMPLES = Command.ROOT.resolve("examples/spark");

  private static final String HOST = "127.0.0.1";
  private static final Pattern MASTER_URL = Pattern.compile("master at (spark://[\\d.:]+)\\s");
  private static final Pattern PAGE = Pattern.compile("started at (http://127\\.0\\.0\\.1:\\d+)");

  /** Only so that a hang fails the test instead of the whole run. */
  private static final Duration PATIENCE = Duration.ofMinutes(15);

  /** One of Spark's processes. Its output and its log are in its folder. */
  record Node(Process process, Path folder) {
    String log() throws IOException {
      return Files.readString(folder.resolve("log"));
    }

    void await(Callable<Boolean> condition) throws Exception {
      Instant deadline = Instant.now().plus(PATIENCE);
      for (boolean wasAlive = true; !condition.call(); wasAlive = process.isAlive()) {
        if (!wasAlive || Instant.now().isAfter(deadline)) {
          throw new AssertionError(folder.getFileName() + " ended or hangs:\n" + log());
        }
        Thread.sleep(100);
      }
    }

    /** Waits for it to succeed, and returns what it printed. */
    String output() throws Exception {
      await(() -> !process.isAlive());
      assertEquals(0, process.exitValue(), log());
      return Files.readString(folder.resolve("out"));
    }
  }

  private final Path home;
  private final List<Node> nodes = new ArrayList<>();
  private String url;
  private Node worker;

  SparkCluster(Path home) {
    this.home = home;
  }

  void start() throws Exception {
    Files.createDirectories(home.resolve("conf"));
    Files.copy(SOURCES.resolve("spark-defaults.conf"), home.resolve("conf/spark-defaults.conf"));
    Files.copy(SOURCES.resolve("spark.pom"), home.resolve("pom.xml"));
    Command.maven(home)
        .with("dependency:copy-dependencies", "-DoutputDirectory=jars")
        .run()
        .succeeded();
    // The folder of settings is on the class path.
    Javac.compile(List.of(SOURCES.resolve("NoPages.java")), jars(), home.resolve("conf"));

    List<String> ports = List.of("--host", HOST, "--port", "0", "--webui-port", "0");
    Node master = launch("master", "org.apache.spark.deploy.master.Master", ports);
    master.await(() -> master.log().contains("ALIVE"));
    Matcher address = MASTER_URL.matcher(master.log());
    assertTrue(address.find(), master.log());
    url = address.group(1);

    List<String> arguments = new ArrayList<>(ports);
    arguments.addAll(List.of("--cores", "2", "--memory", "1g", url));
    worker = launch("worker", "org.apache.spark.deploy.worker.Worker", arguments);
    worker.await(() -> worker.log().contains("Successfully registered"));
  }

  private List<Path> jars() throws IOException {
    try (Stream<Path> jars = Files.list(home.resolve("jars"))) {
      return jars.toList();
    }
  }

  /** Compiles an application into a jar. */
  Path compile(List<Path> sources, Binding binding) throws Exception {
    Path classes = Files.createTempDirectory(home, "application");
    Javac.compile(
        sources, Stream.concat(binding.jars().stream(), jars().stream()).toList(), classes);
    Path jar = Path.of(classes + ".jar");
    new Command(classes, "jar").with("--create", "--file", jar, ".").run().succeeded();
    return jar;
  }

  /** Does what {@code spark-submit --jars} does. */
  Node submit(Path application, Binding binding, String main, Object... arguments)
      throws Exception {
    String jars = binding.jars().stream().map(Path::toString).collect(Collectors.joining(","));
    List<String> words = new ArrayList<>(List.of("--master", url, "--class", main, "--jars", jars));
    words.add(application.toString());
    Stream.of(arguments).map(Object::toString).forEach(words::add);
    return launch(main, "org.apache.spark.deploy.SparkSubmit", words);
  }

  /** The executors' home, and so their cache. The drivers have others. */
  Path workerFolder() {
    return worker.folder();
  }

  List<ProcessHandle> executors() {
    return worker.process().children().toList();
  }

  /** What each executor so far has written to standard error. */
  List<String> executorLogs() throws IOException {
    List<String> logs = new ArrayList<>();
    try (Stream<Path> files = Files.walk(home.resolve("work"))) {
      for (Path log : files.filter(file -> file.endsWith("stderr")).toList()) {
        logs.add(Files.readString(log));
      }
    }
    return logs;
  }

  /** The web addresses that its processes say they have opened. */
  List<URI> pages() throws IOException {
    List<URI> pages = new ArrayList<>();
    for (Node node : nodes) {
      PAGE.matcher(node.log()).results().forEach(page -> pages.add(URI.create(page.group(1))));
    }
    return pages;
  }

  /** The master, the worker, the drivers and the executors that are running. */
  List<ProcessHandle> processes() {
    Stream<ProcessHandle> started = nodes.stream().map(node -> node.process().toHandle());
    return Stream.concat(started, worker == null ? Stream.empty() : executors().stream())
        .filter(ProcessHandle::isAlive)
        .toList();
  }

  /** Does what {@code spark-class} does: Spark's launcher prints the command to run. */
  private Node launch(String name, String main, List<String> arguments) throws Exception {
    Path folder = Files.createDirectory(home.resolve(name));
    Map<String, String> environment =
        Map.of(
            "PATH",
            "/usr/bin:/bin",
            "JAVA_HOME",
            TestedJvm.HOME.toString(),
            "XDG_CACHE_HOME",
            folder.toString(),
            "SPARK_HOME",
            home.toString(),
            "SPARK_SCALA_VERSION",
            "2.13",
            "SPARK_LOCAL_IP",
            HOST,
            "SPARK_LOCAL_HOSTNAME",
            HOST,
            "SPARK_LOCAL_DIRS",
            folder.toString(),
            "SPARK_DAEMON_JAVA_OPTS",
            "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC");
    Command launcher = new Command(folder, "env").with("-i");
    environment.forEach((variable, value) -> launcher.with(variable + "=" + value));
    String printed =
        launcher
            .with(TestedJvm.HOME.resolve("bin/java"), "-cp", home.resolve("jars/*"))
            .with("org.apache.spark.launcher.Main", main)
            .with(arguments.toArray())
            .run()
            .succeeded()
            .out();

    ProcessBuilder builder =
        new ProcessBuilder(printed.substring(printed.indexOf("\0\n") + 2).split("\0"))
            .directory(folder.toFile())
            .redirectOutput(folder.resolve("out").toFile())
            .redirectError(folder.resolve("log").toFile());
    builder.environment().clear();
    builder.environment().putAll(environment);
    nodes.add(new Node(builder.start(), folder));
    return nodes.getLast();
  }

  @Override
  public void close() {
    // With no master, the worker is told to start no more executors.
    if (!nodes.isEmpty()) {
      nodes.getFirst().process().destroyForcibly().onExit().join();
    }
    List<ProcessHandle> running = processes();
    running.forEach(ProcessHandle::destroyForcibly);
    nodes.forEach(node -> node.process().onExit().join());
  }
}
