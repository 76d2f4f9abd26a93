// The message of a thrown object that is no `std::exception`.
#pragma once

#include <string_view>

#include "text.hpp"

namespace sunda {

/// Returns a new TextBlock, or zero. Java is in the middle of reading one exception, and must not be given another.
template <class Getter>
word messageFrom(Getter get) noexcept try {
  const auto& message = get();
  if constexpr (std::is_pointer_v<std::decay_t<decltype(message)>>) {
    return message == nullptr ? 0 : sunda::copyText(std::string_view(message));
  } else {
    return sunda::copyText(message);
  }
} catch (...) {
  return 0;
}

}  // namespace sunda
