// A view throws once C++ has moved or freed what it points into, and not before.
#pragma once
#include <deque>
#include <list>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <unordered_map>
#include <utility>
#include <variant>
#include <vector>
namespace api {
struct Tag {
  int number = 0;
};
struct Crate {
  explicit Crate(int weight = 0) : weight(weight), label(40, 'a') {}
  Crate(const Crate& other) : weight(other.weight), label(other.label) {}
  Crate(Crate&&) noexcept = default;
  Crate& operator=(Crate&&) noexcept = default;
  ~Crate() { *const_cast<volatile int*>(&weight) = -1; }
  const char* text() const { return label.c_str(); }
  Tag* tag() { return tag_.get(); }
  Tag* standard() const {
    static Tag shared{7};
    return &shared;
  }
  Crate& following() { return this[1]; }
  int weight;
  std::string label;

 private:
  std::unique_ptr<Tag> tag_ = std::make_unique<Tag>(Tag{5});
};

struct Barge {
  void load(int weight) { crates.emplace_back(weight); }
  void makeRoom(int count) { crates.reserve(count); }
  void unload() { crates.pop_back(); }
  void clear() { crates.clear(); }
  Crate& at(int i) { return crates.at(i); }
  void sound(int count) { depths.resize(count, 9); }
  const int* firstDepth() const { return depths.data(); }
  std::vector<Crate> crates;
  std::vector<int> depths{1, 2, 3};
};
inline Crate* firstOf(Barge& barge) { return &barge.crates.front(); }

class Logbook {
 public:
  void rename(const std::string& value) { title_ = value; }
  const char* title() const { return title_.c_str(); }
  void note(const std::string& line) { lines_.push_back(line); }
  const char* line(int i) const { return lines_.at(i).c_str(); }
  void tear() { lines_.clear(); }
  const char* kind() const { return "log"; }

 private:
  std::string title_ = "short";
  std::vector<std::string> lines_;
};

struct Crane {
  void replace() { hook = std::make_unique<Crate>(hook->weight + 1); }
  void setAside() { spare_ = std::exchange(hook, std::make_unique<Crate>()); }
  Crate* current() { return hook.get(); }
  Crate* lent() { return shared_.get(); }
  std::shared_ptr<Crate> share() { return shared_; }
  void dropShared() { shared_.reset(); }
  Crate& maybe() { return *maybe_; }
  Crate& either() { return std::get<Crate>(either_); }
  void empty() {
    maybe_.reset();
    either_ = 0;
  }
  std::unique_ptr<Crate> hook = std::make_unique<Crate>(42);

 private:
  std::unique_ptr<Crate> spare_;
  std::shared_ptr<Crate> shared_ = std::make_shared<Crate>(43);
  std::optional<Crate> maybe_{std::in_place, 44};
  std::variant<int, Crate> either_{Crate(45)};
};

class Quay {
 public:
  void add(int key) {
    sorted_.emplace(key, key);
    hashed_.emplace(key, key);
    listed_.emplace_back(key);
    queued_.emplace_back(key);
    boxed_.push_back(std::make_unique<Crate>(key));
  }
  void removeFirst() {
    hashed_.erase(sorted_.begin()->first);
    sorted_.erase(sorted_.begin());
    listed_.pop_front();
    queued_.pop_front();
    boxed_.erase(boxed_.begin());
  }
  Crate& sorted(int i) { return std::next(sorted_.begin(), i)->second; }
  Crate& hashed(int i) { return hashed_.at(sorted(i).weight); }
  Crate& listed(int i) { return *std::next(listed_.begin(), i); }
  Crate& queued(int i) { return queued_.at(i); }
  Crate& boxed(int i) { return *boxed_.at(i); }

 private:
  std::map<int, Crate> sorted_;
  std::unordered_map<int, Crate> hashed_;
  std::list<Crate> listed_;
  std::deque<Crate> queued_;
  std::vector<std::unique_ptr<Crate>> boxed_;
};

struct Ledger {
  void swapFor(int old, int key) {
    entries.erase(old);
    entries.emplace(key, key);
  }
  std::map<int, Crate> entries;
};

// It owns its memory through raw pointers.
class Pallet {
 public:
  Pallet() = default;
  Pallet(const Pallet&) = delete;
  ~Pallet() {
    delete[] crates_;
    delete top_;
  }
  Crate& at(int i) { return crates_[i]; }
  Crate* top() { return top_; }
  void rebuild() {
    delete[] std::exchange(crates_, new Crate[size_ *= 2]);
    delete std::exchange(top_, new Crate);
  }

 private:
  int size_ = 2;
  Crate* crates_ = new Crate[2]{Crate(1), Crate(2)};
  Crate* top_ = new Crate(3);
};

struct Convoy : std::vector<Crate> {
  void rename() { name_ = std::string(4000, 'b'); }
  const char* name() const { return name_.c_str(); }

 private:
  std::string name_ = "first";
};

struct Mooring {
  ~Mooring() {}
  Crate* crate = nullptr;
};
using Moorings = std::vector<Mooring>;
inline int weightAt(const Moorings& all) { return all.at(0).crate->weight; }
}  // namespace api
