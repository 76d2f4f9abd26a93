// An element stays usable while another thread adds and erases others, as it does in C++.
#pragma once
#include <list>
#include <map>
#include <memory>
#include <mutex>
#include <unordered_map>
#include <vector>
namespace api {
struct Meter {
  int reading;
};
class Meters {
 public:
  void add(int key) {
    sorted_[key] = hashed_[key] = {key};
    listed_.push_front({key});
    boxed_.insert(boxed_.begin(), std::make_unique<Meter>(Meter{key}));
  }
  void removeNewest() {
    sorted_.erase(listed_.front().reading);
    hashed_.erase(listed_.front().reading);
    listed_.pop_front();
    boxed_.erase(boxed_.begin());
  }
  Meter& sorted(int key) { return sorted_.at(key); }
  Meter& hashed(int key) { return hashed_.at(key); }
  Meter& listed() { return listed_.back(); }
  Meter& boxed() { return *boxed_.back(); }

 private:
  std::map<int, Meter> sorted_;
  std::unordered_map<int, Meter> hashed_;
  std::list<Meter> listed_;
  std::vector<std::unique_ptr<Meter>> boxed_;
};
/// Its nodes go back to the system as they are erased.
class Shelves {
 public:
  void add(int key) { shelves_[key].meter = {key}; }
  void remove(int key) { shelves_.erase(key); }
  Meter& at(int key) { return shelves_.at(key).meter; }

 private:
  struct Shelf {
    Shelf() {}
    Meter meter;
    char room[40 << 20];
  };
  std::map<int, Shelf> shelves_;
};
/// So do the buffers and tables that these outgrow.
class Depot {
 public:
  explicit Depot(int key) : key_(key) {
    boxed_.reserve(kMany);
    boxed_.push_back(std::make_unique<Meter>(Meter{key}));
    for (int i = 0; i < 100; ++i) hashed_[key + i] = {key + i};
  }
  void resize(int round) {
    hashed_.rehash(kMany + round % 2 * kMany);
    boxed_.reserve(boxed_.capacity() + 1);
  }
  Meter& hashed() { return hashed_.at(key_); }
  Meter& boxed() { return *boxed_.front(); }

 private:
  static constexpr int kMany = 5'000'000;
  int key_;
  std::unordered_map<int, Meter> hashed_;
  std::vector<std::unique_ptr<Meter>> boxed_;
};
/// A class with a mutex is looked into more warily.
class LockedMeters : public Meters {
  std::mutex mutex_;

 public:
  Meter& inSorted(int key) { return sorted(key); }
  Meter& inHashed(int key) { return hashed(key); }
  Meter& inListed() { return listed(); }
  Meter& inBoxed() { return boxed(); }
};
}  // namespace api
