#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>

namespace board {

struct Pose {
  int y = 0;
};
struct Motion {
  Motion(const Pose& start = Pose(), const Pose& offset = Pose()) : y(start.y + offset.y) {}
  virtual ~Motion() = default;
  int y;
};

struct Metres {
  explicit Metres(int n) : n(n) {}
  int n;
};
struct Pounds {
  explicit Pounds(float n) : n(n) {}
  float n;
};
struct Trip {
  Metres length{3};
};
struct Header {
  int kind;
};
struct Packet {
  int kind;
  int body;
};

class Cell {
 public:
  explicit Cell(uint32_t v) : text_(std::to_string(v)) {}
  explicit Cell(int32_t v) : text_(std::to_string(v)) {}
  void set(uint32_t v) { text_ = std::to_string(v); }
  void set(int32_t v) { text_ = std::to_string(v); }
  void set(uint64_t v) { text_ = std::to_string(v); }
  void set(int64_t v) { text_ = std::to_string(v); }
  void read(const uint16_t* v) { text_ = std::to_string(*v); }
  void read(const int16_t* v) { text_ = std::to_string(*v); }
  void pad(uint32_t v, int32_t width = 0) { text_ = std::to_string(v) + "/" + std::to_string(width); }
  void pad(int32_t v, int32_t width) { text_ = std::to_string(v) + "/" + std::to_string(width); }
  std::string text() const { return text_; }

 private:
  std::string text_;
};

// One argument is kept before the call, and another is an array that C++ only reads.
struct Tracker {
  int follow(const Pose* pose, const int steps[2]) {
    followed = pose;
    return steps[0] + steps[1];
  }
  const Pose* followed = nullptr;
};

struct Square {
  int file, rank;
  Square(int f, int r) : file(f), rank(r) {}
  bool operator==(const Square& o) const { return file == o.file && rank == o.rank; }
};
struct Corner : Square {
  Corner() : Square(0, 0) {}
};

// It has no std::hash.
struct Weight {
  double grams;
};
inline bool operator==(Weight a, Weight b) { return a.grams == b.grams; }

// Its == is no test.
struct Column {
  Column operator==(const Column&) const { return {}; }
};

}  // namespace board

template <>
struct std::hash<board::Square> {
  size_t operator()(const board::Square& s) const noexcept { return size_t(s.file * 8 + s.rank); }
};
