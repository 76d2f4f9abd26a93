package org.sunda.internal.linux;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Path;

/** The program header by which a 64-bit ELF library asks for an executable stack. */
final class StackFlag {
  // Places in the file's header.
  private static final int TABLE_OFFSET = 32;
  private static final int TABLE_COUNT = 56;
  private static final int FILE_HEADER_BYTES = 64;

  // A program header starts with its type and its flags.
  private static final int HEADER_BYTES = 56;
  private static final int PT_NULL = 0;
  private static final int PT_PHDR = 6;
  private static final int PT_GNU_STACK = 0x6474e551;
  private static final int EXECUTE = 1;
  private static final int READ_AND_WRITE = 6;

  private record Table(long offset, ByteBuffer headers) {
    static Table of(Path library) throws IOException {
      try (FileChannel file = FileChannel.open(library)) {
        ByteBuffer start = read(file, 0, FILE_HEADER_BYTES);
        long offset = start.getLong(TABLE_OFFSET);
        return new Table(offset, read(file, offset, start.getChar(TABLE_COUNT) * HEADER_BYTES));
      }
    }

    /** Returns the place of the header of that type, or -1. */
    int find(int type) {
      for (int at = 0; at < headers.capacity(); at += HEADER_BYTES) {
        if (headers.getInt(at) == type) {
          return at;
        }
      }
      return -1;
    }
  }

  private StackFlag() {}

  /** A library with no such header asks for one too. */
  static boolean isSet(Path library) throws IOException {
    Table table = Table.of(library);
    int stack = table.find(PT_GNU_STACK);
    return stack < 0 || (table.headers.getInt(stack + Integer.BYTES) & EXECUTE) != 0;
  }

  /** Changes a whole copy of {@code library}. */
  static void clear(Path library, FileChannel copy) throws IOException {
    Table table = Table.of(library);
    int stack = table.find(PT_GNU_STACK);
    if (stack >= 0) {
      copy.write(table.headers.putInt(stack + Integer.BYTES, READ_AND_WRITE), table.offset);
      return;
    }
    // A longer table goes at the end. It is in no segment there, so the loader keeps a copy of it.
    int itself = table.find(PT_PHDR);
    if (itself >= 0) {
      table.headers.putInt(itself, PT_NULL);
    }
    int bytes = table.headers.capacity() + HEADER_BYTES;
    long end = (copy.size() + Long.BYTES - 1) & -Long.BYTES;
    copy.write(
        buffer(bytes).put(table.headers).putInt(PT_GNU_STACK).putInt(READ_AND_WRITE).rewind(), end);
    copy.write(buffer(Long.BYTES).putLong(0, end), TABLE_OFFSET);
    copy.write(buffer(Character.BYTES).putChar(0, (char) (bytes / HEADER_BYTES)), TABLE_COUNT);
  }

  private static ByteBuffer read(FileChannel file, long offset, int bytes) throws IOException {
    ByteBuffer buffer = buffer(bytes);
    if (offset < 0 || file.read(buffer, offset) != bytes) {
      throw new IOException("a library is cut short");
    }
    return buffer.rewind();
  }

  private static ByteBuffer buffer(int bytes) {
    return ByteBuffer.allocate(bytes).order(ByteOrder.LITTLE_ENDIAN);
  }
}
