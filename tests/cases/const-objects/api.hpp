// A constant refuses a write, which would change it or end the JVM. Other objects take one as before.
#pragma once
#include <array>
#include <cctype>
#include <cstring>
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

// Only the overloads that are not const count their uses.
struct Ledger {
  int entries[2];
  int uses;
  int& entry(int i) {
    ++uses;
    return entries[i];
  }
  const int& entry(int i) const { return entries[i]; }
  int& last() {
    ++uses;
    return entries[1];
  }
  int last() const { return entries[1]; }
  int& head() { return entries[0]; }
  int head() const { return entries[0]; }
  int total() {
    ++uses;
    return entries[0] + entries[1];
  }
  int total() const { return entries[0] + entries[1]; }
};
inline constexpr Ledger closedLedger{{20, 22}, 0};
inline int audit(Ledger& ledger) { return ++ledger.uses; }
inline int audit(const Ledger& ledger) { return ledger.uses; }

class Rack {
 public:
  const Dye& top() const { return dyes_.back(); }
  Dye& top() { return dyes_.back(); }

 private:
  std::vector<Dye> dyes_{{15, 0, 0}};
};
inline const Rack showRack;

// C is lax about const: some of these only read.
inline int laxLength(char* text) { return static_cast<int>(std::strlen(text)); }
inline void capitalise(char* text) { *text = static_cast<char>(std::toupper(*text)); }
inline int laxSpan(char* begin, char* end) { return static_cast<int>(end - begin); }
inline int laxFirst(void* data) { return *static_cast<int*>(data); }
inline void blank(void* data, std::size_t size) { std::memset(data, 0, size); }
inline bool isPrimes(void* tag) { return tag == primes; }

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
