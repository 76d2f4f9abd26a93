// Methods that a CRTP base gives its derived class chain, and return the same wrapper, so that closing a chain frees
// the object.
#pragma once
#include <string>
namespace api {
template <class Self>
class Styled {
 public:
  Self& width(int w) {
    width_ = w;
    return static_cast<Self&>(*this);
  }
  Self doubled() const {
    Self copy = static_cast<const Self&>(*this);
    copy.width_ *= 2;
    return copy;
  }
  std::string render() const { return static_cast<const Self*>(this)->shape() + ":" + std::to_string(width_); }
  friend bool operator<(const Self& a, const Self& b) { return a.width_ < b.width_; }

 protected:
  Styled() = default;
  ~Styled() = default;
  int width_ = 1;
};
class Ribbon : public Styled<Ribbon> {
 public:
  Ribbon() { ++alive_; }
  Ribbon(const Ribbon& o) : Styled(o), curled_(o.curled_) { ++alive_; }
  ~Ribbon() { --alive_; }
  static int alive() { return alive_; }
  Ribbon& curled() {
    curled_ = true;
    return *this;
  }
  std::string shape() const { return curled_ ? "curl" : "flat"; }

 private:
  bool curled_ = false;
  static inline int alive_ = 0;
};
}  // namespace api
