#include <ranges>

inline auto squares() {
  return std::views::iota(1) | std::views::transform([](int n) { return n * n; });
}
