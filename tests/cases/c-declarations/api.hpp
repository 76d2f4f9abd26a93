#pragma once

// A typedef of void is a class.
typedef void Session;
inline Session* openSession() {
  static int id = 42;
  return &id;
}
inline void openInto(Session** session) { *session = openSession(); }
inline int idOf(const Session* session) { return *static_cast<const int*>(session); }
typedef int (*Visitor)(Session*);
inline int visit(Visitor visitor) { return visitor(openSession()); }

// So is a function pointer that no signature uses.
typedef int (*Doubler)(int);
inline void* lookUp() {
  return reinterpret_cast<void*>(+[](int x) { return 2 * x; });
}

// Structs by value, in registers and in memory.
struct Mixed {
  float weight;
  int count;
  double total;
};
struct Padded {
  double value;
  char tag;
};
struct Large {
  Padded head;
  char name[3];
  long long tail;
};
typedef Mixed (*Merge)(Mixed, int, Mixed);
typedef Large (*Grow)(Large);
inline double merged(Merge merge) {
  const Mixed result = merge({1.5f, 2, 100}, 10, {0.25f, 3, 200});
  return result.weight + result.count + result.total;
}
inline long long grown(Grow grow) { return grow({{1, 2}, {3, 4, 5}, 6}).tail; }

// Unnamed structs as array elements and variables.
struct Polygon {
  int sides;
  struct {
    int x;
    short flags[2];
  } corners[3];
};
inline int lastCorner(const Polygon& polygon) { return polygon.corners[2].x + polygon.corners[2].flags[1]; }
inline struct {
  int level = 3;
  struct {
    bool isOn = true;
  } log;
} settings;
inline int currentLevel() { return settings.level; }

// Array variables.
inline int table[2][3] = {{1, 2, 3}, {4, 5, 6}};
inline const char* const names[] = {"ann", "bob"};

// Classes named like the packages of a binding.
struct global {
  int value = 1;
};
struct internal {
  int value = 2;
};
enum Mode { Fast };
inline int sum(global first, internal second, Mode) { return first.value + second.value; }
inline global makeGlobal() { return {}; }
inline internal makeInternal() { return {}; }

// An explicit instantiation.
template <class T>
T half(T value) {
  return value / 2;
}
template double half<double>(double);

// What a typedef mentions is bound too.
typedef Padded (*Unused)(Mode);

// A macro pastes a width on to a struct's name, and text is unsigned.
#define WITH_WIDTH(name) name##8
#define stencil WITH_WIDTH(stencil_)
typedef unsigned char Letter;
typedef struct stencil {
  int letters;
} stencil;
inline bool cut(stencil* into, const Letter* text) {
  for (into->letters = 0; text != nullptr && text[into->letters] != 0;) ++into->letters;
  return text != nullptr;
}
