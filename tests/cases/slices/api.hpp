#pragma once

#include <cstddef>
#include <string>
#include <vector>

template <class T>
class Slice {
 public:
  Slice() = default;
  Slice(T* data, std::size_t size) : data_(data), size_(size) {}
  T* data() const { return data_; }
  std::size_t size() const { return size_; }
  T* begin() const { return data_; }
  T* end() const { return data_ + size_; }

 private:
  T* data_ = nullptr;
  std::size_t size_ = 0;
};

enum Grade { Fine = 1, Coarse = 2 };

struct Sack {
  std::string toString() const { return std::to_string(kilos) + " kg"; }
  int kilos = 1;
};

inline std::string list(Slice<const int> numbers, const std::string& separator) {
  std::string text;
  for (const int number : numbers) text += std::to_string(number) + separator;
  return text;
}

inline void twice(Slice<double> numbers) {
  for (double& number : numbers) number *= 2;
}

inline int weigh(const Slice<const Sack>& sacks) {
  int kilos = 0;
  for (const Sack& sack : sacks) kilos += sack.kilos;
  return kilos;
}

inline int lastOf(Slice<const Grade> grades) { return *(grades.end() - 1); }
inline std::vector<Grade> grades() { return {Coarse, Fine}; }

struct Hold {
  std::vector<Sack> cargo{{3}, {4}, {5}};
  Slice<const Sack> from(std::size_t first) const { return {cargo.data() + first, cargo.size() - first}; }
  Slice<const int> marks;
};
