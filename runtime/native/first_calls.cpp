// The native methods of FirstCalls.java.

#include "exports.hpp"

using sunda::word;

/// A function of fewer words ignores the rest, as the caller clears the stack.
SUNDA_EXPORT word Java_org_sunda_internal_ffm_FirstCalls_call(void* /*environment*/, void* /*type*/, word function,
                                                              word a0, word a1, word a2, word a3, word a4, word a5,
                                                              word a6, word a7, word a8, word a9, word a10, word a11) {
  using Thunk = word (*)(word, word, word, word, word, word, word, word, word, word, word, word);
  return sunda::to<Thunk>(function)(a0, a1, a2, a3, a4, a5, a6, a7, a8, a9, a10, a11);
}

static word doNothing() noexcept { return 0; }

SUNDA_EXPORT word Java_org_sunda_internal_ffm_FirstCalls_doNothingAddress(void* /*environment*/, void* /*type*/) {
  return sunda::from(&doNothing);
}
