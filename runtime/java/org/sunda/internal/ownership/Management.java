package org.sunda.internal.ownership;

import java.io.IOException;
import java.lang.ref.WeakReference;
import java.net.URL;
import java.net.URLClassLoader;
import java.security.CodeSource;
import java.util.function.Function;
import org.sunda.internal.memory.Native;
import org.sunda.internal.platform.Daemons;
import org.sunda.internal.platform.Host;

/** Gives the totals to a {@link NativeMemory} bean, in a way that keeps no class loader alive. */
final class Management implements Function<String, Object> {
  private static final Management FIGURES = new Management();
  private static final WeakReference<Function<String, Object>> LINK = new WeakReference<>(FIGURES);

  // Only the governor's thread uses this.
  private static boolean isOffered;

  private Management() {}

  /** Has the bean appear once something else has paid for starting JMX. */
  static void offer() {
    if (!isOffered) {
      isOffered = true;
      // A trimmed JDK may lack it.
      if (ModuleLayer.boot().findModule("java.management").isPresent()) {
        Thread thread = Daemons.of("Sunda management", newBean());
        Native.BACKEND.forgetCreator(thread);
        thread.start();
      }
    }
  }

  static void withdraw() {
    LINK.clear();
  }

  /** The bean's thread and the JMX server keep its class's loader alive, so it gets its own. */
  private static Runnable newBean() {
    CodeSource source = Management.class.getProtectionDomain().getCodeSource();
    boolean isPermanent = Management.class.getClassLoader() == ClassLoader.getSystemClassLoader();
    if (isPermanent || source == null || source.getLocation() == null) {
      return new NativeMemory(LINK);
    }
    URL[] jar = {source.getLocation()};
    try (URLClassLoader apart = new URLClassLoader(jar, ClassLoader.getPlatformClassLoader())) {
      Native.BACKEND.forgetCreator(apart);
      Class<?> type = apart.loadClass(NativeMemory.class.getName());
      return (Runnable) type.getConstructor(WeakReference.class).newInstance(LINK);
    } catch (IOException | ReflectiveOperationException | LinkageError isNoPlainJar) {
      return new NativeMemory(LINK);
    }
  }

  @Override
  public Object apply(String figure) {
    return switch (figure) {
      case "TotalCount" -> Ledger.totalCount();
      case "TotalBytes" -> Ledger.totalBytes();
      case "MaxBytes" -> MemoryLimits.MAX_BYTES;
      case "PhysicalBytes" -> Host.SYSTEM.residentBytes();
      case "MaxPhysicalBytes" -> MemoryLimits.maxPhysicalBytes();
      case "CollectionCount" -> GarbageCollections.count();
      case "LiveObjects" -> Census.report(Integer.MAX_VALUE);
      default -> throw new IllegalArgumentException(figure);
    };
  }
}
