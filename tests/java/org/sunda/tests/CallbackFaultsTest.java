package org.sunda.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Exits, crashes, guards and class loaders, each in a child JVM. */
@Execution(ExecutionMode.CONCURRENT)
class CallbackFaultsTest {
  private static final Path SOURCES = FaultPrograms.SOURCES.resolve("callbacks");

  @TempDir private static Path scratch;
  private static Binding binding;

  @BeforeAll
  static void bind() throws Exception {
    binding = FaultPrograms.build(SOURCES, scratch);
  }

  private static Command java(String words) throws Exception {
    return FaultPrograms.command(binding, scratch, words);
  }

  private static void assertEnds(int status, String out, Command command) throws Exception {
    assertEquals(new Command.Result(status, out, ""), command.run());
  }

  /** Returns standard error. */
  private static String crash(String words) throws Exception {
    Command.Result result = java("-XX:-CreateCoredumpOnCrash " + words).run();
    assertNotEquals(0, result.status());
    assertTrue(result.out().startsWith("nulls 2\n"), result.out());
    assertFalse(result.out().contains("resumed"), result.out());
    return result.err();
  }

  @Test
  void cppThreadsCallBackDuringShutdownHooks() throws Exception {
    assertEnds(7, "42\nlooking up\nstatics destroyed\n", java("Ending hook"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"platform", "virtual"})
  void staticsAreNotDestroyedUnderACall(String thread) throws Exception {
    TestedJvm.assumeHas(thread);
    assertEnds(7, "looking up\n", java("Ending " + thread));
  }

  @Test
  void noCallStartsOnceStaticsAreToBeDestroyed() throws Exception {
    assertEnds(7, "looking up\nstatics destroyed\n", java("Ending loop"));
  }

  @ParameterizedTest
  @CsvSource({
    "abort, SIGABRT, giveUp, handle",
    "virtual, SIGABRT, giveUp, lambda$handle",
    "read, SIGSEGV, readAt, handle",
    "call, SIGSEGV, callAt, handle",
    "nested, SIGSEGV, readAt, lambda$handle",
    "critical, SIGSEGV, readAt, critical"
  })
  void aCrashNamesItsJavaCall(String way, String signal, String call, String caller)
      throws Exception {
    TestedJvm.assumeHas(way);
    String error = crash("Crash " + way);
    boolean isException = Platform.TESTED.isWindows() && signal.equals("SIGSEGV");
    String cause = isException ? "EXCEPTION_ACCESS_VIOLATION" : signal;
    assertTrue(error.contains("Sunda: the process is dying of " + cause + " in C++."), error);
    assertTrue(error.contains("The Java call is demo.global.api." + call + ", in "), error);
    assertTrue(error.contains("\tat Crash." + caller), error);
  }

  @Test
  void aCrashOnACppThreadSaysSo() throws Exception {
    String error = crash("Crash worker");
    assertTrue(error.contains("The thread is C++'s own, and in no Java call."), error);
  }

  @Test
  void guardsThatWaitStarveNoVirtualThread() throws Exception {
    TestedJvm.assumeHas("virtual");
    assertEnds(
        0, "right 800\n", java("-Djdk.virtualThreadScheduler.parallelism=2 GuardedRequests"));
  }

  @Test
  void lambdasAsFunctionPointersNeedNoFullCollection() throws Exception {
    assertEnds(0, "sum 720000600000\nfull 0\n", java("-Xmx2g -Xmn64m -XX:+UseG1GC ManyLambdas"));
    // A heap this small may get one, so that the records of dropped lambdas do not fill it.
    String out = java("-Xmx128m -XX:+UseG1GC ManyLambdas").run().succeeded().out();
    assertTrue(out.startsWith("sum 720000600000\n"), out);
  }

  @Test
  void aThreadLocalCallsBackAfterItsThreadHasLeftJava() throws Exception {
    assertEnds(0, "called twice\n", java("Farewell"));
  }

  @Test
  void aStalePointerReachesNoLaterLambda() throws Exception {
    assertEnds(0, "has been collected\n", java("StalePointer"));
  }

  @Test
  void aClassLoaderUnloadsOnceCppHasLetGo() throws Exception {
    String once = "sum 6\nunloaded while C++ calls it false\nunloaded true\n";
    assertEnds(0, once + once, java("-XX:SoftRefLRUPolicyMSPerMB=0 Redeploy"));
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aClassLoaderUnloadsOnceItsThreadsAreStopped(boolean callsBack) throws Exception {
    assertEnds(
        0, "sum 9\nunloaded true\n", java("-XX:SoftRefLRUPolicyMSPerMB=0 Undeploy " + callsBack));
  }
}
