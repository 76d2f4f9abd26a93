#include <cstdlib>
#include <new>
#include <sunda/addresses.hpp>

namespace sunda {

void addWord(WordList& list, word value) {
  if (list.count == list.capacity) {
    const word capacity = 16 + (2 * list.capacity);
    void* grown = std::realloc(list.words, static_cast<std::size_t>(capacity) * sizeof(word));
    if (grown == nullptr) throw std::bad_alloc();
    list.words = static_cast<word*>(grown);
    list.capacity = capacity;
  }
  list.words[list.count++] = value;
}

void seekAround(WordList& list, word container, word size, void (*addElement)(word, word, WordList&)) {
  const word start = list.index < 0 || list.index >= size ? size - 1 : list.index;
  for (word step = 0; step < size && step < list.steps; ++step) {
    list.index = (start + size + (step % 2 == 0 ? step / 2 : -(step + 1) / 2)) % size;
    list.count = 0;
    addElement(container, list.index, list);
    for (word i = 0; i < list.count; ++i) {
      const word address = list.words[i] < 0 ? ~list.words[i] : list.words[i];
      if (address >= list.wanted && address < list.wantedEnd) return;
    }
  }
  list.index = -1;
}

}  // namespace sunda
