// C's variable arguments: formats, options that are stored, and every way to run out of registers.
#pragma once

#include <cstdarg>
#include <cstdio>
#include <string>

typedef struct oven {
  int minutes;
  double celsius;
  char dish[32];
} oven;
enum { OVEN_MINUTES = 1, OVEN_CELSIUS = 2, OVEN_DISH = 3 };

inline int oven_set(oven* o, int option, ...) {
  va_list rest;
  int status = 0;
  va_start(rest, option);
  switch (option) {
    case OVEN_MINUTES: o->minutes = va_arg(rest, int); break;
    case OVEN_CELSIUS: o->celsius = va_arg(rest, double); break;
    case OVEN_DISH: std::snprintf(o->dish, sizeof o->dish, "%s", va_arg(rest, const char*)); break;
    default: status = -1;
  }
  va_end(rest);
  return status;
}

typedef void ferry;
typedef long (*ferry_horn)(long blasts);
enum ferry_option { FERRY_NAME, FERRY_PORT, FERRY_TONS, FERRY_HORN, FERRY_CARGO, FERRY_GET_TONS };

namespace detail {
struct Ferry {
  const char *name, *port;
  long tons;
  ferry_horn horn;
  const int* cargo;
};
}  // namespace detail

inline ferry* ferry_at_dock() {
  static detail::Ferry docked;
  return &docked;
}

inline void ferry_set(ferry* handle, ferry_option option, ...) {
  auto& boat = *static_cast<detail::Ferry*>(handle);
  va_list rest;
  va_start(rest, option);
  switch (option) {
    case FERRY_NAME: boat.name = va_arg(rest, const char*); break;
    case FERRY_PORT: boat.port = va_arg(rest, const char*); break;
    case FERRY_TONS: boat.tons = va_arg(rest, long); break;
    case FERRY_HORN: boat.horn = va_arg(rest, ferry_horn); break;
    case FERRY_CARGO: boat.cargo = va_arg(rest, const int*); break;
    case FERRY_GET_TONS: *va_arg(rest, long long*) = boat.tons; break;
  }
  va_end(rest);
}

inline std::string ferry_sail(ferry* handle) {
  auto& boat = *static_cast<detail::Ferry*>(handle);
  return std::string(boat.name) + " to " + (boat.port != nullptr ? boat.port : "nowhere") + ", horn " +
         std::to_string(boat.horn(3)) + ", cargo " + std::to_string(boat.cargo[1]);
}

#define RETURN_FORMATTED(format)                   \
  static char text[512];                           \
  va_list rest;                                    \
  va_start(rest, format);                          \
  std::vsnprintf(text, sizeof text, format, rest); \
  va_end(rest);                                    \
  return text;

__attribute__((format(printf, 1, 2))) inline const char* phrase(const char* pattern, ...) { RETURN_FORMATTED(pattern) }
inline const char* phraseAfter(double, int, float, long, int, int, int, const char* format, ...) {
  RETURN_FORMATTED(format)
}
inline char* phraseWritable(const char* format, ...) { RETURN_FORMATTED(format) }
inline std::string phraseObject(const char* format, ...){RETURN_FORMATTED(format)}
#define PHRASE_AT(level, ...) phraseAtLevel((level), __LINE__, __VA_ARGS__)
inline const char* phraseAtLevel(int, int, const char* format, ...) {
  RETURN_FORMATTED(format)
}
typedef const char* (*Phraser)(const char*, ...);
inline Phraser phraser() { return phrase; }

struct Herald {
  Herald(int count, ...) {
    va_list rest;
    va_start(rest, count);
    while (count-- > 0) total += va_arg(rest, int);
    va_end(rest);
  }
  const char* cry(const char* format, ...) const { RETURN_FORMATTED(format) }
  int total = 0;
};

inline int parse_scanf(const char* input, const char* format, ...) {
  va_list rest;
  va_start(rest, format);
  const int count = std::vsscanf(input, format, rest);
  va_end(rest);
  return count;
}

/// Reads nothing, so that it can stand for a library that has conversions of its own.
inline int query(const char* /*format*/, ...) { return 0; }

__attribute__((sentinel)) inline int countNames(const char* first, ...) {
  va_list rest;
  va_start(rest, first);
  int count = 1;
  while (va_arg(rest, const char*) != nullptr) ++count;
  va_end(rest);
  return count;
}
