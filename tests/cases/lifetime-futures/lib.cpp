#include <stdexcept>

#include "api.hpp"

namespace api {
namespace {
std::promise<void> doors;
}

struct Bakery::Parts {
  std::vector<std::promise<int>> orders;
  std::promise<std::string> notice;
  std::shared_future<std::string> noticed = notice.get_future();
  int grams = 800;
};

Bakery::Bakery() : parts_(new Parts) {}
Bakery::~Bakery() = default;
std::future<int> Bakery::order() { return parts_->orders.emplace_back().get_future(); }
std::shared_future<std::string> Bakery::notice() { return parts_->noticed; }

void Bakery::deliver() {
  int number = 0;
  for (std::promise<int>& order : parts_->orders) order.set_value(++number);
  parts_->notice.set_value("sold out");
}

std::future<Loaf> Bakery::bake() const {
  return std::async(std::launch::async, [this] {
    doors.get_future().wait();
    return Loaf{parts_->grams};
  });
}

void openDoors() { doors.set_value(); }

std::future<void> sweep(bool fails) {
  return std::async(std::launch::async, [fails] {
    if (fails) throw std::runtime_error("no broom");
  });
}

std::future<std::unique_ptr<Loaf>> deferredLoaf() {
  return std::async(std::launch::deferred, [] { return std::make_unique<Loaf>(Loaf{400}); });
}
}  // namespace api
