// Changes that leave few traces. A view throws after each, and not before.
#pragma once

#include <deque>
#include <list>
#include <map>
#include <memory>
#include <mutex>
#include <ranges>
#include <string>
#include <unordered_map>
#include <vector>

struct Seat {
  int number;
};

class Hall {
 public:
  void grow() { seats_.resize(1000); }

 protected:
  std::vector<Seat> seats_{{1}};
};
class Theatre : public virtual Hall {
 public:
  Seat& front() { return seats_.front(); }
};
struct Foyer {
  virtual ~Foyer() = default;
  long doors[9] = {};
};
/// Its hall is further from its theatre than a plain theatre's is.
struct Opera : Theatre, Foyer {};

class BoxOffice {
 public:
  Seat& sorted(int number) { return sorted_[number] = {number}; }
  Seat& boxed(int number) { return *(boxed_[number] = std::make_unique<Seat>(number)); }
  Seat& queued(int number) { return queued_.emplace_back(number); }
  Seat& lined(int number) { return *lined_.emplace_back(std::make_unique<Seat>(number)); }
  void cancel(int number) {
    const std::lock_guard<std::mutex> lock(mutex_);
    sorted_.erase(number);
    boxed_.erase(number);
    queued_.pop_front();
    lined_.erase(lined_.begin());
  }

 private:
  std::mutex mutex_;
  std::map<int, Seat> sorted_;
  std::unordered_map<int, std::unique_ptr<Seat>> boxed_;
  std::deque<Seat> queued_;
  std::vector<std::unique_ptr<Seat>> lined_;
};

/// A table keeps no hashes if they cannot throw.
struct Scatter {
  std::size_t operator()(int key) const noexcept { return static_cast<std::size_t>(key) * 2654435761U; }
};

class Stadium {
 public:
  explicit Stadium(int size) {
    for (int number = 0; number < size; ++number) {
      listed_.push_back({number});
      byNumber[-number] = byName[std::to_string(number)] = scattered_[number] = {number};
    }
  }
  Seat& listed(int index) { return *std::next(listed_.begin(), index); }
  Seat& numbered(int number) { return byNumber.at(-number); }
  Seat& named(int number) { return byName.at(std::to_string(number)); }
  Seat& scattered(int number) { return scattered_.at(number); }
  std::list<Seat>& all() { return listed_; }
  /// Each new node comes before the old one goes, so it has another address.
  void replace(int number) {
    const auto old = std::next(listed_.begin(), number);
    listed_.insert(old, {number});
    listed_.erase(old);
    replaceIn(byNumber, -number);
    replaceIn(byName, std::to_string(number));
    replaceIn(scattered_, number);
  }
  void rehash() {
    byNumber.rehash(50'000);
    byName.rehash(50'000);
    scattered_.rehash(50'000);
  }

  std::unordered_map<int, Seat> byNumber;
  std::unordered_map<std::string, Seat> byName;

 private:
  /// The first node is put back last, so that it is nearly always the first again.
  template <class Table>
  static void replaceIn(Table& table, const typename Table::key_type& key) {
    const auto first = table.begin()->first;
    const auto old = table.extract(key);
    table.emplace(key, old.mapped());
    table.insert(table.extract(first));
  }

  std::list<Seat> listed_;
  std::unordered_map<int, Seat, Scatter> scattered_;
};

/// Nothing but its own iterator knows where it ends.
class Queue {
 public:
  struct Link {
    Seat seat;
    Link* next;
  };
  class Place {
   public:
    explicit Place(Link* at) : at_(at) {}
    Seat& operator*() const { return at_->seat; }
    Place& operator++() {
      at_ = at_->next;
      return *this;
    }
    Place following() const { return Place(at_->next); }
    bool operator==(const Place&) const = default;

   private:
    Link* at_;
  };

  Place begin() { return Place(&first_); }
  Place end() { return Place(nullptr); }

 private:
  Link last_{{2}, nullptr};
  Link first_{{1}, &last_};
};

class Mixer {
 public:
  std::vector<float>& levels() { return levels_; }
  void widen() { levels_.resize(levels_.size() * 100); }
  void mute() { levels_[0] = 0; }

 private:
  std::vector<float> levels_{1, 2, 3};
};

/// Like the standard `zip`, which older libraries lack, it does not show what it is over.
class Zip : public std::ranges::view_interface<Zip> {
  using Numbers = std::vector<int>;

 public:
  struct Pair {
    using value_type = int;
    using difference_type = std::ptrdiff_t;
    int operator*() const { return *left + *right; }
    Pair& operator++() { return *this = {left + 1, right + 1}; }
    void operator++(int) { ++*this; }
    bool operator==(const Pair& other) const { return left == other.left; }
    const int* left;
    const int* right;
  };
  Zip(const Numbers& left, const Numbers& right) : left_(&left), right_(&right) {}
  Pair begin() const { return {left_->data(), right_->data()}; }
  Pair end() const { return {left_->data() + left_->size(), nullptr}; }

 private:
  const Numbers* left_;
  const Numbers* right_;
};

class Plan {
 public:
  auto sums() const {
    return Zip(left_, right_) | std::views::transform([](int sum) { return sum; });
  }
  auto seats() { return rows_ | std::views::join; }
  auto scaled() const {
    return left_ | std::views::transform([factors = right_.data()](int each) { return each * factors[0]; });
  }
  void growRight() { right_.resize(right_.size() * 100); }
  void growRow(int row) { rows_[row].resize(rows_[row].size() * 100); }
  void shrinkRow(int row) { rows_[row].pop_back(); }

 private:
  std::vector<int> left_{1, 2, 3};
  std::vector<int> right_{10, 20, 30};
  std::vector<std::vector<Seat>> rows_{{{1}, {2}}, {}, {{3}, {4}}, {{5}}};
};
