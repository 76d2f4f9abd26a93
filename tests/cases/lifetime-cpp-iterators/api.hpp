// An iterator, a span or a loop throws once C++ has invalidated it, and not before.
#pragma once
#include <deque>
#include <list>
#include <map>
#include <span>
#include <unordered_set>
#include <vector>
namespace api {
struct Chore {
  explicit Chore(int id) : id(id) {}
  Chore(const Chore&) = default;
  Chore& operator=(const Chore&) = default;
  ~Chore() { *const_cast<volatile int*>(&id) = -1000; }
  int id;
};

struct Rota {
  void add(int id) {
    chores.emplace_back(id);
    byId.emplace(id, id);
    listed.push_back(id);
    queued.push_back(id);
    hashed.insert(id);
  }
  void removeUpTo(int id) {
    byId.erase(byId.begin(), byId.upper_bound(id));
    listed.remove_if([&](int each) { return each <= id; });
    while (!queued.empty() && queued.front() <= id) queued.pop_front();
  }
  std::vector<Chore>::iterator firstChore() { return chores.begin(); }
  std::vector<Chore>::iterator lastChore() { return chores.end(); }
  std::map<int, Chore>::iterator find(int id) { return byId.find(id); }
  std::map<int, Chore>::iterator remove(std::map<int, Chore>::iterator place) { return byId.erase(place); }
  std::span<Chore> all() { return chores; }

  std::vector<Chore> chores;
  std::map<int, Chore> byId;
  std::list<int> listed;
  std::deque<int> queued;
  std::unordered_set<int> hashed;
};

// A range with an iterator of its own.
class Agenda {
 public:
  class Place {
   public:
    explicit Place(Chore* at) : at_(at) {}
    Chore& operator*() const { return *at_; }
    Place& operator++() {
      ++at_;
      return *this;
    }
    Place operator+(int distance) const { return Place(at_ + distance); }
    bool operator==(const Place&) const = default;

   private:
    Chore* at_;
  };

  void add(int id) { chores_.emplace_back(id); }
  void drop() { chores_.pop_back(); }
  Place begin() { return Place(chores_.data()); }
  Place end() { return Place(chores_.data() + chores_.size()); }

 private:
  std::vector<Chore> chores_;
};
}  // namespace api
