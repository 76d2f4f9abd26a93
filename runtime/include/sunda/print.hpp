// `toString()` from `operator<<`.
#pragma once

#include <sstream>

#include "text.hpp"

namespace sunda {

template <class Writer>
word print(Writer write) {
  std::ostringstream out;
  write(out);
  return sunda::copyText(out.str());
}

}  // namespace sunda
