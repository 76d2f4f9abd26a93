package org.sunda.internal.linux;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.HashSet;
import java.util.Set;
import org.sunda.internal.platform.Processors;

/** Counts processors in sysfs, where each names those that share its core, and its chip. */
final class CpuTopology {
  private CpuTopology() {}

  static Processors count() {
    File[] folders = new File("/sys/devices/system/cpu").listFiles();
    int threads = 0;
    Set<String> cores = new HashSet<>();
    Set<String> chips = new HashSet<>();
    for (File folder : folders == null ? new File[0] : folders) {
      if (folder.getName().matches("cpu\\d+")) {
        threads++;
        try {
          cores.add(read(folder, "thread_siblings_list"));
          chips.add(read(folder, "physical_package_id"));
        } catch (IOException expected) {
          // A processor that is offline has no topology.
        }
      }
    }
    return Processors.orGuess(threads, cores.size(), chips.size());
  }

  private static String read(File processor, String name) throws IOException {
    return Files.readString(processor.toPath().resolve("topology").resolve(name));
  }
}
