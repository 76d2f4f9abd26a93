package org.sunda.runtime;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.List;
import org.bytedeco.javacpp.BytePointer;
import org.bytedeco.javacpp.Pointer;
import org.junit.jupiter.api.Test;

/** JavaCPP's memory properties, each in a JVM of its own. */
class LimitsTest {
  /** Allocates megabytes, and holds or drops them. */
  static final class Allocate {
    public static void main(String[] args) throws InterruptedException {
      List<Pointer> held = new ArrayList<>();
      long peak = 0;
      try {
        for (int i = 0; i < 400; i++) {
          Pointer megabyte = new BytePointer(1 << 20).zero();
          peak = Math.max(peak, Pointer.totalBytes() >> 20);
          if (args[0].equals("hold")) {
            held.add(megabyte);
            // Resident memory is sampled by another thread.
            Thread.sleep(i < 100 ? 0 : 100);
          }
        }
        System.out.println("peak " + peak);
      } catch (OutOfMemoryError e) {
        System.out.println(e.getMessage());
        held.forEach(Pointer::close);
        System.out.println("left " + (Pointer.totalBytes() >> 20));
      }
    }
  }

  private static List<String> run(String mode, String... settings) throws Exception {
    List<String> options = new ArrayList<>(List.of("-Xmx64m"));
    for (String setting : settings) {
      options.add("-Dorg.bytedeco.javacpp." + setting);
    }
    return Jvm.start(List.of(Jvm.RUNTIME), options, Allocate.class, mode).lines();
  }

  @Test
  void droppedObjectsAreCollectedToStayUnderMaxBytes() throws Exception {
    assertEquals(List.of("peak 16"), run("drop", "maxbytes=16M", "maxphysicalbytes=0"));
  }

  @Test
  void holdingMoreThanMaxBytesThrows() throws Exception {
    List<String> lines = run("hold", "maxBytes=16M", "maxRetries=1");
    assertTrue(lines.getFirst().contains("17 objects alive, and maxBytes is 16384K"), "" + lines);
    assertEquals("left 0", lines.getLast());
  }

  @Test
  void holdingMoreThanMaxPhysicalBytesThrows() throws Exception {
    List<String> lines = run("hold", "maxBytes=0", "maxPhysicalBytes=90M", "maxRetries=1");
    assertTrue(
        lines.getFirst().contains("raise -Dorg.bytedeco.javacpp.maxPhysicalBytes"), "" + lines);
    assertEquals("left 0", lines.getLast());
  }

  @Test
  void noPointerGcLeavesDroppedObjectsAndSetsNoLimit() throws Exception {
    assertEquals(List.of("peak 400"), run("drop", "nopointergc=true"));
  }
}
