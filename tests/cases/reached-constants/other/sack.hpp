#pragma once

struct Sack {
  enum { kMostKilos = 50 };
  int kilos = kMostKilos;
};
