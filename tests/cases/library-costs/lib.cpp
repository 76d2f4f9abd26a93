#include "api.hpp"

struct Digest::State {
  std::uint64_t length = 0;
};
Digest::Digest() : state_(new State) {}
Digest::~Digest() { delete state_; }
void Digest::addData(const std::uint8_t*, std::size_t size) { state_->length += size; }
std::uint64_t Digest::length() const { return state_->length; }

struct Locker {
  int shelves;
};
Locker* locker_open(const LockerOptions* options) { return new Locker{options->shelves}; }
int locker_shelves(const Locker* locker) { return locker->shelves; }
