package org.sunda.internal.upcall;

import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import org.sunda.internal.memory.Memory;
import org.sunda.internal.memory.Native;
import org.sunda.internal.protocol.NativeRuntime;
import org.sunda.internal.protocol.PointerKindStruct;
import org.sunda.internal.protocol.Protocol;
import org.sunda.internal.protocol.RuntimeFunctionsStruct;

/**
 * Hands out the C function pointers of one signature, from blocks. See function_pointers.cpp in
 * native/. The caller has a lock.
 *
 * <p>A process can have only so many mappings, so a retired block is used again once four million
 * later pointers have been retired too.
 */
final class PointerBlocks {
  private static final int MOST_RETIRED = 8192;
  private static final int POINTERS = (int) (Protocol.POINTER_BLOCK_BYTES / Protocol.POINTER_BYTES);

  // Of every signature, oldest first.
  private static final ArrayDeque<Long> RETIRED = new ArrayDeque<>();

  static final class Block {
    private final long start;
    private int taken;
    private int givenBack;

    private Block(long start) {
      this.start = start;
    }

    long take() {
      return start + Protocol.POINTER_BYTES * taken++;
    }
  }

  private final long kind;
  private Block newest;

  /** Each pointer will call the {@code JavaRef} that has this id. */
  PointerBlocks(String signature, long id) {
    byte[] letters = signature.getBytes(StandardCharsets.US_ASCII);
    long text = Memory.putCString(Memory.malloc(letters.length + 1L), letters);
    long newKind = RuntimeFunctionsStruct.newPointerKind(NativeRuntime.functions());
    kind = Native.call(newKind, text, id);
    Memory.free(text);
    requireMade(kind);
  }

  long resultBytes() {
    return PointerKindStruct.resultBytes(kind);
  }

  /** Returns a block that has a pointer left to take. */
  Block withRoom() {
    if (newest == null || newest.taken == POINTERS) {
      long place;
      synchronized (RETIRED) {
        place = RETIRED.size() < MOST_RETIRED ? 0 : RETIRED.poll();
      }
      long newPointers = RuntimeFunctionsStruct.newPointers(NativeRuntime.functions());
      newest = new Block(requireMade(Native.call(newPointers, kind, place)));
    }
    return newest;
  }

  /** Notes that one pointer of the block leads to nothing any more. */
  void giveBack(Block block) {
    if (++block.givenBack == POINTERS) {
      long retire = RuntimeFunctionsStruct.retirePointers(NativeRuntime.functions());
      Native.call(retire, kind, block.start);
      synchronized (RETIRED) {
        RETIRED.add(block.start);
      }
    }
  }

  private static long requireMade(long address) {
    if (address == 0) {
      throw new OutOfMemoryError("The system gives no executable memory for a C function pointer");
    }
    return address;
  }
}
