#include <numeric>
#include <utility>

#include "harbour.hpp"

namespace port {

Crate::Crate(int kilos) : kilos(kilos) {}
int Crate::weigh(int tare) const { return kilos - tare; }
int Crate::weigh(const char* unit) const { return unit[0] == 'g' ? kilos * 1000 : kilos; }
void Crate::debugDump() const {}
int Clerk::toll(int kilos) const { return kilos; }
int Office::hours() { return 8; }

int pour(LoadRef from, LoadRef into) {
  const int kilos = std::exchange(*from.kilos(), 0);
  return into.kilos() == nullptr ? -kilos : *into.kilos() += kilos;
}

int charge(const Clerk& clerk, const Crate& crate) { return clerk.toll(crate.kilos); }
Held<Crate> lease(int kilos) { return std::make_shared<Crate>(kilos); }
int kilosOf(Held<Crate> crate) { return crate->kilos; }
std::vector<Crate> unload(int count) { return std::vector<Crate>(count); }
int total(const std::vector<int>& kilos) { return std::accumulate(kilos.begin(), kilos.end(), 0); }

void listBerths(int count, std::vector<int>& berths) {
  berths.resize(count);
  std::iota(berths.begin(), berths.end(), 1);
}

Wind forecast(Flag flag) { return flag == Yellow ? Wind::Gale : Wind::Calm; }
BOOL isOpen(BOOL atNight) { return atNight ? 0 : 256; }
int distance(Spot spot) { return spot.x + spot.y; }
Spot mirrored(const Spot* spot) { return {spot->y, spot->x}; }
Depths sound(int quay) { return {{quay * 1.5f, quay * 2.5f}}; }
int firstByte(const Cargo* cargo) { return *static_cast<const char*>(cargo); }
Mooring moor(int* place) { return place; }
int secret() { return 1; }

}  // namespace port
