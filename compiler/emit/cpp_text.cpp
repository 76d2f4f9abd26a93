#include "emit/cpp_text.hpp"

#include <fmt/format.h>

#include <stdexcept>

#include "binding/native/thunk.hpp"

namespace sunda::emit {

std::string print(const cpp::Code& code, std::size_t words) {
  std::string text;
  for (const cpp::Code::Piece& piece : code.pieces()) {
    const auto* hole = std::get_if<cpp::Hole>(&piece);
    if (hole == nullptr) {
      text += std::get<std::string>(piece);
    } else if (hole->role != cpp::Hole::Role::Word || hole->index >= words) {
      throw std::logic_error("a hole in C++ was never filled, after: " + text);
    } else if (words > cpp::kMostWords) {
      text += fmt::format("sunda::wordAt(a0, {})", hole->index);
    } else {
      text += fmt::format("a{}", hole->index);
    }
  }
  return text;
}

}  // namespace sunda::emit
