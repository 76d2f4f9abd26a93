// How a C++ exception reaches Java.

#include <cxxabi.h>

#include <cstdarg>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <exception>
#include <string>

#include "sunda/peer.hpp"
#include "sunda/services.hpp"

namespace sunda {

/// Sunda's own exception: a fault found in a thunk, or a Java exception on its way through C++ frames.
class Error : public std::exception {
 public:
  Error(Fault fault, const char* message, word javaId = 0) : state_(new State{fault, javaId, message}) {}
  Error(const Error& other) noexcept : std::exception(other), state_(other.state_) {
    __atomic_add_fetch(&state_->copies, 1, __ATOMIC_RELAXED);
  }
  Error& operator=(const Error&) = delete;
  ~Error() override {
    if (__atomic_sub_fetch(&state_->copies, 1, __ATOMIC_ACQ_REL) != 0) return;
    if (state_->javaId != 0) release(state_->javaId);
    delete state_;
  }

  [[nodiscard]] const char* what() const noexcept override { return state_->message.c_str(); }
  [[nodiscard]] Fault fault() const noexcept { return state_->fault; }
  [[nodiscard]] word javaId() const noexcept { return state_->javaId; }

 private:
  struct State {
    Fault fault;
    word javaId;
    std::string message;
    int copies = 1;
  };

  State* state_;
};

/// A caught exception. Failures.java reads the first four words.
struct Failure {
  word fault = 0;
  word javaId = 0;
  const char* message = nullptr;
  char* typeName = nullptr;
  std::exception_ptr exception = std::current_exception();
  std::string text;

  Failure() = default;
  Failure(const Failure&) = delete;
  Failure& operator=(const Failure&) = delete;
  ~Failure() { std::free(typeName); }

  void describe() {
    if (const std::type_info* type = abi::__cxa_current_exception_type()) {
      typeName = abi::__cxa_demangle(type->name(), nullptr, nullptr, nullptr);
    }
    try {
      throw;
    } catch (const Error& error) {
      fault = static_cast<word>(error.fault());
      javaId = error.javaId();
      text = error.what();
    } catch (const std::exception& error) {
      text = error.what();
    } catch (const std::string& string) {
      text = string;
    } catch (const char* string) {
      text = string == nullptr ? "" : string;
    } catch (int number) {
      text = std::to_string(number);
    } catch (...) {
      return;
    }
    message = text.c_str();
  }
};

/// Library.java has the same word. A thunk may also return it honestly, and then no failure is waiting.
constexpr word kFailed = -0x5A17'ED0F'A11E'D5A1;

static thread_local Failure* pendingFailure = nullptr;

word takeFailure() noexcept {
  const word failure = from(pendingFailure);
  pendingFailure = nullptr;
  return failure;
}

word fail() noexcept {
  // A destructor may have thrown with nobody to fetch its exception.
  delete to<Failure*>(takeFailure());
  auto* failure = new (std::nothrow) Failure;
  if (failure == nullptr) std::terminate();
  failure->describe();
  pendingFailure = failure;
  return kFailed;
}

word dropFailure(word failure) noexcept { return destroy<Failure>(failure); }

void raiseJava(word id, const char* message) { throw Error(Fault::Java, message, id); }

void raise(Fault fault, const char* format, ...) {
  char message[1024];
  va_list arguments;
  va_start(arguments, format);
  static_cast<void>(std::vsnprintf(message, sizeof message, format, arguments));
  va_end(arguments);
  throw Error(fault, message);
}

}  // namespace sunda
