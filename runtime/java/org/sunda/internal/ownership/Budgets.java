package org.sunda.internal.ownership;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.sunda.internal.platform.Host;
import org.sunda.internal.platform.OpenFiles;

/** Every {@link Budget}. When any is spent, a collection is due. */
public final class Budgets {
  // An object that opens up to half this many files cannot run out between two checks.
  private static final int FREE_FILES_PER_OBJECT = 64;
  private static final int MOST_OBJECTS_BETWEEN_CHECKS = 256;
  private static final int OBJECTS_BETWEEN_FIRST_CHECKS = 16;

  static final PoolBudget POOL = new PoolBudget();
  static final ResidentBudget RESIDENT = new ResidentBudget(POOL);
  static final Budget BLOCKS = new BlockBudget();
  private static final List<DescriptorBudget> DESCRIPTORS = new ArrayList<>();
  private static final Budget RECORDS = new RecordBudget();
  private static final List<GaugeBudget> GAUGES = new CopyOnWriteArrayList<>();
  static final List<Budget> ALL =
      new CopyOnWriteArrayList<>(new Budget[] {RESIDENT, POOL, BLOCKS, RECORDS});

  static {
    for (OpenFiles files : Host.SYSTEM.openFiles()) {
      DESCRIPTORS.add(new DescriptorBudget(files));
    }
    ALL.addAll(DESCRIPTORS);
  }

  private Budgets() {}

  /** Watches a native function that returns a number of bytes, unless that is done already. */
  public static synchronized void addGauge(long function, String name) {
    for (GaugeBudget gauge : GAUGES) {
      if (gauge.function == function) {
        return;
      }
    }
    GaugeBudget gauge = new GaugeBudget(function, name);
    gauge.restart(gauge.measure());
    GAUGES.add(gauge);
    ALL.add(gauge);
    Ledger.checkSoon();
  }

  /**
   * Checks, on a thread that has made an object, what can run out between two of the governor's
   * ticks. Returns after how many more live objects to do so again.
   */
  static int checkSudden() {
    if (Collector.QUEUE == null) {
      return Integer.MAX_VALUE;
    }
    long objects =
        Governor.awaitStartIfLate() ? OBJECTS_BETWEEN_FIRST_CHECKS : MOST_OBJECTS_BETWEEN_CHECKS;
    for (DescriptorBudget descriptors : DESCRIPTORS) {
      check(descriptors);
      objects = Math.min(objects, descriptors.files.free() / FREE_FILES_PER_OBJECT);
    }
    check(RECORDS);
    if (GAUGES.isEmpty()) {
      return (int) Math.max(1, objects);
    }
    for (GaugeBudget gauge : GAUGES) {
      check(gauge);
    }
    return 1;
  }

  static void check(Budget budget) {
    if (budget.isOverdrawn(budget.measure())) {
      Governor.consult();
    }
  }
}
