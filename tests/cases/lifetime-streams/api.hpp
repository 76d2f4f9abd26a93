// A stream that an object stores lasts as long as that object, and no longer.
#pragma once
#include <istream>
#include <memory>
#include <ostream>
namespace api {
class Scribe {
 public:
  explicit Scribe(std::ostream& out);
  ~Scribe();
  void note(int number);
  // Copies a block, and then the rest a byte at a time.
  void copy(std::istream& in) const;

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};
std::unique_ptr<Scribe> hireScribe(std::ostream& out);

class Tallyman {
 public:
  explicit Tallyman(std::istream& in) : in_(in) {}
  int next() {
    int number = 0;
    in_ >> number;
    return number;
  }

 private:
  std::istream& in_;
};
}  // namespace api
