// Calls from C++ into Java.
#pragma once

#include <exception>

#include "protocol/callbacks.hpp"
#include "thunk.hpp"

namespace sunda {

// Defined in glue/.
SUNDA_HIDDEN word upcall(word id, word method, bool canUnwind, void* result, const word* arguments, word onError);
SUNDA_HIDDEN void release(word id) noexcept;

/// C++'s reference to a Java object, which tells Java when it ends.
class Peer {
 public:
  /// Takes over the id of a PeerArgument.
  explicit Peer(word argument) noexcept
      : id_(ref<PeerArgument>(argument).id), overridden_(ref<PeerArgument>(argument).overridden) {
    ref<PeerArgument>(argument).id = 0;
  }
  Peer(Peer&& other) noexcept : id_(other.id_), overridden_(other.overridden_) { other.id_ = 0; }
  Peer(const Peer&) = delete;
  Peer& operator=(const Peer&) = delete;
  Peer& operator=(Peer&&) = delete;
  ~Peer() {
    if (id_ != 0) release(id_);
  }

  /// Whether this call of a virtual method is for Java.
  [[nodiscard]] bool overrides(std::size_t method, unsigned family) const noexcept {
    unsigned& bypassed = bypassedFamily();
    if (bypassed != family + 1) return overridden_[method];
    bypassed = 0;
    return false;
  }

  template <class... Words>
  word call(word method, bool canUnwind, void* result, Words... words) const {
    return callOr(0, method, canUnwind, result, words...);
  }

  /// Gives `onError` if Java has no result and C++ cannot throw.
  template <class... Words>
  word callOr(word onError, word method, bool canUnwind, void* result, Words... words) const {
    const word arguments[] = {words..., 0};
    return upcall(id_, method, canUnwind, result, arguments, onError);
  }

 private:
  word id_;
  const bool* overridden_;
};

/// Lets a subclass call the private method that it overrides, which C++ has no way to name.
template <class Base>
class Inheriting : public Base {
 protected:
  /// While this runs, the object has a virtual table with none of the subclass's overrides.
  template <class... Arguments>
  explicit Inheriting(Arguments&&... arguments)
      : Base(sunda::forward<Arguments>(arguments)...), sundaTable_(*reinterpret_cast<const volatile word*>(this)) {}

  /// Turns a pointer to a virtual method into one to the base's own function, by the layout of the Itanium ABI.
  template <class Method>
  Method sundaInherited(Method method) const noexcept {
    struct Parts {
      word function;
      word adjustment;
    };
    const auto parts = __builtin_bit_cast(Parts, method);
    // The low bit of one part or the other, by architecture, says that the first is an offset in the table.
    return __builtin_bit_cast(Method, Parts{ref<word>(sundaTable_ + (parts.function & ~word{1})), 0});
  }

 private:
  word sundaTable_;
};

[[noreturn]] inline void notImplemented(const char* method) {
  raise(Fault::Unsupported, "%s is pure virtual. Override it in the Java subclass.", method);
}

/// Lets an override fall back on the method of its base.
struct NoResult : std::exception {
  [[nodiscard]] const char* what() const noexcept override {
    return "Java gave no result, and the C++ type has no default. Give one with `on-error` in sunda.toml.";
  }
};

/// Where Java puts a result that is more than a word. It stays empty if Java could not be called or could not throw.
template <class T>
class Returned {
 public:
  Returned() noexcept {}  // NOLINT(modernize-use-equals-default): the union deletes the default.
  Returned(const Returned&) = delete;
  Returned& operator=(const Returned&) = delete;
  ~Returned() { reset(); }

  template <class Value>
  void set(Value&& value) {
    reset();
    ::new (static_cast<void*>(__builtin_addressof(value_))) T(sunda::forward<Value>(value));
    isSet_ = true;
  }

  T take() {
    if (isSet_) return static_cast<T&&>(value_);
    if constexpr (__is_constructible(T)) {
      return T();
    } else {
      throw NoResult();
    }
  }

  template <class OnError>
  T takeOr(OnError onError) {
    if (isSet_) return static_cast<T&&>(value_);
    return onError();
  }

  /// Keeps a value for as long as the reference to it must last.
  T& replace(T&& value) {
    if (isSet_) return value_ = sunda::forward<T>(value);
    set(sunda::forward<T>(value));
    return value_;
  }

 private:
  void reset() {
    if (isSet_) value_.~T();
    isSet_ = false;
  }

  union {
    T value_;
  };
  bool isSet_ = false;
};

template <class T>
class Returned<T&> {
 public:
  void set(T& value) { value_ = __builtin_addressof(value); }

  T& take() {
    if (value_ == nullptr) throw NoResult();
    return *value_;
  }

  template <class OnError>
  T& takeOr(OnError onError) {
    return value_ == nullptr ? onError() : *value_;
  }

 private:
  T* value_ = nullptr;
};

}  // namespace sunda
