#include <memory>

struct Ship {};
struct Dock {
  std::unique_ptr<Ship> ship;
};

std::unique_ptr<Ship> refit(std::unique_ptr<Ship> ship);
