#pragma once

#include <optional>
#include <string>
#include <vector>

#include "api/api.hpp"
#include "binding/binding.hpp"
#include "types/callable.hpp"

namespace sunda::types {

/// What the rules say of a class, or of a class that it derives from.
struct Traits {
  std::optional<config::Family> family;
  std::optional<bool> borrows;
  /// The intrusive pointer by which the API holds it, if any.
  const api::Record* intrusivePointer = nullptr;
  const api::Type* crossesAs = nullptr;  ///< What Java sees in its place.
  bool isHandle = false;
  bool isThreadBound = false;
};

/// What a type family may ask of the planner.
class Context {
 public:
  Context() = default;
  Context(const Context&) = delete;
  Context& operator=(const Context&) = delete;
  virtual ~Context() = default;

  virtual binding::Binding& binding() = 0;
  virtual const api::Api& api() const = 0;
  virtual Traits traits(const api::Record& record) = 0;

  /// Throws Unsupported if the record has no Java class.
  virtual binding::Class& classOf(const api::Record& record) = 0;
  /// The marker of an enum's Java type, or nothing if it crosses as an integer.
  virtual std::string enumOf(const api::Enum& enumeration) = 0;
  /// Whether a parameter of this enum also takes its integer.
  virtual bool takesInteger(const api::Enum& enumeration) = 0;
  /// The name that a rule gives a record, or a pointer to a function of this type.
  virtual std::optional<std::string> renamed(const api::Type& type) = 0;
  /// The class of the standard vector of these elements, if the binding has one.
  virtual const binding::Class* vectorOf(const api::Type& element) = 0;
  /// A type's part in a composed name: `Long`, `String`, `LongVector`.
  virtual std::string wordFor(const api::Type& type) = 0;
  /// The top-level class that was made for `key`, or else null.
  virtual binding::Class* madeFor(const std::string& key) = 0;
  /// Makes a top-level class for a type that is no record, with a free name close to `name`.
  virtual binding::Class& makeFor(const std::string& key, const std::string& name) = 0;

  /// Whether some Java subclass of this class has it at another address than its own.
  virtual bool isShiftedInSubclass(const api::Record& record) = 0;
  /// Whether an object declared as this class may have a more derived Java class.
  virtual bool mayBeDerived(const api::Record& record) = 0;

  /// A slot with this number.
  virtual binding::SlotId number(std::int64_t value) = 0;
  /// A thunk of `words` arguments, `a0`, `a1`..., that returns a word. Equal thunks are made once.
  virtual binding::ThunkId thunk(const std::string& group, std::size_t words, const std::vector<std::string>& bodies,
                                 const std::vector<api::Snippet>& snippets) = 0;
  /// A slot with these cells. Equal slots are made once.
  virtual binding::SlotId slot(const std::vector<binding::Cell>& cells) = 0;

  /// Adds a callable's methods to a class. Returns the slot of its longest thunk, or nothing if its types cannot cross.
  virtual std::optional<binding::SlotId> bind(binding::Class& owner, const Callable& callable) = 0;
};

}  // namespace sunda::types
