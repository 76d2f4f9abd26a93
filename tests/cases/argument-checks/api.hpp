// An argument that C++ cannot take is refused, and one that it can is not. The bodies in hidden.cpp prove nothing.
#pragma once
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstring>
#include <string>
#include <vector>

#define COUNTED_BY(count)

namespace api {

struct Stamp {
  int pence = 85;
};
inline int byReference(const Stamp& stamp) { return stamp.pence; }
inline int byString(const std::string& town) { return int(town.size()); }
inline int optional(const Stamp* stamp) { return stamp ? stamp->pence : -1; }
inline int dereferenced(const Stamp* stamp) { return stamp->pence; }
__attribute__((nonnull)) int annotated(const char* town);
int ruled(const Stamp* stamp);

inline std::uint32_t checksum(const std::uint8_t* data, std::size_t size) {
  std::uint32_t sum = 0;
  for (std::size_t i = 0; i < size; ++i) sum = sum * 31 + data[i];
  return sum;
}
inline float trace(const float* m, int order) {
  float sum = 0;
  for (int i = 0; i < order; ++i) sum += m[i * order + i];
  return sum;
}
inline int postage(const Stamp* sheet, int across) {
  int pence = 0;
  for (int i = 0; i < across; ++i) pence += sheet[i].pence;
  return pence;
}
inline void wipe(void* where, std::size_t extent) { std::memset(where, 0, extent); }
int send(const char* data, std::size_t size = -1);
int sumOf(const int* values, std::size_t count);
int counted(const int* COUNTED_BY(k) v, int k);
int accessed(int k, const int* v) __attribute__((access(read_only, 2, 1)));
int area(const std::uint8_t* pixels, int across, int down);
int repeated(const char* text, int count);
int atMost(const int* values, std::size_t count);

int lengthOfText(const char* text);
int say(const char* format, ...);
int countWords(int unused, ...);
inline int bump(const int* from, int* to) {
  *to = 7;
  std::fflush(nullptr);  // So that the call is not critical.
  return *from;
}

struct Signal {
  explicit Signal(int count) : samples(count, 1) {}
  std::size_t size() const { return samples.size(); }
  int* data() { return samples.data(); }
  int operator[](std::size_t i) const { return samples[i]; }
  int mark(int i) const { return marks[i]; }
  int wrapped(std::size_t i) const { return samples[i % samples.size()]; }
  void clear() { samples.clear(); }

 private:
  std::vector<int> samples;
  int marks[3]{4, 5, 6};
};
template <class T>
struct Ring {
  T operator[](int i) const { return slots[i]; }
  void load(const T* from, int many) {
    for (int i = 0; i < many; ++i) slots[i % 2] = from[i];
  }

 private:
  std::vector<T> slots{1, 2};
};
using ShortRing = Ring<short>;
struct Track {
  std::size_t size() const;
  float* data();
  float operator[](std::size_t i) const;

 private:
  float levels[8]{};
};

/// Named as a protobuf message is. Its body shows no bound.
struct Order {
  int items_size() const { return count; }
  void add_items(int item) { first[count++] = item; }
  int items(int index) const { return *(first + index); }
  void set_items(int index, int item) { *(first + index) = item; }

 private:
  int room[4]{};
  int* first = room;
  int count = 0;
};

struct Point {
  int x = 42;
  int y = 42;
};
struct Triangle {
  Point corners[3];
  Point* all() { return corners; }
};
inline int between(const Point* first, const Point* last) { return int(last - first); }

inline int* doubled(int* values, int count) {
  for (int i = 0; i < count; ++i) values[i] *= 2;
  return values;
}
inline const int* primes(const int*) {
  static const int table[]{2, 3, 5};
  return table;
}
const float* weights(int* count);
const int* squares(const int* unused, int upTo);
const int* unsized(const int* unused);
const char* prefix(const char* text, int upTo);

inline int elementAt(const int* values, int where) { return values[where]; }
inline int sumFrom(const int* values, int from, int to) {
  int sum = 0;
  for (int i = from; i < to; ++i) sum += values[i];
  return sum;
}
inline int elementOrZero(const int* values, int where) { return where < 0 ? 0 : values[where]; }
inline int previous(const int* values) { return values[-1]; }

// These are in bodies.cpp.
int diagonal(const int* m, int order);
int diagonal(const short* m, int order);
const int* weekdays(const int* unused);
struct Shelf {
  Shelf(const int* v, int k);
  int book(int i) const;

 private:
  std::vector<int> books;
};

}  // namespace api

extern "C" void fillBlock(char* b, int k);
