// A view of <ranges> can be iterated, and throws once what it looks at has changed or gone.
#pragma once
#include <map>
#include <ranges>
#include <string>
#include <vector>
namespace api {
struct Tree {
  int age;
};
class Orchard {
 public:
  auto ripe() const {
    return weights_ | std::views::filter([](int w) { return w >= 100; });
  }
  auto ripe(const int& least) const {
    return weights_ | std::views::filter([&](int w) { return w >= least; });
  }
  auto rows() const { return std::views::keys(trees_); }
  std::ranges::subrange<std::vector<int>::const_iterator> allButFirst() const {
    return {weights_.begin() + 1, weights_.end()};
  }
  auto labels(const std::string& unit) const {
    return weights_ | std::views::take(2) | std::views::transform([&](int w) { return std::to_string(w) + unit; });
  }
  auto old() {
    return stand_ | std::views::filter([](const Tree& tree) { return tree.age > 10; });
  }
  void grow() {
    weights_.resize(1000, 1);
    stand_.resize(1000);
  }
  void pick() { weights_ = std::vector<int>{500}; }

 private:
  std::vector<int> weights_{80, 120, 95, 140};
  std::map<int, int> trees_{{3, 12}, {5, 9}};
  std::vector<Tree> stand_{{4}, {30}};
};
inline auto squares() {
  return std::views::iota(1) | std::views::transform([](int n) { return n * n; });
}
inline auto evens(const std::vector<int>& numbers) {
  return numbers | std::views::filter([](int n) { return n % 2 == 0; });
}
inline auto owned() {
  return std::vector<Tree>{{1}, {2}} | std::views::transform([](Tree tree) { return Tree{tree.age * 2}; });
}
inline auto triangle() {
  return std::views::iota(1, 3) | std::views::transform([](int n) {
           return std::views::iota(0, n) | std::views::transform([n](int i) { return n * 10 + i; });
         });
}
template <class T>
struct Crate {
  std::vector<T> items{T(1), T(2)};
  auto doubled() const {
    return items | std::views::transform([](T item) { return item * 2; });
  }
};
using IntCrate = Crate<int>;
using DoubleCrate = Crate<double>;
}  // namespace api
