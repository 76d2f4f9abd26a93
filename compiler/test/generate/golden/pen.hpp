#pragma once
#include <cstddef>
#include <string>
namespace api {
struct Nib;

/// A fountain pen.
class Pen {
 public:
  enum Ink { Blue, Sepia = 4 };

  explicit Pen(Ink ink) : ink(ink) {}

  /// Writes some text.
  /// @param text what to write
  /// @return how much has been written in all
  std::size_t write(const std::string& text) { return written_ += text.size(); }
  Pen operator|(const Pen& other) const { return other; }
  Nib* nib() { return nullptr; }

  Ink ink;

 private:
  std::size_t written_ = 0;
};
}  // namespace api
