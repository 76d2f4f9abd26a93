package org.sunda.internal.call;

import org.sunda.internal.memory.Memory;
import org.sunda.internal.ownership.Addresses;
import org.sunda.internal.ownership.Extent;
import org.sunda.internal.protocol.AddressMemberRow;
import org.sunda.internal.protocol.WordListStruct;

/** Reads the addresses in an object, by the {@code count} rows from the slot {@code first}. */
record AddressMembers(Library library, int first, int count) {
  private int slotOf(int member, int cell) {
    return first + member * AddressMemberRow.CELLS + cell;
  }

  private long cell(int member, int cell) {
    return library.at(slotOf(member, cell));
  }

  void readPointers(long object, Addresses found) {
    for (int member = 0; member < count; member++) {
      long start = object + cell(member, AddressMemberRow.OFFSET);
      for (long i = 0; i < cell(member, AddressMemberRow.POINTERS); i++) {
        found.add(Memory.getLong(start + i * Long.BYTES));
      }
    }
  }

  void readContainers(long object, Addresses found) {
    if (!hasContainers()) {
      return;
    }
    try (Scratch scratch = Scratch.open()) {
      long list = WordListStruct.clear(scratch.allocate(WordListStruct.BYTES));
      try {
        for (int member = 0; member < count; member++) {
          if (cell(member, AddressMemberRow.SCAN) != 0) {
            long container = object + cell(member, AddressMemberRow.OFFSET);
            library.make(slotOf(member, AddressMemberRow.SCAN), container, list);
          }
        }
        addAll(list, found);
      } finally {
        library.free(WordListStruct.words(list));
      }
    }
  }

  /** An element of the vector or deque that is one of the members. */
  record Element(int member, long index) {}

  /**
   * Returns the element that points at {@code wanted}, or null. It tries so many on both sides of
   * {@code last}, or if that is null at the ends of each member.
   */
  Element seek(long object, Extent wanted, Element last, long steps) {
    try (Scratch scratch = Scratch.open()) {
      long list = WordListStruct.clear(scratch.allocate(WordListStruct.BYTES));
      WordListStruct.setSteps(list, steps);
      WordListStruct.setWanted(list, wanted.start());
      WordListStruct.setWantedEnd(list, wanted.end());
      try {
        for (int member = 0; member < count; member++) {
          if (cell(member, AddressMemberRow.SCAN) != 0 && (last == null || last.member == member)) {
            WordListStruct.setIndex(list, last == null ? -1 : last.index);
            long container = object + cell(member, AddressMemberRow.OFFSET);
            library.make(slotOf(member, AddressMemberRow.SCAN), container, list);
            if (WordListStruct.index(list) >= 0) {
              return new Element(member, WordListStruct.index(list));
            }
          }
        }
        return null;
      } finally {
        library.free(WordListStruct.words(list));
      }
    }
  }

  private static void addAll(long list, Addresses found) {
    long words = WordListStruct.words(list);
    for (long i = 0, end = WordListStruct.count(list); i < end; i++) {
      long word = Memory.getLong(words + i * Long.BYTES);
      if (word < 0) {
        found.addOwned(~word);
      } else {
        found.add(word);
      }
    }
  }

  /** Whether the destructor deletes what is in this container, or a pointer to {@code stored}. */
  boolean deletes(long object, long container, Extent stored) {
    for (int member = 0; member < count; member++) {
      long start = object + cell(member, AddressMemberRow.OFFSET);
      long pointers = cell(member, AddressMemberRow.POINTERS);
      if (cell(member, AddressMemberRow.IS_DELETED) == 0) {
        continue;
      }
      if (pointers == 0 && start == container) {
        return true;
      }
      for (long i = 0; i < pointers; i++) {
        if (stored.contains(Memory.getLong(start + i * Long.BYTES))) {
          return true;
        }
      }
    }
    return false;
  }

  boolean hasContainers() {
    for (int member = 0; member < count; member++) {
      if (cell(member, AddressMemberRow.SCAN) != 0) {
        return true;
      }
    }
    return false;
  }

  /** Whether each container's thunk was built. */
  boolean isComplete() {
    for (int member = 0; member < count; member++) {
      if (cell(member, AddressMemberRow.POINTERS) == 0
          && cell(member, AddressMemberRow.SCAN) == 0) {
        return false;
      }
    }
    return true;
  }
}
