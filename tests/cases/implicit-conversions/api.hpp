#pragma once

#include <cstddef>
#include <cstring>
#include <string>
#include <vector>

namespace post {

// A proxy, which exists only to be converted to.
struct One {
  int n = 1;
};
struct Many {
  int n = 10;
};
struct Dozen : Many {
  Dozen() { n = 12; }
};
struct Secret {
  int n = 7;
};
struct Any {
  Any(const One& one) : n(one.n) {}
  Any(const Many& many) : n(many.n) {}
  Any(int number) : n(number) {}
  explicit Any(const Secret& secret) : n(secret.n) {}
  template <class T>
  Any(const std::vector<T>& items) : n(100 * static_cast<int>(items.size())) {}
  int n;
};
inline int sum(const Any& a, const Any& b) { return a.n + b.n; }
inline int orFive(Any a = 5) { return a.n; }
inline std::vector<One> threeOnes() { return std::vector<One>(3); }

// An overload that needs no conversion keeps its calls.
inline std::string pick(const Any&) { return "converted"; }
inline std::string pick(double) { return "number"; }
inline std::string pick(const Many&) { return "many"; }

struct Tally {
  Tally(const Any& r) : n(r.n) {}  // Generated code has a local `r$`.
  Tally& add(const Any& more) {
    n += more.n;
    return *this;
  }
  int n;
};

// The conversion that can write is the one that C++ chooses for a variable.
struct Sink {
  template <class T>
  Sink(std::vector<T>& items) : grow([](void* at) { static_cast<std::vector<T>*>(at)->emplace_back(); }), at(&items) {}
  template <class T>
  Sink(const std::vector<T>&) {}
  void (*grow)(void*) = nullptr;
  void* at = nullptr;
};
inline void grow(const Sink& sink) {
  if (sink.grow != nullptr) sink.grow(sink.at);
}

// Operators.
template <class T>
struct Spot {
  Spot(T x) : x(x) {}
  template <class U>
  operator Spot<U>() const {
    return Spot<U>(static_cast<U>(x));
  }
  T x;
};
using SpotI = Spot<int>;
using SpotF = Spot<float>;
inline float half(const SpotF& spot) { return spot.x / 2; }

struct Letter {
  int pages = 0;
};
struct Draft {
  operator Letter() const { return {2}; }
};
struct Scrap {
  explicit operator Letter() const { return {3}; }
};
inline int pagesOf(Letter letter) { return letter.pages; }

// A constrained template.
struct Disc {
  int area() const { return 3; }
};
struct Figure {
  template <class T>
    requires requires(const T& shape) { shape.area(); }
  Figure(const T& shape) : size(shape.area()) {}
  int size;
};
inline int sizeOf(const Figure& figure) { return figure.size; }

enum class Shade { Dark = 4 };
struct Paint {
  Paint(Shade shade) : code(static_cast<int>(shade)) {}
  Paint(const std::string& name) : code(static_cast<int>(name.size())) {}
  Paint(bool isGlossy) : code(isGlossy ? -1 : -2) {}
  int code;
};
inline int blend(const Paint& a, const Paint& b) { return 10 * a.code + b.code; }

// Views.
struct Bytes {
  Bytes(const char* text) : at(text), length(std::strlen(text)) {}
  Bytes(const char* text, size_t length) : at(text), length(length) {}
  const char* at;
  size_t length;
};
inline int keyLength(const Bytes& key) { return static_cast<int>(key.length); }
inline std::string joined(Bytes a, Bytes b) { return std::string(a.at, a.length) + std::string(b.at, b.length); }

template <class T>
class Run {
 public:
  Run(T* first, size_t count) : first_(first), count_(count) {}
  T* begin() const { return first_; }
  T* end() const { return first_ + count_; }

 private:
  T* first_;
  size_t count_;
};
inline void twice(Run<float> values) {
  for (float& value : values) value *= 2;
}

// It has a view's members, but the number is no length.
struct Place {
  Place(const char* file, int line) : file(file), line(line) {}
  const char* file;
  int line;
};
inline int lineOf(const Place& place) { return place.line; }

// Untyped memory.
inline void copyBytes(void* to, const void* from, size_t size) { std::memcpy(to, from, size); }
inline int fillWithNines(void* dst, size_t dstCapacity) {
  if (dst == nullptr) return -1;
  for (char* at = static_cast<char*>(dst); at != static_cast<char*>(dst) + dstCapacity; ++at) *at = 9;
  return 0;
}
inline void tag(void* userData, size_t size) { static_cast<void>(userData), static_cast<void>(size); }

enum Modes { BINARY = 1, OTSU = 8, System = 16 };
inline int mode(int type) { return type; }
struct Stamp {
  enum Side { LEFT = 2, RIGHT = 4 };
};

}  // namespace post
