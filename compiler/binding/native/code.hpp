#pragma once

#include <concepts>
#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "api/type.hpp"

/// The C++ side of a binding.
///
/// A family's C++ is one short expression over runtime/include, so it needs no tree. It is text
/// that nothing reads again, around holes that later steps fill:
///
///     Code toPen = code("sunda::ref<{}>({})", "::Pen", kValue);
///     toPen.with(kValue, word(1));  // emit/ prints: sunda::ref<::Pen>(a1)
namespace sunda::cpp {

struct Hole {
  enum class Role : std::uint8_t {
    Value,          ///< What a conversion converts.
    Self,           ///< The receiver.
    Argument,       ///< The converted argument at `index`.
    Arguments,      ///< All of them, with commas between.
    MoreArguments,  ///< All of them, with a comma before each.
    Extra,          ///< A callable's extra word.
    Temporaries,    ///< The list that keeps temporaries beyond the call.
    Peer,           ///< In an upcall: the sunda::Peer that leads to the Java object.
    MethodIndex,    ///< In an upcall: the number of the Java method.
    KeptResult,     ///< In an upcall: the member that keeps a result which C++ has by reference.
    Word,           ///< The thunk's word at `index`. This one is left for emit/ to fill.
  };

  Role role;
  std::size_t index = 0;

  bool operator==(const Hole&) const = default;
};

inline constexpr Hole kValue{Hole::Role::Value};
inline constexpr Hole kSelf{Hole::Role::Self};
inline constexpr Hole kArguments{Hole::Role::Arguments};
inline constexpr Hole kMoreArguments{Hole::Role::MoreArguments};
inline constexpr Hole kExtra{Hole::Role::Extra};
inline constexpr Hole kTemporaries{Hole::Role::Temporaries};
inline constexpr Hole kPeer{Hole::Role::Peer};
inline constexpr Hole kMethodIndex{Hole::Role::MethodIndex};
inline constexpr Hole kKeptResult{Hole::Role::KeptResult};

constexpr Hole argument(std::size_t index) { return {Hole::Role::Argument, index}; }
constexpr Hole word(std::size_t index) { return {Hole::Role::Word, index}; }

class Code {
 public:
  using Piece = std::variant<std::string, Hole>;
  using Fillings = std::vector<std::pair<Hole, Code>>;

  Code() = default;
  Code(std::string_view text);
  Code(const std::string& text) : Code(std::string_view(text)) {}
  Code(const char* text) : Code(std::string_view(text)) {}
  Code(Hole hole) : pieces_{hole} {}
  template <std::integral Number>
  Code(Number number)
      : Code(std::same_as<Number, bool> ? (number ? "true" : "false") : std::to_string(number)) {}

  [[nodiscard]] const std::vector<Piece>& pieces() const { return pieces_; }
  [[nodiscard]] bool empty() const { return pieces_.empty(); }
  [[nodiscard]] bool has(Hole hole) const;
  /// Fills holes in one pass, so that those in a filling stay open.
  [[nodiscard]] Code with(const Fillings& fillings) const;
  [[nodiscard]] Code with(Hole hole, Code filling) const {
    return with({{hole, std::move(filling)}});
  }
  /// The same for equal code, on every run.
  [[nodiscard]] std::uint64_t hash() const;

  Code& operator+=(const Code& more);

 private:
  void add(std::string_view text);

  std::vector<Piece> pieces_;
};

Code formatted(std::string_view pattern, std::initializer_list<Code> arguments);

/// Puts the arguments in place of `{}`, or of `{0}`, `{1}`... A doubled brace stands for itself.
/// Only a literal can be the pattern, so that no name from a header is ever read as one.
template <std::size_t Length>
Code code(const char (&pattern)[Length], const auto&... arguments) {
  return formatted(pattern, {Code(arguments)...});
}

/// With commas between.
Code list(const std::vector<Code>& items);
Code call(const Code& function, const std::vector<Code>& arguments);
/// The object of this type that a word or an address leads to.
Code ref(const Code& type, const Code& address);
/// A number, an enum or a pointer as a word.
Code toWord(const Code& value);
/// A literal whose value is this text, whatever it holds.
Code string(std::string_view text);

/// A type-id with its `const`, to which a `*`, `&` or name can be appended.
std::string spelling(const api::Type& type);

}  // namespace sunda::cpp
