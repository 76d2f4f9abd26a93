#include <cstdarg>

#include "api.hpp"

// The linker could choose another body for a weak function, so these stand in for a compiled library.
#pragma clang attribute push(__attribute__((weak)), apply_to = function)

namespace api {

static const int kSquares[]{0, 1, 4, 9};

int annotated(const char* town) { return int(std::strlen(town)); }
int ruled(const Stamp* stamp) { return stamp->pence; }
int send(const char* data, std::size_t size) { return int(size == std::size_t(-1) ? std::strlen(data) : size); }
int sumOf(const int* values, std::size_t count) { return count == 0 ? 0 : *values + sumOf(values + 1, count - 1); }
int counted(const int* v, int k) { return sumOf(v, k); }
int accessed(int k, const int* v) { return sumOf(v, k); }
int area(const std::uint8_t*, int across, int down) { return across * down; }
int repeated(const char* text, int count) { return lengthOfText(text) * count; }
int atMost(const int* values, std::size_t count) { return sumOf(values, count < 2 ? count : 2); }
int lengthOfText(const char* text) { return int(std::strlen(text)); }

int say(const char* format, ...) {
  va_list rest;
  va_start(rest, format);
  const int length = std::vsnprintf(nullptr, 0, format, rest);
  va_end(rest);
  return length;
}

int countWords(int unused, ...) {
  va_list rest;
  va_start(rest, unused);
  int count = 0;
  while (va_arg(rest, const char*) != nullptr) ++count;
  va_end(rest);
  return count;
}

std::size_t Track::size() const { return 2; }
float* Track::data() { return levels; }
float Track::operator[](std::size_t i) const { return levels[i]; }

const float* weights(int* count) {
  static const float all[]{0.5F, 1.5F};
  *count = 2;
  return all;
}
const int* squares(const int*, int) { return kSquares; }
const int* unsized(const int*) { return kSquares; }
const char* prefix(const char* text, int) { return text; }

}  // namespace api

#pragma clang attribute pop
