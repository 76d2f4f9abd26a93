// Conversions, error codes and variable arguments, spelt as well-known libraries spell them.
#pragma once
#include <cstdarg>
#include <cstdio>
#include <cstring>
#include <string>
#include <system_error>

// A proxy that points at its source, and that parameters name only by a typedef of a reference.
struct Net {
  int knots = 6;
};
struct AnyNet {
  AnyNet(const Net& net) : net(&net) {}
  const Net* net;
};
typedef const AnyNet& InputNet;
inline int knotsOf(InputNet input) { return input.net->knots; }

// Two of its constructors could take a String.
struct Key {
  Key(const char* text) : start(text), count(std::strlen(text)) {}
  Key(const char* text, std::size_t count) : start(text), count(count) {}
  Key(const std::string& text) : start(text.data()), count(text.size()) {}
  const char* data() const { return start; }
  std::size_t size() const { return count; }
  const char* start;
  std::size_t count;
};
inline std::string spell(const Key& key) { return {key.data(), key.size()}; }

inline int haul(int fathoms, std::error_code& error) noexcept {
  if (fathoms < 0) {
    error = std::make_error_code(std::errc::invalid_argument);
    return 0;
  }
  error.clear();
  return fathoms;
}

// It has no symbol that a library could export.
extern "C" {
typedef struct winch {
  int turns;
  double load;
  char rope[16];
} winch;
enum { WINCH_TURNS, WINCH_LOAD, WINCH_ROPE };
static inline int winch_set(winch* w, int option, ...) {
  va_list rest;
  va_start(rest, option);
  if (option == WINCH_TURNS) w->turns = va_arg(rest, int);
  if (option == WINCH_LOAD) w->load = va_arg(rest, double);
  if (option == WINCH_ROPE) std::snprintf(w->rope, sizeof w->rope, "%s", va_arg(rest, const char*));
  va_end(rest);
  return option <= WINCH_ROPE ? 0 : -1;
}
}
