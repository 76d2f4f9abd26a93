// A future is also a CompletableFuture, which outlasts its wrapper and keeps what its task uses.
#pragma once
#include <future>
#include <memory>
#include <string>
#include <vector>
namespace api {
struct Loaf {
  int grams;
};
class Bakery {
 public:
  Bakery();
  ~Bakery();
  std::future<int> order();
  std::shared_future<std::string> notice();
  // Keeps the promises of the two above.
  void deliver();
  // Its task reads this object once `openDoors` has been called.
  std::future<Loaf> bake() const;

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};
void openDoors();
std::future<void> sweep(bool fails);
std::future<std::unique_ptr<Loaf>> deferredLoaf();

inline int weigh(std::future<Loaf> loaf, const std::shared_future<int>& crumbs) {
  return loaf.get().grams + crumbs.get();
}
inline std::string announce(std::future<void> bell, std::shared_future<std::string> text) {
  bell.get();
  return text.get();
}
}  // namespace api
