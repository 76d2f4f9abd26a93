#include <new>

#include "api.hpp"

namespace {
constexpr int kPlaces = 16;
// They touch, so that a neighbour's arrival is tested too.
alignas(16) char places[kPlaces][sizeof(Coin)];
bool isTaken[kPlaces];
}  // namespace

void* Coin::operator new(std::size_t) {
  for (int i = 0; i < kPlaces; ++i) {
    if (isTaken[i]) continue;
    isTaken[i] = true;
    return places[i];
  }
  throw std::bad_alloc();
}

void Coin::operator delete(void* coin) { isTaken[(static_cast<char*>(coin) - places[0]) / sizeof(Coin)] = false; }

void Purse::useInLibrary(Coin* coin) { one.reset(coin); }

Coin& Purse::useAndShow(Coin* coin) {
  one.reset(coin);
  return *one;
}
Coin* Coin::create(int worth) { return new Coin(worth); }
