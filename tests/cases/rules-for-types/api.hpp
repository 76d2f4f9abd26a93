#pragma once

#include <array>
#include <cstdint>
#include <numeric>
#include <optional>
#include <string>
#include <sunda/convert.hpp>
#include <utility>
#include <vector>

namespace api {

template <class T>
class Slice {
 public:
  Slice() = default;
  Slice(const T* data, std::size_t size) : data_(data), size_(size) {}
  const T* data() const { return data_; }
  const T* begin() const { return data_; }
  const T* end() const { return data_ + size_; }
  std::size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }
  Slice tail() const { return {data_ + 1, size_ - 1}; }

 private:
  const T* data_ = nullptr;
  std::size_t size_ = 0;
};

inline std::int64_t total(Slice<std::int64_t> values) { return std::accumulate(values.begin(), values.end(), 0L); }
inline std::int64_t totalOr(std::optional<Slice<std::int64_t>> values) { return values ? total(*values) : -1; }
inline std::string labelled(Slice<std::int64_t> values, const std::string& label) {
  return label + std::to_string(total(values));
}
inline std::vector<std::int64_t> primes() { return {2, 3, 5}; }

template <std::size_t N, class T>
struct Sizes {
  Sizes(T each) { values.fill(each); }
  std::array<T, N> values;
};
struct Window {
  Sizes<2, std::int64_t> kernel = 1;
  Sizes<2, std::int64_t> doubled() const { return 2 * kernel.values[0]; }
};
inline std::int64_t area(Sizes<2, std::int64_t> sizes) { return sizes.values[0] * sizes.values[1]; }

struct Path {
  std::string text;
};
inline Path parent(const Path& path) { return {path.text.substr(0, path.text.rfind('/'))}; }
inline std::vector<char> shouted(std::vector<char> text) {
  text.push_back('!');
  return text;
}

struct Stop {
  int minute = 0;
};
struct Gate {
  int opens = 6;
};
struct Route {
  std::vector<Stop> stops{{5}, {20}};
  std::optional<int> platform;
  std::vector<std::string> names{"quay", "fort"};
  std::vector<std::string>::iterator begin() { return names.begin(); }
  std::vector<std::string>::iterator end() { return names.end(); }
  void drop(std::vector<std::string>::const_iterator name) { names.erase(name); }
};
inline std::vector<Stop> timetable(int count) { return std::vector<Stop>(count, {7}); }
inline int lastMinute(const std::vector<Stop>& stops) { return stops.empty() ? -1 : stops.back().minute; }

enum class Tide : std::int8_t { Low, High };
inline Tide turn(Tide tide) { return tide == Tide::Low ? Tide::High : Tide::Low; }

}  // namespace api

template <>
struct sunda::Conversion<api::Path, std::string> {
  static std::string convert(const api::Path& path) { return path.text; }
};
