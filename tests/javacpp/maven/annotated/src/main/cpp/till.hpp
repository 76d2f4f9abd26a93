#pragma once
#include <string>

class Till {
 public:
  void ring(int pence);
  std::string total() const { return std::to_string(pence_) + " " + CURRENCY; }

 private:
  int pence_ = 0;
};

inline int largestChar() { return static_cast<char>(-1); }
