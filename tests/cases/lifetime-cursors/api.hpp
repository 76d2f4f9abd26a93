// C++ moves a pointer that it is given by reference.
#pragma once

inline int step(const char*& text) { return text == nullptr ? -1 : *text++; }
inline void skip(const int** numbers, int count) { *numbers += count; }
inline void redirect(const int*& numbers) {
  static const int kOther[]{9};
  numbers = kOther;
}

struct Mile {
  int number = 0;
};
inline int nextMile(Mile*& mile) { return mile == nullptr ? -1 : (mile++)->number; }
