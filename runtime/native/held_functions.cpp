// Finds whether an object holds the only copy of a std::function. HeldFunctions.java says why.
//
// The object may be changed or freed meanwhile, and what looks like a vector may be none. So the kernel does the
// reading, which fails where a load would crash.

#include <algorithm>

#include "exports.hpp"
#include "sunda/protocol/callbacks.hpp"
#include "system.hpp"

namespace sunda::rt {

constexpr word kWord = sizeof(word);
constexpr word kWordsAtOnce = 512;
constexpr word kMostBytes = word{64} * 1024;

/// Whether three words could be the start, the end and the end of the room of a std::vector.
static bool looksLikeVector(const word* words) noexcept {
  return words[0] > 0 && words[0] < words[1] && words[1] <= words[2] && words[2] - words[0] <= kMostBytes &&
         (words[0] | words[1] | words[2]) % kWord == 0;
}

static bool contains(word start, word end, word wanted, bool entersVectors) noexcept {
  word words[kWordsAtOnce + 2];
  for (word at = start; at < end; at += kWordsAtOnce * kWord) {
    const word count = std::min(kWordsAtOnce + 2, (end - at) / kWord);
    if (!readSafely(at, words, count * kWord)) return false;
    for (word i = 0; i + 2 < count; ++i) {
      // In libstdc++, a function that was moved from still has its closure's address, but no manager two words on.
      if (words[i] == wanted && words[i + 2] != 0) return true;
      if (entersVectors && looksLikeVector(words + i) &&
          contains(words[i], words[i + 1], wanted, /*entersVectors=*/false)) {
        return true;
      }
    }
  }
  return false;
}

word holdsOnlyCopy(word copies, word object, word bytes) noexcept {
  FunctionCopies seen{};
  if (!readSafely(copies, &seen, sizeof seen) || seen.count != 1) return 0;
  // The object must not be seen as it was before the count.
  __atomic_thread_fence(__ATOMIC_ACQUIRE);
  return from(contains(object, object + std::min(bytes, kMostBytes), seen.addressSum, /*entersVectors=*/true));
}

}  // namespace sunda::rt
