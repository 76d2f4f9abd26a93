// Passes any mix of integers, addresses and doubles to C's `...` through one fixed call.
//
// That call has 40 words and then 8 doubles. `va_arg` takes each kind from its own registers while they last, and then
// both from the stack, in order. So for `printf("%f %d", 0.5, 7)` the first word is 7, the first double is 0.5, and the
// rest are zeros that nothing reads. A double for which no register is left goes among the words that are on the stack.
#pragma once

#include "abi.hpp"
#include "protocol/variadic.hpp"
#include "thunk.hpp"

// NOLINTBEGIN(bugprone-macro-parentheses)
#define SUNDA_EIGHT(array, i) \
  array[i], array[i + 1], array[i + 2], array[i + 3], array[i + 4], array[i + 5], array[i + 6], array[i + 7]
/// The arguments for `...`, from a sunda::VariableArguments.
#define SUNDA_SPREAD(rest)                                                                                          \
  SUNDA_EIGHT(rest.words, 0), SUNDA_EIGHT(rest.words, 8), SUNDA_EIGHT(rest.words, 16), SUNDA_EIGHT(rest.words, 24), \
      SUNDA_EIGHT(rest.words, 32), SUNDA_EIGHT(rest.doubles, 0)
// NOLINTEND(bugprone-macro-parentheses)

namespace sunda {

/// For the words of a call whose fixed part has an object by value, which only the compiler can place.
inline constexpr int kUnknownWords = -1;

struct VariableArguments {
  /// `list` is a VariableArgumentList, or zero for none. The others count what the fixed part of the call passes.
  VariableArguments(word list, int fixedWords, int fixedDoubles) {
    if (list == 0) return;
    const auto& head = ref<const VariableArgumentList>(list);
    const bool isPlaceable = fixedWords != kUnknownWords || kVariadicRegisters.words == 0;
    const int freeWords = fixedWords != kUnknownWords ? left(kVariadicRegisters.words, fixedWords) : 0;
    const int freeDoubles = left(kVariadicRegisters.doubles, fixedDoubles);
    int nextWord = 0;
    int nextDouble = 0;
    int nextOnStack = freeWords;
    for (word i = 0; i < head.count; ++i) {
      const word value = wordAt(list + static_cast<word>(sizeof head), i);
      if (((head.doubles >> i) & 1) == 0) {
        words[nextWord < freeWords ? nextWord++ : nextOnStack++] = value;
      } else if (nextDouble < freeDoubles) {
        doubles[nextDouble++] = to<double>(value);
      } else if (isPlaceable) {
        words[nextOnStack++] = value;
      } else {
        raise(Fault::IllegalArgument, "This function can be given at most %d floating-point variable arguments",
              freeDoubles);
      }
    }
  }

  // A zero always follows the last argument, so a list that should end with a null does.
  word words[kMostVariableArguments + 8] = {};
  double doubles[8] = {};

 private:
  static int left(int all, int used) { return used < all ? all - used : 0; }
};

}  // namespace sunda
