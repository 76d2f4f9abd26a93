#pragma once

#include <string>

class Harbour {
 public:
  std::string name() const { return HARBOUR_NAME; }
  void unload(int sacks);
  int dues() const { return dues_; }

 private:
  int dues_ = 0;
};
