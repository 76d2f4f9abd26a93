// A constant refuses a write, which would change it or end the JVM. Other objects take one as before.
#pragma once
#include <array>
#include <map>
#include <optional>
#include <set>
#include <vector>
namespace api {
struct Dye {
  int red, green, blue;
  static const Dye ochre;
  void fade() { red /= 2; }
  int sum() const { return red + green + blue; }
  int& first() { return red; }
  const int& first() const { return red; }
  bool operator<(const Dye& other) const { return red < other.red; }
};
inline constexpr Dye Dye::ochre{204, 119, 34};
inline int brightness(const Dye& dye) { return dye.sum(); }
inline void bleach(Dye& dye) { dye = {}; }
inline const Dye& favourite() { return Dye::ochre; }
inline const char* dyeName() { return "ochre"; }

struct Swatch {
  Dye dye;
  int widths[2];
};
inline constexpr Swatch sample{{1, 2, 3}, {4, 5}};
inline constexpr int primes[] = {2, 3, 5};
inline constexpr std::array<Dye, 1> fixedDyes{{{6, 7, 8}}};
inline constexpr std::optional<Dye> maybeDye{{9, 9, 9}};
inline const std::vector<Dye> dyes{{10, 0, 0}};
inline const std::map<int, Dye> dyesByCode{{1, {11, 0, 0}}};

struct Tally {
  mutable int reads = 0;
};
inline const Tally tally;

class Vat {
 public:
  const Dye& dye() const { return dye_; }
  std::set<Dye> used{{12, 0, 0}};

 private:
  Dye dye_{13, 0, 0};
};
}  // namespace api
