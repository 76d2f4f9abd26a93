// Instances come from signatures, bases and aliases, with the members that compile; endless families stop.
#pragma once
#include <concepts>
#include <cstdint>
#include <memory>
#include <vector>
namespace api {
struct Nutmeg {
  int grams = 8;
};
template <class T>
struct Box {
  T value{};
  T doubled() const { return value + value; }
  T halved() const
    requires std::floating_point<T>
  {
    return value / 2;
  }
  auto size() const { return sizeof(T); }
  const T* data() const { return &value; }
  Box<Box<T>> wrapped() const { return {*this}; }
};
using Scale = Box<double>;
inline Box<long long> boxed(std::int64_t value) { return {value}; }
template <int N>
struct Deck {
  int level() const { return N; }
  Deck<N + 1> above() const { return {}; }
};
struct Crate : Box<Nutmeg> {
  template <class T>
  T as() const {
    return static_cast<T>(value.grams) / 3;
  }
  Deck<1> deck;
};
template <class T>
T larger(T a, T b) {
  return a < b ? b : a;
}
/// Declares a copy constructor that cannot compile.
struct Hold {
  Hold() { sacks.push_back(std::make_unique<Nutmeg>()); }
  int count() const { return static_cast<int>(sacks.size()); }

 private:
  std::vector<std::unique_ptr<Nutmeg>> sacks;
};
inline int unload(Hold hold) { return hold.count(); }
}  // namespace api
