#pragma once

#include <complex>
#include <cstdlib>

#include "thunk.hpp"

namespace sunda {

/// A copy that Java frees with `free`.
template <class T>
word copyComplex(const std::complex<T>& value) {
  void* block = std::malloc(sizeof(value));
  if (block == nullptr) throw std::bad_alloc();
  return sunda::from(::new (block) std::complex<T>(value));
}

}  // namespace sunda
