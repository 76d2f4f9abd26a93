// Templates that no rule lists are bound for the arguments that the header suggests.
#pragma once
#include <concepts>
#include <cstdint>
#include <cstring>
#include <optional>
#include <sstream>
#include <string>
#include <utility>
#include <vector>

namespace api {

struct Journal {
  std::string text;
  template <class T>
  void info(const T& message) {
    std::ostringstream out;
    out << message << ';';
    text += out.str();
  }
  template <class K, class V>
  void pair(const K& key, const V& value) {
    info(key);
    info(value);
  }
  // A declared overload keeps every call that it could take.
  void pour(double) { text += "declared;"; }
  template <class T>
  void pour(T) {
    text += "template;";
  }
};

struct Cell {
  double number = 2.5;
  alignas(8) unsigned char bytes[64] = {7};
  template <class T>
  T as() const {
    return static_cast<T>(number);
  }
  template <class T>
  T& at(int index) {
    return reinterpret_cast<T*>(bytes)[index];
  }
  template <std::floating_point T>
  std::optional<T> above(double least) const {
    return number > least ? std::optional<T>(number) : std::nullopt;
  }
  template <int N>
  double times() const {
    return N * number;
  }
};

// A proposed method must not push aside a subclass's own.
struct Meter {
  template <class T>
  int read(T) const {
    return 1;
  }
};
struct FineMeter : Meter {
  double read(int) const { return 1.5; }
};

template <class D>
struct Readable {
  double cells[2] = {};
  double at(int index) const { return cells[index]; }
};
struct Row : Readable<Row> {
  using Readable::at;
  double& at(int index) { return cells[index]; }
};

class Dose {
 public:
  template <std::integral T>
  explicit Dose(T tablets) : text_(std::to_string(tablets) + " tablets") {}
  template <class S = std::string>
    requires std::convertible_to<S, std::string>
  explicit Dose(S&& note) : text_(std::forward<S>(note)) {}
  std::string text() const { return text_; }

 private:
  std::string text_;
};

template <class T>
struct Step {
  T east, north;
  Step(T e, T n) : east(e), north(n) {}
};
template <class T>
Step<T> operator+(const Step<T>& a, const Step<T>& b) {
  return {a.east + b.east, a.north + b.north};
}
template <class T>
T dot(const Step<T>& a, const Step<T>& b) {
  return a.east * b.east + a.north * b.north;
}
template <class T>
std::ostream& operator<<(std::ostream& out, const Step<T>& step) {
  return out << step.east << '/' << step.north;
}
using GridStep = Step<int>;
using FineStep = Step<double>;

struct Square {
  double area() const { return 4; }
};
template <class Shape>
double doubleArea(const Shape& shape) {
  return 2 * shape.area();
}

template <class T>
struct Space {
  virtual ~Space() = default;
};
struct L2 : Space<float> {};
template <class T>
struct Index {
  Index(Space<T>*) {}
  int size() const { return sizeof(T); }
  template <class U>
  U half() const {
    return U(sizeof(T)) / 2;
  }
};

}  // namespace api
