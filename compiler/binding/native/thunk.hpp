#pragma once

#include <sunda/protocol/table_rows.hpp>

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "api/api.hpp"
#include "binding/native/code.hpp"

namespace sunda::cpp {

/// Files of runtime/include/sunda, as in `container/span.hpp`. Each is a literal.
using Headers = std::vector<std::string_view>;

/// The most words that a thunk takes as arguments. With more, it takes the address of them all.
constexpr std::size_t kMostWords = protocol::kMostWords;

/// The statements of a function: these expressions in turn, and then `return` with the result.
struct Body {
  std::vector<Code> effects;
  Code result;  ///< Empty if there is none.

  [[nodiscard]] Body with(const Code::Fillings& fillings) const;
};

/// The C++ class behind every Java subclass of a class. It sends virtual calls to Java.
struct Trampoline {
  struct Override {
    const api::Function* method = nullptr;
    std::uint32_t virtualId = 0;
    std::size_t index = 0;  ///< Among the upcalls of the Java class.
    /// The call to Java. Nothing for a pure method whose types cannot cross.
    std::optional<Body> upcall;
    /// If the result is a reference to a temporary, the type and name of the member that keeps it.
    std::string keptType;
    std::string keptName;
    /// Of a method that is not public: the name of a public one that calls the base's.
    std::string superName;
  };

  std::string name;
  const api::Record* base = nullptr;
  std::vector<Override> overrides;
};

/// A C++ lambda that calls Java, for the inside of a `std::function`.
Code lambda(const Code& capture, const std::vector<api::Parameter>& parameters,
            const api::Type& result, const Body& body);
/// The statements, one a line.
Code statements(const Body& body);
/// Declares `p0`, `p1`... with the parameters' types.
Code declarations(const std::vector<api::Parameter>& parameters);
/// Passes the parameter at `index` on as it was received.
Code forwarded(std::size_t index);

/// A function that Java calls, which takes words and returns one. It is an immutable value, and
/// equal thunks are compiled once.
class Thunk {
 public:
  struct Definition {
    /// Thunks of one group are compiled together, and stay together when other groups change.
    std::string group;
    std::size_t words = 0;
    /// Best first. The first that compiles is used.
    std::vector<Body> bodies;
    Headers headers;
    std::shared_ptr<const Trampoline> trampoline;
    /// A rule says that it returns at once and never calls Java, whatever its code is like.
    bool isDeclaredCritical = false;
  };

  explicit Thunk(Definition definition);
  /// One that only returns a word.
  Thunk(std::string group, std::size_t words, Code result, Headers headers = {});

  const Definition& operator*() const { return *definition_; }
  const Definition* operator->() const { return definition_.get(); }
  /// The same for thunks with the same code, on every run.
  [[nodiscard]] std::uint64_t id() const { return id_; }
  bool operator==(const Thunk& other) const { return id_ == other.id_; }

 private:
  std::uint64_t id_;
  std::shared_ptr<const Definition> definition_;
};

}  // namespace sunda::cpp
