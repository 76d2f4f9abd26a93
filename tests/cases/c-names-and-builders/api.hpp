// Structs that are named by their typedefs, a callback with a very long name, and `&&` methods.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <utility>

typedef struct Context_s Context;
typedef Context Stream;
inline Stream* noContext() { return nullptr; }

typedef struct reel_s {
  int turns;
} reel, *reel_pointer;
struct spool {
  int turns;
};
typedef struct spool spool_t;
typedef struct spool spool;
typedef struct bobbin_s* bobbin;
inline bobbin noBobbin() { return nullptr; }
struct Shuttle {};
typedef Shuttle OldShuttle;

inline double takeMany(double (*f)(double, double, double, double, double, double, double, double, double, double,
                                   double, double, double, double, double, double, double, double, double, double,
                                   double, double, double, double, double, double, double, double, double, double,
                                   double, double, double, double, double, double, double, double, double, double)) {
  return f(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29,
           30, 31, 32, 33, 34, 35, 36, 37, 38, 39);
}

namespace deli {
class Sandwich {
 public:
  std::string describe() const { return text_; }

 private:
  friend class Order;
  explicit Sandwich(std::string text) : text_(std::move(text)) {}
  std::string text_;
};

class Order {
 public:
  explicit Order(const std::string& bread) : text_(bread) {}
  Order&& with(const std::string& filling) && {
    text_ += "+" + filling;
    return std::move(*this);
  }
  Order toasted() && {
    text_ += " toasted";
    return std::move(*this);
  }
  Sandwich make() && { return Sandwich(std::move(text_)); }

  // Of two that differ only in this way, Java calls the one that leaves the object as it is.
  std::string text() && { return std::move(text_); }
  std::string text() const& { return text_; }
  int price(const std::function<int(int)>&) && { return -1; }
  int price(const std::function<int(int)>& tax) const& { return tax(4); }

 private:
  std::string text_;
};

struct Voucher {
  virtual ~Voucher() = default;
  virtual int redeem() && { return 1; }
};
inline int spend(Voucher& voucher) { return std::move(voucher).redeem(); }
}  // namespace deli
