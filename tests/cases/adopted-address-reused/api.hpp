#pragma once

#include <cstddef>
#include <memory>

/// Each one has the address of the one before, as an allocator often arranges.
struct Bulb {
  explicit Bulb(int rating) : watts(rating) {}
  static void* operator new(std::size_t) {
    static std::max_align_t place;
    return &place;
  }
  static void operator delete(void*) {}
  int watts;
};

class Lamp {
 public:
  void fit(Bulb* bulb) { bulb_.reset(bulb); }
  void keepSpare(Bulb* bulb) { spare_ = bulb; }
  void empty() { bulb_.reset(); }

 private:
  std::unique_ptr<Bulb> bulb_;
  Bulb* spare_ = nullptr;
};
