// How a C++ exception reaches Java. Only the C++ library that a binding was built with can throw and catch in it, so
// this is no part of libsunda_rt.

#include <cxxabi.h>

#include <cstdarg>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <exception>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "sunda/peer.hpp"
#include "sunda/services.hpp"
#include "sunda/text.hpp"

namespace sunda {

/// Sunda's own exception: a fault found in a thunk, or a Java exception on its way through C++ frames.
class Error : public std::exception {
 public:
  Error(Fault fault, const char* message, word javaId = 0) : state_(new State{1, javaId, message, fault, false}) {}
  Error(const Error& other) noexcept : std::exception(other), state_(other.state_) { addAtomically(state_->copies, 1); }
  Error& operator=(const Error&) = delete;
  ~Error() override {
    if (addAtomically(state_->copies, -1) != 0) return;
    if (state_->javaId != 0) release(state_->javaId);
    delete state_;
  }

  [[nodiscard]] const char* what() const noexcept override { return state_->message.c_str(); }
  [[nodiscard]] Fault fault() const noexcept { return state_->fault; }
  [[nodiscard]] word javaId() const noexcept { return state_->javaId; }
  [[nodiscard]] bool isMarked() const noexcept { return state_->isMarked; }
  void mark() noexcept { state_->isMarked = true; }

 private:
  struct State {
    word copies;
    word javaId;
    std::string message;
    Fault fault;
    bool isMarked;
  };

  State* state_;
};

namespace {

/// An exception can be made its own cause.
constexpr int kMostCauses = 100;

/// The result is from `malloc`.
char* nameOf(const std::type_info& type) { return abi::__cxa_demangle(type.name(), nullptr, nullptr, nullptr); }

std::vector<const std::type_info*> publicBasesOf(const std::type_info& type) {
  if (const auto* single = dynamic_cast<const abi::__si_class_type_info*>(&type)) return {single->__base_type};
  std::vector<const std::type_info*> bases;
  if (const auto* several = dynamic_cast<const abi::__vmi_class_type_info*>(&type)) {
    const abi::__base_class_type_info* list = several->__base_info;
    for (unsigned i = 0; i < several->__base_count; ++i) {
      if (list[i].__is_public_p()) bases.push_back(list[i].__base_type);
    }
  }
  return bases;
}

void addBaseNames(const std::type_info& type, std::string& lines) {
  for (const std::type_info* base : publicBasesOf(type)) {
    const std::unique_ptr<char, void (*)(void*)> name(nameOf(*base), std::free);
    if (name) lines.append(name.get()).push_back('\n');
    addBaseNames(*base, lines);
  }
}

/// `std::throw_with_nested` throws a class of the implementation's own, whose first base is what it was given.
const std::type_info& withoutNesting(const std::type_info& type) {
  constexpr std::string_view kWrapper = "St17_Nested_exceptionI";
  const bool isWrapper = std::strncmp(type.name(), kWrapper.data(), kWrapper.size()) == 0;
  return isWrapper ? *publicBasesOf(type).front() : type;
}

class CaughtException : public Failure {
 public:
  explicit CaughtException(std::exception_ptr exception) : Failure{}, exception_(std::move(exception)) {
    fault = from(Fault::Native);
    destroy = &sunda::destroy<CaughtException>;
    library = from(&runtimeFunctions);
    baseNames = &listBases;
    objectAs = &findObject;
    retain = &copy;
  }
  CaughtException(const CaughtException&) = delete;
  CaughtException& operator=(const CaughtException&) = delete;
  ~CaughtException() { std::free(typeName); }

  /// To be called in the handler of its exception.
  void describe(int depth = 0) {
    if (const std::type_info* thrown = abi::__cxa_current_exception_type()) {
      type = from(thrown);
      typeName = nameOf(withoutNesting(*thrown));
    }
    readMessage();
    const auto* nesting = to<const std::nested_exception*>(findObject(from(this), typeOf<std::nested_exception>()));
    if (nesting == nullptr || !nesting->nested_ptr() || depth == kMostCauses) return;
    try {
      nesting->rethrow_nested();
    } catch (...) {
      cause_ = std::make_unique<CaughtException>(std::current_exception());
      cause_->describe(depth + 1);
      cause = from<Failure*>(cause_.get());
    }
  }

 private:
  static word listBases(word failure) noexcept try {
    std::string lines;
    if (const word type = ref<Failure>(failure).type) addBaseNames(ref<const std::type_info>(type), lines);
    return copyText(lines);
  } catch (const std::bad_alloc&) {
    return 0;
  }

  /// Asks as the unwinder does for a handler, which is far quicker than throwing again.
  static word findObject(word failure, word handler) noexcept {
    const auto& self = ref<CaughtException>(failure);
    if (self.type == 0 || !self.exception_) return 0;
    // In the Itanium ABI, an exception_ptr is the address of the thrown object.
    void* object = ref<void*>(addressOf(self.exception_));
    return ref<const std::type_info>(handler).__do_catch(to<const std::type_info*>(self.type), &object, 1)
               ? from(object)
               : 0;
  }

  static word copy(word failure) noexcept {
    return from<Failure*>(new (std::nothrow) CaughtException(ref<CaughtException>(failure).exception_));
  }

  void readMessage() {
    try {
      throw;
    } catch (const Error& error) {
      fault = static_cast<word>(error.fault());
      javaId = error.javaId();
      text_ = error.what();
    } catch (const std::exception& error) {
      text_ = error.what();
    } catch (const std::exception* error) {  // NOLINT(misc-throw-by-value-catch-by-reference): some libraries do.
      text_ = error == nullptr ? "" : error->what();
    } catch (const std::string& string) {
      text_ = string;
    } catch (std::string_view string) {  // NOLINT(misc-throw-by-value-catch-by-reference): it is two words.
      text_ = string;
    } catch (const char* string) {
      text_ = string == nullptr ? "" : string;
    } catch (int number) {
      text_ = std::to_string(number);
    } catch (...) {
      return;
    }
    message = text_.c_str();
  }

  /// Keeps the thrown object alive, and a Java exception's id from being released before Java has read it.
  std::exception_ptr exception_;
  std::string text_;
  std::unique_ptr<CaughtException> cause_;
};

}  // namespace

word fail() noexcept {
  // A destructor may have thrown with nobody to fetch its exception.
  if (const word stale = runtimeFunctions.swapFailure(0)) ref<Failure>(stale).destroy(stale);
  auto* failure = new (std::nothrow) CaughtException(std::current_exception());
  if (failure == nullptr) std::terminate();
  failure->describe();
  runtimeFunctions.swapFailure(from<Failure*>(failure));
  return kFailed;
}

void markAsFault(std::exception& thrown) noexcept {
  if (auto* error = dynamic_cast<Error*>(&thrown)) error->mark();
}

bool isMarkedAsFault(const std::exception& thrown) noexcept {
  const auto* error = dynamic_cast<const Error*>(&thrown);
  return error != nullptr && error->isMarked();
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
