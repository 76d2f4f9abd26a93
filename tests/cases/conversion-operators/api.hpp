#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace yard {

struct Metres {
  double value = 2.5;
  operator double() const { return value; }
};
struct Fathoms : Metres {
  Fathoms() { value = 1.75; }
};
struct Crates {
  operator int() const { return -3; }
};
struct Serial {
  operator unsigned() const { return 4'000'000'000U; }
};
struct Reading {
  operator int() const { return 1; }
  operator double() const { return 1.5; }
};
struct Guarded {
  explicit operator double() const { return 9; }
};

inline double twice(double value) { return 2 * value; }
inline long long same(long long value) { return value; }
inline double volume(double a, const double& b, int count) { return a * b * count; }
inline std::string kind(int) { return "int"; }
inline std::string kind(double) { return "double"; }

struct Rope {
  explicit Rope(int) : length(-1) {}
  explicit Rope(double length) : length(length) {}
  Rope(double length, int strands) : length(length * strands) {}
  double length;
};

struct Name {
  operator std::string() const { return "Petrel"; }
};
// Its bytes are no text.
struct Digest {
  char bytes[3] = {'\xff', 0, 'a'};
  operator std::string_view() const { return {bytes, sizeof(bytes)}; }
};
struct Label {
  std::string text = "clove";
  operator const char*() const { return text.c_str(); }
};

inline std::string joined(const std::string& a, std::string_view b) { return a + std::string(b); }
inline int sumOfBytes(std::string_view text) {
  int sum = 0;
  for (const char each : text) sum += static_cast<unsigned char>(each);
  return sum;
}
inline char initial(const char* text) { return text[0]; }
inline std::string tagged(const std::string& text, int count) { return text + std::to_string(count); }

inline double halved(const Metres& metres) { return metres.value / 2; }

// C++ chooses between these by types that are one in Java.
struct Gauge {
  operator int() const { return -1; }
  operator unsigned() const { return 7; }
  operator double() const { return 0.5; }
};
struct Flag {
  operator bool() const { return true; }
  operator unsigned() const { return 7; }
};
struct Motto {
  operator const char*() const { return "short"; }
  operator std::string() const { return "in full"; }
  operator int() const { return 6; }
};

struct Range {
  int count = 4;
  operator std::vector<int>() const { return std::vector<int>(count, 2); }
};
inline int total(const std::vector<int>& values) { return static_cast<int>(values.size()) * values.front(); }

}  // namespace yard
