#include "api.hpp"

namespace api {

int diagonal(const int* m, int order) {
  int sum = 0;
  for (int i = 0; i < order; ++i) sum += m[i * order + i];
  return sum;
}

int diagonal(const short* m, int order) { return order > 0 ? m[0] : 0; }

const int* weekdays(const int*) {
  static const int days[]{1, 2, 3, 4, 5};
  return days;
}

Shelf::Shelf(const int* v, int k) : books(v, v + k) {}

}  // namespace api

int api::Shelf::book(int i) const { return books[i]; }
