#pragma once

#include <cstdlib>
#include <memory>
#include <stdexcept>
#include <string>

// Like many libraries, this one ends the process on a bad argument.
namespace api {

inline void insist(bool holds) {
  if (!holds) std::abort();
}

struct Rope {
  int metres = 5;
};

class Shelf {
 public:
  explicit Shelf(int slots) : slots_(slots) { insist(slots >= 0); }
  virtual ~Shelf() = default;
  virtual int width() const { return 10; }
  int total() const { return slots_ * width(); }
  int slots() const { return slots_; }
  std::string label(int slot, const std::string& prefix = "slot ") const {
    insist(slot < slots_);
    return prefix + std::to_string(slot);
  }
  int stow(std::unique_ptr<Rope> rope) const { return rope->metres; }

 private:
  int slots_;
};

inline int share(int whole, int parts) { return whole / parts; }

}  // namespace api

namespace guards {

inline void Shelf(int slots) {
  if (slots < 0) throw std::invalid_argument("negative slots");
}

template <class... Prefix>
void label(const api::Shelf& shelf, int slot, const Prefix&...) {
  if (slot >= shelf.slots()) throw std::out_of_range("no such slot");
}

inline void stow(const api::Shelf&, const std::unique_ptr<api::Rope>& rope) {
  if (!rope) throw std::invalid_argument("no rope");
}

inline void slots(const api::Shelf& shelf) {
  if (shelf.slots() == 0) throw std::logic_error("empty shelf");
}

inline void divisor(int, int parts) {
  if (parts == 0) throw std::invalid_argument("no parts");
}

}  // namespace guards
