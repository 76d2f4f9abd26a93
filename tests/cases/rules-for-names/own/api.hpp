#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

namespace api {

struct Shape {
  virtual ~Shape() = default;
  virtual int corners() const { return 0; }
  template <class T>
  T* as() {
    return dynamic_cast<T*>(this);
  }
  int secret() const { return 41; }
};

template <class Self>
struct Cloneable : Shape {
  int copies = 0;
};
struct SquareImpl : Cloneable<SquareImpl> {
  int corners() const override { return 4; }
};
struct TriangleImpl : Cloneable<TriangleImpl> {
  int corners() const override { return 3; }
};
inline int cornersOf(const Shape& shape) { return shape.corners(); }

template <class T>
struct Holder {};
struct Square : Holder<SquareImpl> {};

template <class T>
struct Trait;
template <>
struct Trait<int> {};

template <class Key>
struct Index {
  struct Item {
    Key key = 7;
  };
  Item first() const { return {}; }
};
inline Index<int> index() { return {}; }

struct Kind {
  template <class T>
  struct Ref {
    int id = 5;
  };
  Ref<Kind> ref() const { return {}; }
};

namespace detail {
using Sort = Kind;
struct Plumbing {};
}  // namespace detail

enum class Backend { Cpu = 3 };
namespace net {
struct Backend {
  int port = 80;
};
struct Socket {
  int number = 9;
};
}  // namespace net

inline int twice(const std::function<int(int)>& function) { return function(function(1)); }
inline int once(int (*function)(int)) { return function(1); }

}  // namespace api

#include <extra.hpp>
