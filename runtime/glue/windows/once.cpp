// Lets `std::call_once` link.
//
// Its template hands the function to libstdc++'s `__once_proxy` in two thread-locals. GCC, which built that library,
// emulates thread-locals on Windows, and Clang uses the system's, so neither sees the other's. Sunda therefore compiles
// with `-D__once_proxy=sunda_once_proxy`, and here is that function with variables of Clang's kind.

#include "sunda/thunk.hpp"

// NOLINTBEGIN(bugprone-std-namespace-modification)
namespace std {
__thread void* __once_callable;
__thread void (*__once_call)();
}  // namespace std
// NOLINTEND(bugprone-std-namespace-modification)

extern "C" SUNDA_HIDDEN void sunda_once_proxy() { std::__once_call(); }
