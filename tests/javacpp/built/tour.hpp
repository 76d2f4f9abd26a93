#pragma once
#include <jni.h>

#include <chrono>
#include <memory>
#include <stdexcept>
#include <string>

namespace tour {

enum class Flag : bool { No, Yes };
enum class Tiny : signed char { Low = -7, High = 100 };
enum class Small : short { Low = -300, High = 30000 };
enum class Plain { Low = -70000, High = 70000 };
enum class Huge : long long { Low = -(1LL << 40), High = 1LL << 41 };

template <class Enum>
long long numberOf(Enum value) {
  return static_cast<long long>(value);
}

template <class Enum>
Enum other(Enum value) {
  return value == Enum::Low ? Enum::High : Enum::Low;
}

struct Shape {
  virtual ~Shape() = default;
  virtual int sides(Plain /*detail*/) { return 0; }
  char tag = 0;
  double size = 0;
};

inline int sidesOf(Shape& shape) { return shape.sides(Plain::High); }
inline std::shared_ptr<Shape> share() { return std::make_shared<Shape>(); }
inline long ownersOf(const std::shared_ptr<Shape>& shape) { return shape.use_count(); }
inline int twice(int (*function)(int), int value) { return function(function(value)); }
inline std::string greet(const std::string& name) {
  return name.empty() ? throw std::invalid_argument("no name") : "hi " + name;
}
inline std::chrono::milliseconds longer(std::chrono::seconds time) { return time + std::chrono::milliseconds(5); }
inline bool isSame(JNIEnv* jni, jclass /*type*/, jobject object, void* reference) {
  return jni->IsSameObject(object, static_cast<jobject>(reference));
}

}  // namespace tour
