#pragma once

/// Where a ship keeps its cargo.
class Hold {
 public:
  void load(int sacks) { kilos_ += 50 * sacks; }
  int kilos() const { return kilos_; }

 private:
  int kilos_ = 0;
};
