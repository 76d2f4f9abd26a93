// Types named like the package, beside a nested class that forces Java to name another class in full.
#pragma once

struct demo {
  int n = 1;
};
struct Item {
  int n = 2;
};
struct Box {
  struct Item {
    int n = 3;
  };
  ::Item outer() const { return {}; }
  Item inner() const { return {}; }
  ::demo whole;
};
struct Crate : Box {
  enum class demo { Dry = 4 };
  demo state() const { return demo::Dry; }
  ::Item spare() const { return {5}; }
};
