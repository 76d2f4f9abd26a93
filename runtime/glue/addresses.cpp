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

}  // namespace sunda
