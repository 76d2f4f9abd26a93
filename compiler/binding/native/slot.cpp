#include "binding/native/slot.hpp"

#include "binding/words.hpp"

namespace sunda::binding {

Slot::Slot(std::string meaning, std::vector<Cell> cells) {
  std::string identity = meaning;
  for (const Cell& cell : cells) {
    const cpp::Thunk* thunk = thunkIn(cell);
    identity += "," + (thunk != nullptr ? std::to_string(thunk->id()) : "");
  }
  data_ = std::make_shared<const Data>(hashOf(identity), std::move(meaning), std::move(cells));
}

Slot measure(std::string meaning, std::uint64_t value) {
  return {std::move(meaning), {static_cast<std::int64_t>(value)}};
}

Slot sizeOf(const api::Type& type) { return measure("size of " + type.cpp, type.size); }

const cpp::Thunk* thunkIn(const Cell& cell) {
  const auto* optional = std::get_if<OptionalThunk>(&cell);
  return optional != nullptr ? &optional->thunk : std::get_if<cpp::Thunk>(&cell);
}

}  // namespace sunda::binding
