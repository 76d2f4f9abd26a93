package org.sunda.internal.upcall;

import java.util.ArrayDeque;
import org.sunda.internal.backend.Backend;
import org.sunda.internal.memory.Native;
import org.sunda.internal.protocol.NativeRuntime;
import org.sunda.internal.protocol.Protocol;
import org.sunda.internal.protocol.RuntimeFunctionsStruct;

/**
 * Hands out addresses that all lead to one stub. See native/function_pointers.cpp.
 *
 * <p>Each block is twice the size of the last, and the largest is then mapped again and again. A
 * process can have only so many mappings, so after a billion addresses the oldest come round.
 */
final class PointerBlocks {
  private static final long FIRST_BYTES = 4096;
  private static final long LARGEST_BYTES = 4 << 20;
  private static final int MOST_MIRRORS = 4096;

  private static final int INTEGER_REGISTERS = 6;

  private final Backend.Stub stub;
  private final int told;
  private final ArrayDeque<Long> largest = new ArrayDeque<>();
  private long bytes = FIRST_BYTES / 2;
  private long next;
  private long end;

  PointerBlocks(String signature, Backend.Handler handler) {
    told = freeRegister(signature);
    stub = Native.BACKEND.newStub(tells(signature) ? signature + "J" : signature, handler);
  }

  /** Whether the handler gets the called pointer as one more argument. If not, it must ask. */
  static boolean tells(String signature) {
    return freeRegister(signature) < INTEGER_REGISTERS;
  }

  /** Structs have rules of their own, so a signature with one is taken to leave none. */
  private static int freeRegister(String signature) {
    if (signature.indexOf('(') >= 0) {
      return INTEGER_REGISTERS;
    }
    String parameters = signature.substring(signature.indexOf(':') + 1);
    return Math.min(parameters.replace("F", "").replace("D", "").length(), INTEGER_REGISTERS);
  }

  /** Returns zero if the system or the processor allows no such code. */
  long next() {
    if (next == end) {
      long block = nextBlock();
      if (block == 0) {
        return 0;
      }
      next = block + Protocol.POINTER_BLOCK_HEAD;
      end = block + bytes;
    }
    next += Protocol.POINTER_BYTES;
    return next - Protocol.POINTER_BYTES;
  }

  private long nextBlock() {
    long functions = NativeRuntime.functions();
    long block = 0;
    if (largest.size() == MOST_MIRRORS) {
      block = largest.removeFirst();
    } else if (!largest.isEmpty()) {
      block =
          Native.call(RuntimeFunctionsStruct.mirrorPointers(functions), largest.getLast(), bytes);
    }
    if (block == 0) {
      bytes = Math.min(2 * bytes, LARGEST_BYTES);
      long newPointers = RuntimeFunctionsStruct.newPointers(functions);
      block =
          Native.call(
              newPointers, bytes, stub.address(), stub.argumentWords(), stub.resultBytes(), told);
    }
    if (block != 0 && bytes == LARGEST_BYTES) {
      largest.addLast(block);
    }
    return block;
  }
}
