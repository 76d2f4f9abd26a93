// Uses each way in which the runtime finds, makes or calls a binding's classes.
#pragma once

#include <cassert>
#include <functional>
#include <nibs/nib.hpp>
#include <stdexcept>

#define PENS_HEADER __FILE__

enum class Colour { Black, Red };

inline Colour mixed() { return static_cast<Colour>(7); }

struct Pen {
  virtual ~Pen() = default;
  virtual int width() const { return 1; }
};

struct Quill : Pen {};

inline Pen* favourite() {
  static Quill quill;
  return &quill;
}

inline int stroke(const Pen& pen, const std::function<int(int)>& press) {
  assert(press);
  return press(pen.width());
}

inline void blot() { throw std::runtime_error("a blot"); }

/// How often it has been called.
int count();

const char* sourceFile();
