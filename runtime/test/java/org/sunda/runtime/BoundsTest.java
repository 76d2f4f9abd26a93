package org.sunda.runtime;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import org.bytedeco.javacpp.BytePointer;
import org.bytedeco.javacpp.IntPointer;
import org.bytedeco.javacpp.LongPointer;
import org.bytedeco.javacpp.Pointer;
import org.bytedeco.javacpp.PointerPointer;
import org.bytedeco.javacpp.indexer.IntIndexer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.sunda.internal.ownership.DeadObjectException;

/** Accesses that would corrupt memory under JavaCPP throw, and valid ones do not. */
class BoundsTest {
  private final IntPointer four = new IntPointer(1, 2, 3, 4);

  private static String outside(Executable access) {
    return assertThrows(IndexOutOfBoundsException.class, access).getMessage();
  }

  @Test
  void elementsOutsideTheCapacityThrow() {
    assertEquals(
        "Element 4 is outside this (IntPointer), which has 4 elements", outside(() -> four.get(4)));
    outside(() -> four.put(-1, 0));
    outside(() -> four.get(1L << 62));
    outside(() -> four.get(Long.MIN_VALUE));
    outside(() -> four.get(new int[5]));
    outside(() -> four.put(new int[2], 1, 2));
    outside(() -> new IntPointer(0).get());
    outside(() -> new BytePointer(7).getLong());
    outside(() -> new BytePointer(3).putString("abc"));
    outside(() -> new PointerPointer<>(2).put(2, four));
    outside(() -> four.position(3).get(1));
  }

  @Test
  void theAllocationBoundsEveryPointerIntoIt() {
    outside(() -> four.getPointer(4).get());
    outside(() -> four.getPointer(9).get());
    outside(() -> new LongPointer(four).get(2));
    outside(() -> new BytePointer(four).get(16));
    outside(() -> new IntPointer(four).capacity(9).get(4));
    outside(() -> new IntPointer(four).limit(9).asBuffer());
    outside(() -> new IntPointer(four).limit(9).zero());
    outside(() -> Pointer.memcpy(four, new BytePointer(32), 17));
    outside(() -> four.put(new IntPointer(5)));
  }

  @Test
  void whatIsValidUnderJavaCppStillWorks() {
    assertEquals(4, new BytePointer(four).get(12));
    assertEquals(2, four.getPointer(2).get(-1));
    assertEquals(4, new IntPointer(four).limit(1).get(3));
    assertEquals(0, new BytePointer("abc").get(3));
    assertEquals(0, new IntPointer(0).<IntPointer>zero().asBuffer().remaining());
  }

  @Test
  void foreignMemoryIsCheckedOnceItsSizeIsGiven() {
    IntPointer foreign = new IntPointer(Pointer.calloc(4, 4));
    assertEquals(0, foreign.get(3));
    outside(() -> foreign.limit(2).get(2));
    assertEquals(0, new BytePointer(foreign).get(7));
    assertEquals("longer", new BytePointer(foreign).putString("a").putString("longer").getString());
    Pointer.free(foreign);
  }

  @Test
  void badSizesThrow() {
    assertThrows(IllegalArgumentException.class, () -> new IntPointer(-1L));
    assertThrows(IllegalArgumentException.class, () -> Pointer.malloc(-1));
    assertThrows(IllegalArgumentException.class, () -> Pointer.memset(four, 0, -1));
    assertThrows(OutOfMemoryError.class, () -> new IntPointer(Long.MAX_VALUE / 2));
    assertThrows(OutOfMemoryError.class, () -> new BytePointer(1L << 60));
  }

  @Test
  void stringsStopAtTheEndOfTheAllocation() {
    BytePointer unterminated = new BytePointer((byte) 'a', (byte) 'b');
    assertEquals("ab", unterminated.limit(0).getString());
    assertEquals("str has no terminating zero", outside(() -> BytePointer.strlen(unterminated)));
    outside(() -> BytePointer.strcpy(unterminated, new BytePointer("ab")));
    outside(() -> BytePointer.strcat(new BytePointer("a"), new BytePointer("b")));
    assertEquals("a\0é", new BytePointer("a\0é").getString());
    assertArrayEquals(new int[] {0x1F600}, new IntPointer("\uD83D\uDE00").getStringCodePoints());
  }

  @Test
  void everyAccessThrowsAfterClose() {
    IntIndexer indexer = IntIndexer.create(four);
    IntPointer moved = four.getPointer(1);
    Pointer stored = new PointerPointer<>(1).put(four).get();
    Pointer.free(four);
    four.close();
    assertThrows(DeadObjectException.class, four::get);
    assertThrows(DeadObjectException.class, four::asBuffer);
    assertThrows(DeadObjectException.class, moved::zero);
    assertThrows(DeadObjectException.class, stored::asByteBuffer);
    assertThrows(DeadObjectException.class, () -> indexer.get(0));
    assertThrows(DeadObjectException.class, () -> new IntPointer(4).put(four));
  }

  @Test
  void reallocRefusesOwnedMemory() {
    assertThrows(IllegalArgumentException.class, () -> Pointer.realloc(four, 64));
  }

  @Test
  void aPointerOnABufferStartsAtItsPosition() {
    IntBuffer direct = ByteBuffer.allocateDirect(16).order(ByteOrder.nativeOrder()).asIntBuffer();
    direct.put(new int[] {1, 2, 3, 4}).position(2);
    assertEquals(3, new IntPointer(direct).get());
    outside(() -> new IntPointer(direct).get(2));
    assertEquals(6, new IntPointer(IntBuffer.wrap(new int[] {5, 6}).asReadOnlyBuffer()).get(1));
  }

  @Test
  void aRunThatDoesNotFitChangesNothing() {
    int[] array = new int[3];
    outside(() -> IntIndexer.create(array).put(1, new int[] {7, 8, 9}));
    outside(() -> IntIndexer.create(array).get(1L << 32));
    assertArrayEquals(new int[3], array);
  }
}
