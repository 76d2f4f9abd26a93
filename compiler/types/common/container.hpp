#pragma once

#include <optional>
#include <string>
#include <vector>

#include "types/common/element.hpp"

/// What the container families share.
///
/// A container is offered every member of its kind, and the judge keeps those that its elements
/// allow. A member that changes it takes kExtra, where C++ notes which elements it moved or
/// removed, so that Java can end the views of just those:
///
///     container.add({.name = "clear", .expressions = {call("sunda::clear", {kSelf, kExtra})}});
namespace sunda::types {

/// A container class's nested Iterator, and the C++ behind it.
java::Type iteratorClassOf(const java::Type& container);
std::string cursorTypeOf(const api::Record& container);
/// Hands Java the new cursor kValue, which depends on the wrapper `source`.
Result cursorResult(const api::Record& container, const java::Expr& source, std::string_view header,
                    const Context& context);
/// Passes the cursor in such an Iterator.
ArgumentMapping cursorMapping(const java::Type& container);

/// Adds members to one container's class. One that cannot cross, or does not compile, is left out.
class Container {
 public:
  /// The names of `sunda::Storage`, and InPlace for arrays and spans, whose elements never move.
  enum class Storage : std::uint8_t { Contiguous, Blocks, Nodes, Hashed, Unknown, InPlace };

  /// `header` is the runtime's C++ header for this kind of container.
  Container(const ClassBuilder& builder, Storage storage, std::string_view header)
      : builder(builder), storage(storage), header_(header) {}

  [[nodiscard]] const api::Record& record() const { return builder.record(); }
  [[nodiscard]] const java::Type& type() const { return builder.owner.type; }
  /// Its `sunda::Storage`.
  [[nodiscard]] cpp::Code cppStorage() const;
  /// The address of the C++ container.
  [[nodiscard]] java::Expr self() const;

  MaybeSlot add(Callable callable);
  /// A member whose expression is an element, in place.
  MaybeSlot addReader(Callable callable, const api::Type& element);
  /// A member that takes one more parameter: an element, which the container stores.
  MaybeSlot addWriter(Callable callable, const api::Type& element);
  /// A member whose expression is a new cursor.
  MaybeSlot addCursor(Callable callable);
  MaybeSlot addConstructor(Callable callable);
  MaybeSlot addDefaultConstructor();
  /// See ClassBuilder::addJava.
  void addJava(binding::Method method, const std::vector<MaybeSlot>& called);

  /// Makes the callable keep alive whatever the element in one of its parameters points at.
  void keepElement(Callable& callable, std::size_t index);
  /// `operator=`, as `put`, by this function of the runtime's.
  void addAssignment(std::string_view function, bool mayHoldAddresses);
  /// `empty()` and `size()`. Returns the slot of the latter.
  MaybeSlot addSize();
  MaybeSlot addClear();
  void addToString(const std::string& opening, const std::string& closing,
                   const std::vector<MaybeSlot>& called);

  /// One of an iterator's members that reads the element, or the `field` of it.
  struct Access {
    std::string name;
    std::string field;
    api::Type type;
  };
  /// The nested Iterator class, `begin()` and `end()`. Returns the slots that a pass with it needs.
  std::vector<MaybeSlot> addIterator(const std::vector<Access>& accesses);
  /// A `java.util.Iterator` that makes such a pass. `get` turns an Iterator into an element.
  [[nodiscard]] java::Expr passByCursor(const java::Expr& get) const;
  /// `iterator()` and `toString()` by such a pass, for an Iterator that has a `get()`.
  void addPassByCursor(const api::Type& element, const std::vector<MaybeSlot>& pass);
  /// Appends a parameter of that class, which C++ has as a `sunda::Cursor&`.
  void takeCursor(Callable& callable, const std::string& name) const;
  /// Appends a parameter that is refused if it is negative, or if so many elements cannot fit.
  void takeSize(Callable& callable, const api::Type& element);

  ClassBuilder builder;
  const Storage storage;

 private:
  std::string_view header_;
};

}  // namespace sunda::types
