#pragma once

#include <cstddef>
#include <string>
#include <string_view>

template <class T>
class Slice {
 public:
  Slice() = default;
  Slice(const T* data, std::size_t size) : data_(data), size_(size) {}
  const T* data() const { return data_; }
  std::size_t size() const { return size_; }
  const T* begin() const { return data_; }
  const T* end() const { return data_ + size_; }

 private:
  const T* data_ = nullptr;
  std::size_t size_ = 0;
};

struct Route {
  Route via(const Slice<int>& others) const {
    Route copy = *this;
    copy.stops = others;
    return copy;
  }
  Route called(const std::string_view& other) const {
    Route copy = *this;
    copy.name = other;
    return copy;
  }
  void divert(Slice<int> others) { stops = others; }
  void rename(const std::string_view& other) { name = other; }

  std::string describe() const {
    std::string text(name);
    for (const int stop : stops) text += " " + std::to_string(stop);
    return text;
  }

  Slice<int> stops;
  std::string_view name;
};

/// Overwrites the memory that the call before had its arguments in.
inline std::size_t scribble(Slice<int> numbers, std::string_view text) { return numbers.size() + text.size(); }
