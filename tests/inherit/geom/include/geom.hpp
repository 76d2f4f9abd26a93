// The first of four libraries. route and fare build on it, and trip on both of those.
#pragma once

#include <cstddef>
#include <exception>
#include <functional>
#include <memory>
#include <stdexcept>
#include <string>
#include <system_error>
#include <typeinfo>
#include <vector>

namespace geom {

enum class Unit { Km, Miles };
enum Side { kLeft, kRight };

struct Place {
  Place(double x, double y) : x(x), y(y) {}
  virtual ~Place() = default;
  virtual double toll() const { return 1; }
  virtual int height() const { return 0; }
#ifdef GEOM_WIDE
  long long padding = 0;
#endif
  double x, y;
};

struct Label {
  int code = 7;
  int twice() const { return 2 * code; }
};

class Text {
 public:
  Text(const char* data, std::size_t size) : data_(data), size_(size) {}
  const char* data() const { return data_; }
  std::size_t size() const { return size_; }

 private:
  const char* data_;
  std::size_t size_;
};

// Variables.

inline int made = 0;
inline std::string log = "start";
inline thread_local int depth = 0;

inline int nextTicket() {
  static std::vector<int> tickets(100);
  tickets.push_back(0);
  return static_cast<int>(tickets.size());
}

inline std::string& threadName() {
  thread_local std::string name = "unnamed";
  return name;
}

namespace detail {
// This binding never uses it.
inline int nextSecret() {
  static int secret = 0;
  return ++secret;
}
}  // namespace detail

inline Place place(double x, double y) {
  ++made;
  return {x, y};
}

inline std::vector<Place> ports() { return {place(0, 0), place(3, 4)}; }
inline double tollOf(const Place& place) { return place.toll(); }
inline int codeOf(const Label& label) { return label.code; }
inline bool isPlaceType(const void* type) { return type == &typeid(Place); }

// In geom.cpp.

class Gate {
 public:
  Gate();
  virtual ~Gate();
  virtual int pass();
  static int count();
};

void remember(std::shared_ptr<Place> place);
std::shared_ptr<Place> remembered();

// Exceptions and errors.

struct Lost : std::runtime_error {
  explicit Lost(int miles) : runtime_error("lost"), miles(miles) {}
  int miles;
};

typedef int (*Question)();
inline Question unwinding() {
  return [] { return std::uncaught_exceptions(); };
}
inline bool isGeneric(const std::error_code& code) { return code.category() == std::generic_category(); }

// Callbacks.

using Pricer = std::function<double(const Place&)>;
typedef int (*Rounder)(double);
inline double price(const Pricer& pricer) { return pricer(Place(1, 2)); }

// A class that only its own function may free.

struct Atlas {
  int pages = 0;
};
inline int atlasesDestroyed = 0;
inline void atlas_destroy(Atlas* atlas) {
  delete atlas;
  ++atlasesDestroyed;
}

// Conversions.

struct Spot {
  Spot(const Place& place) : x(place.x) {}
  Spot(double x) : x(x) {}
  double x;
};
inline double eastOf(const Spot& spot) { return spot.x; }

// Only route defines it.
struct Road;
inline bool isRoad(const Road* road) { return road != nullptr; }

}  // namespace geom
