#include "binding/native/code.hpp"

#include <fmt/format.h>
#include <llvm/ADT/StringExtras.h>

#include <algorithm>
#include <stdexcept>

#include "binding/words.hpp"

namespace sunda::cpp {

Code::Code(std::string_view text) { add(text); }

void Code::add(std::string_view text) {
  if (text.empty()) return;
  auto* last = pieces_.empty() ? nullptr : std::get_if<std::string>(&pieces_.back());
  if (last != nullptr) {
    *last += text;
  } else {
    pieces_.emplace_back(std::string(text));
  }
}

Code& Code::operator+=(const Code& more) {
  for (const Piece& piece : more.pieces_) {
    if (const auto* text = std::get_if<std::string>(&piece)) {
      add(*text);
    } else {
      pieces_.push_back(piece);
    }
  }
  return *this;
}

bool Code::has(Hole hole) const { return std::ranges::count(pieces_, Piece(hole)) > 0; }

Code Code::with(const Fillings& fillings) const {
  Code filled;
  for (const Piece& piece : pieces_) {
    if (const auto* hole = std::get_if<Hole>(&piece)) {
      const auto found = std::ranges::find(fillings, *hole, &Fillings::value_type::first);
      filled += found == fillings.end() ? Code(*hole) : found->second;
    } else {
      filled.add(std::get<std::string>(piece));
    }
  }
  return filled;
}

std::uint64_t Code::hash() const {
  std::string bytes;
  for (const Piece& piece : pieces_) {
    const auto* hole = std::get_if<Hole>(&piece);
    bytes += hole == nullptr ? std::get<std::string>(piece)
                             : fmt::format("\1{} {}\1", fmt::underlying(hole->role), hole->index);
  }
  return binding::hashOf(bytes);
}

Code formatted(std::string_view pattern, std::initializer_list<Code> arguments) {
  Code result;
  std::size_t next = 0;
  llvm::StringRef rest = pattern;
  while (true) {
    const std::size_t brace = rest.find_first_of("{}");
    result += std::string_view(rest.take_front(brace));
    if (brace == llvm::StringRef::npos) return result;
    rest = rest.drop_front(brace);
    if (rest.starts_with("{{") || rest.starts_with("}}")) {
      result += std::string_view(rest.take_front());
      rest = rest.drop_front(2);
      continue;
    }
    std::size_t index = 0;
    const bool isOpened = rest.consume_front("{");
    if (rest.consumeInteger(10, index)) index = next++;
    if (!isOpened || !rest.consume_front("}") || index >= arguments.size()) {
      throw std::logic_error(
          fmt::format("the C++ pattern '{}' does not fit its arguments", pattern));
    }
    result += std::data(arguments)[index];
  }
}

Code list(const std::vector<Code>& items) {
  Code joined;
  for (const Code& item : items) {
    if (&item != items.data()) joined += ", ";
    joined += item;
  }
  return joined;
}

Code call(const Code& function, const std::vector<Code>& arguments) {
  return code("{}({})", function, list(arguments));
}

Code ref(const Code& type, const Code& address) {
  return code("sunda::ref<{}>({})", type, address);
}

Code toWord(const Code& value) { return call("sunda::from", {value}); }

Code string(std::string_view text) {
  std::string literal = "\"";
  for (const char c : text) {
    const bool isPlain = llvm::isPrint(c) && c != '"' && c != '\\' && c != '?';
    literal += isPlain ? std::string(1, c) : fmt::format("\\{:03o}", static_cast<unsigned char>(c));
  }
  return literal + '"';
}

std::string spelling(const api::Type& type) {
  using Kind = api::Type::Kind;
  const bool isSimple = type.is(Kind::Void) || type.is(Kind::Primitive) || type.is(Kind::Enum) ||
                        type.is(Kind::Record);
  return (type.isConst ? "const " : "") + (isSimple ? type.cpp : "sunda::Id<" + type.cpp + ">");
}

}  // namespace sunda::cpp
