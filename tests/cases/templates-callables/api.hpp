// A parameter of any callable type takes a lambda, whose signature the header shows.
#pragma once
#include <algorithm>
#include <concepts>
#include <functional>
#include <string>
#include <utility>
#include <vector>

namespace api {

class Sieve {
 public:
  void pour(int size) { grains_.push_back(size); }
  template <class F>
  void setMesh(F&& mesh) {
    mesh_ = std::forward<F>(mesh);
  }
  template <std::invocable<int> F>
  void forEachPassed(F visit) const {
    for (int g : grains_)
      if (!mesh_ || mesh_(g)) visit(g);
  }
  template <class Less>
  void order(Less less) {
    std::stable_sort(grains_.begin(), grains_.end(), less);
  }
  template <class F>
  double weigh(F weight) const {
    double sum = 0;
    for (int g : grains_) sum += weight(g);
    return sum;
  }
  auto first(auto map) const { return map(grains_.front()); }
  template <class Some, class None>
  void find(int size, Some some, None none) const {
    if (std::count(grains_.begin(), grains_.end(), size) > 0) {
      some(size);
    } else {
      none();
    }
  }

 private:
  std::vector<int> grains_;
  std::function<bool(int)> mesh_;
};

struct Sack {
  int kilos = 1;
};

template <class T>
class Barn {
 public:
  template <class F>
  void each(const F& visit) {
    for (T& item : items_) visit(item);
  }

 private:
  T items_[2];
};
using SackBarn = Barn<Sack>;

// These templates call nothing. Where they put the argument shows what it can be.
typedef int (*Grinder)(int);
typedef int (*Blender)(int, int);
struct Stage {
  Stage(Grinder grind, int) : grind(grind) {}
  Stage(Blender blend, int) : blend(blend) {}
  Grinder grind = nullptr;
  Blender blend = nullptr;
};
class Windmill {
 public:
  template <class F>
  void fit(F stone) {
    append(stone);
  }
  template <class F>
  void finishWith(F&& last) {
    last_ = std::forward<F>(last);
  }
  int run(int grain) const {
    for (const Stage& each : stages_) grain = each.grind ? each.grind(grain) : each.blend(grain, 3);
    return last_(grain);
  }

 private:
  template <class F>
  void append(F stone) {
    stages_.push_back(Stage(stone, 0));
  }
  std::vector<Stage> stages_;
  Grinder last_ = nullptr;
};

}  // namespace api
