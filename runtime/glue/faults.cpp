// Throws for the mistakes on which the user's own code would have ended the process. The calls to these functions
// are added as that code is compiled, by compiler/driver/judge/worker/guards.cpp and faults.cpp.

#include <cxxabi.h>

#include <cwchar>
#include <exception>
#include <string>

#include "sunda/bounds.hpp"
#include "sunda/services.hpp"
#include "sunda/unicode.hpp"

namespace sunda {
namespace {

template <class Raise>
[[noreturn]] void asFault(Raise raise) {
  try {
    raise();
  } catch (std::exception& fault) {
    markAsFault(fault);
    throw;
  }
  std::terminate();
}

/// Does for the exception of a landing pad what the start and the end of a `catch` block do.
class Catch {
 public:
  explicit Catch(void* exception) noexcept { abi::__cxa_begin_catch(exception); }
  Catch(const Catch&) = delete;
  Catch& operator=(const Catch&) = delete;
  ~Catch() { abi::__cxa_end_catch(); }
};

}  // namespace
}  // namespace sunda

using sunda::Fault;

extern "C" {

[[noreturn]] SUNDA_HIDDEN void sunda_fail_assertion(const char* condition, const char* file, unsigned line,
                                                    const char* function) {
  sunda::asFault([&] {
    sunda::raise(Fault::IllegalState, "assert(%s) failed at %s:%u, in %s", condition, file, line,
                 function == nullptr ? "C++" : function);
  });
}

/// For Windows, where `_UNICODE` is defined.
[[noreturn]] SUNDA_HIDDEN void sunda_fail_wide_assertion(const wchar_t* condition, const wchar_t* file, unsigned line,
                                                         const char* function) {
  sunda_fail_assertion(sunda::recode<std::string>(condition, std::wcslen(condition)).c_str(),
                       sunda::recode<std::string>(file, std::wcslen(file)).c_str(), line, function);
}

[[noreturn]] SUNDA_HIDDEN int sunda_fail_division(const char* function, int isOverflow) {
  sunda::asFault([&] {
    sunda::raise(Fault::Arithmetic, "%s divides %s", function, isOverflow != 0 ? "the least integer by -1" : "by zero");
  });
}

[[noreturn]] SUNDA_HIDDEN int sunda_fail_null(const char* parameter, const char* function) {
  sunda::asFault([&] { sunda::raise(Fault::Null, "%s is null, and %s uses it", parameter, function); });
}

[[noreturn]] SUNDA_HIDDEN void sunda_fail_symbol(const char* symbol, const char* library) {
  sunda::asFault([&] {
    sunda::raise(Fault::Link,
                 "%s calls %s, which nothing defines. Build the binding again, with the library or source that has it.",
                 library, symbol);
  });
}

void sunda_fail_index(const char* name, sunda::word index, sunda::word length) {
  sunda::asFault([&] {
    sunda::raise(Fault::Index, "%s is %lld, but the length is %lld", name, static_cast<long long>(index),
                 static_cast<long long>(length));
  });
}

/// Takes the place of `std::terminate` where an exception reaches the edge of a `noexcept` function.
[[noreturn]] SUNDA_HIDDEN void sunda_pass_fault(void* exception) {
  const sunda::Catch caught(exception);
  try {
    throw;
  } catch (const std::exception& thrown) {
    if (sunda::isMarkedAsFault(thrown)) throw;
    std::terminate();
  } catch (...) {
    std::terminate();
  }
}

/// The handler of a thunk whose own was left out, as it calls only `noexcept` functions.
SUNDA_HIDDEN sunda::word sunda_catch(void* exception) noexcept {
  const sunda::Catch caught(exception);
  return sunda::fail();
}

}  // extern "C"
