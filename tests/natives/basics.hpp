#pragma once
#include <algorithm>
#include <string>
#include <vector>

namespace Stationery {
class Label {
 public:
  const std::string& get_text() { return text; }
  void set_text(const std::string& given) { text = given; }
  std::string text;
};
}  // namespace Stationery

class Bell {
 public:
  explicit Bell(int pitch) : pitch(pitch) {}
  virtual ~Bell() = default;
  virtual std::string ring() { return "C++ rings at " + std::to_string(pitch); }
  int pitch;
};
inline std::string pull(Bell* bell) { return bell->ring(); }
