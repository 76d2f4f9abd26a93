#pragma once

#include <optional>
#include <string>
#include <vector>

#include "types/family.hpp"

/// What the container families share.
namespace sunda::types {

using MaybeSlot = std::optional<binding::SlotId>;

/// Whether a rule says that this instance of a library's template is of a family with so many element types.
bool isDeclaredAs(const api::Record& record, config::Family family, std::size_t elements, Context& context);
/// The words of the first `elements` template arguments, then `suffix`, or a library's own name for its template.
std::string containerWord(const api::Record& record, std::size_t elements, const std::string& suffix, Context& context);
std::vector<api::Type> leadingArguments(const api::Record& record, std::size_t count);

api::Type withoutConst(api::Type type);
/// The two types of a `std::pair`, or nothing.
std::vector<api::Type> partsOfPair(const api::Type& type);
std::string boxed(const std::string& java);

/// How an element that is read in place crosses, in its first form only. Nothing if it cannot.
/// An object is a view, whose `$source` is left to fill in; a raw pointer is independent; the rest are copies.
std::optional<Result> elementResult(const api::Type& element, Context& context);
/// How an element that is given crosses. Nothing if it cannot.
std::optional<Argument> elementArgument(const api::Type& element, Context& context);

/// Makes the class `Iterable` over a Java type, if the slots exist.
void addIterable(binding::Class& owner, const std::string& element, const std::string& iterator,
                 const std::vector<MaybeSlot>& needs);

/// A container class's nested Iterator, and the C++ behind it.
std::string iteratorMarkerOf(const binding::Class& container);
std::string cursorTypeOf(const binding::Class& container);
/// Hands Java the new cursor `$0`, which depends on the wrapper `source`.
Result cursorResult(const binding::Class& container, const std::string& source, const api::Snippet& header,
                    Context& context);

/// Adds members to one container's class. Whichever cannot cross or does not compile is left out in silence.
class Container {
 public:
  /// The names of `sunda::Storage`, and InPlace for arrays and spans, whose elements never move.
  enum class Storage : std::uint8_t { Contiguous, Blocks, Nodes, Hashed, Unknown, InPlace };

  /// `header` is the runtime's C++ header for this kind of container.
  Container(binding::Class& owner, Storage storage, const std::string& header, Context& context);

  [[nodiscard]] binding::Class& owner() const { return owner_; }
  [[nodiscard]] Context& context() const { return context_; }
  [[nodiscard]] const api::Record& record() const { return *owner_.record; }
  [[nodiscard]] Storage storage() const { return storage_; }

  /// In expressions, `$storage` is the `sunda::Storage`. One that names `$extra` is a mutator, given a `sunda::Change`.
  MaybeSlot add(Callable callable);
  /// A member whose expression is an element, in place.
  MaybeSlot addReader(Callable callable, const api::Type& element);
  /// A member whose last parameter is an element that the container stores.
  MaybeSlot addWriter(Callable callable, const api::Type& element);
  /// A member whose expression is a new cursor. Comes after addIterator.
  MaybeSlot addCursor(Callable callable);
  MaybeSlot addConstructor(Callable callable);
  /// A member that is all Java, and calls those that have these slots.
  void addJava(binding::Method method, const std::vector<MaybeSlot>& needs);

  /// Makes the callable keep alive whatever the element in one of its parameters points at.
  void keepElement(Callable& callable, std::size_t index) const;
  /// `operator=`, as `put`.
  void addAssignment(const std::string& function);
  /// `empty()` and `size()`. Returns the slot of the latter.
  MaybeSlot addSize();
  MaybeSlot addClear();
  void addToString(const std::string& brackets, const std::vector<MaybeSlot>& needs);

  /// One of an iterator's members that reads the element, or the `field` of it.
  struct Access {
    std::string name;
    std::string field;
    api::Type type;
  };
  /// The nested Iterator class, `begin()` and `end()`. Returns the slots that a pass with it needs.
  std::vector<MaybeSlot> addIterator(const std::vector<Access>& accesses);
  /// Java for a pass with that class, in which `get` turns an iterator into an element.
  [[nodiscard]] std::string passByCursor(const std::string& get) const;
  [[nodiscard]] std::string iteratorMarker() const { return iterator_->marker(); }
  /// Appends a parameter of that class, which C++ has as a `sunda::Cursor&`.
  void takeCursor(Callable& callable, const std::string& name) const;
  /// Appends a parameter that is refused if it is negative, or if so many elements cannot fit in memory.
  void takeSize(Callable& callable, const api::Type& element) const;

  /// Java for the address of the C++ container.
  [[nodiscard]] std::string self() const;

 private:
  [[nodiscard]] std::string cursorType() const { return cursorTypeOf(owner_); }
  MaybeSlot addToIterator(Callable callable);

  binding::Class& owner_;
  Storage storage_;
  api::Snippet header_;
  Context& context_;
  binding::Class* iterator_ = nullptr;
};

}  // namespace sunda::types
