// An object that takes the address of a freed one must not bring that one's wrappers back.
#pragma once
#include <cstddef>
#include <memory>
#include <vector>

// Each gets the first free place, whatever the system's allocator would do.
struct Coin {
  explicit Coin(int worth) : worth(worth) {}
  static void* operator new(std::size_t size);
  static void operator delete(void* coin);
  static Coin* create(int worth);
  int value() const { return worth; }

 private:
  int worth;
};

class Purse {
 public:
  void use(Coin* coin) { one.reset(coin); }
  void useInLibrary(Coin* coin);
  Coin& useAndShow(Coin* coin);
  void take(std::unique_ptr<Coin> coin) { one = std::move(coin); }
  void add(Coin* coin) { many.emplace_back(coin); }
  void watch(Coin* coin) { watched = coin; }
  void mint(int worth) { one = std::make_unique<Coin>(worth); }
  /// The new coin is not one that any wrapper has stood for.
  void mintLoose(int worth) { loose.push_back({new Coin(worth)}); }
  void meltLoose() {
    for (const Pocket& pocket : loose) delete pocket.coin;
    loose.clear();
  }
  void reserve(int count) { many.reserve(count); }
  Coin& top() { return *one; }
  Coin& at(int index) { return *many[index]; }
  void clear() {
    one.reset();
    many.clear();
    watched = nullptr;
  }

 private:
  std::unique_ptr<Coin> one;
  std::vector<std::unique_ptr<Coin>> many;
  Coin* watched = nullptr;
  struct Pocket {
    Coin* coin;
  };
  std::vector<Pocket> loose;
};
