// How a C++ exception reaches Java. Only the C++ library that a binding was built with can throw and catch in it, so
// this is no part of libsunda_rt.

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

struct CaughtException : Failure {
  /// Keeps a Java exception's id from being released before Java has read it.
  std::exception_ptr exception = std::current_exception();
  std::string text;

  CaughtException() : Failure{from(Fault::Native), 0, nullptr, nullptr, &sunda::destroy<CaughtException>} {}
  CaughtException(const CaughtException&) = delete;
  CaughtException& operator=(const CaughtException&) = delete;
  ~CaughtException() { std::free(typeName); }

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

word fail() noexcept {
  // A destructor may have thrown with nobody to fetch its exception.
  if (const word stale = runtimeFunctions.swapFailure(0)) ref<Failure>(stale).destroy(stale);
  auto* failure = new (std::nothrow) CaughtException;
  if (failure == nullptr) std::terminate();
  failure->describe();
  runtimeFunctions.swapFailure(from<Failure*>(failure));
  return kFailed;
}

void raiseOutcome(const Frame& frame) {
  const auto outcome = to<Outcome>(frame.outcome);
  if (outcome == Outcome::Threw) throw Error(Fault::Java, frame.message, frame.thrown);
  if (outcome == Outcome::InCriticalCall) raiseCriticalCallback();
  raise(Fault::StackOverflow, "Calls between Java and C++ are nested too deeply.");
}

void raiseCriticalCallback() {
  raise(Fault::IllegalState, "A critical function called back into Java. Remove its `critical` from sunda.toml.");
}

void raise(Fault fault, const char* format, ...) {
  char message[1024];
  va_list arguments;
  va_start(arguments, format);
  static_cast<void>(std::vsnprintf(message, sizeof message, format, arguments));
  va_end(arguments);
  throw Error(fault, message);
}

}  // namespace sunda
