#pragma once

#include <optional>
#include <string>

#include "types/family.hpp"

namespace sunda::types {

/// What a smart pointer points at, as Java sees it.
struct Pointee {
  api::Type type;                       ///< Of one element.
  const api::Record* record = nullptr;  ///< If that has a Java class.
  bool isArray = false;
  java::Type mapped;
  java::Expr address;  ///< The address in the wrapper kValue, which may be null.
  java::Expr wrapper;  ///< A wrapper of what is at the address kValue, with no owner yet.

  /// How many elements a wrapper may reach, or zero if that is unknown.
  [[nodiscard]] int count() const { return record != nullptr && !isArray ? 1 : 0; }
};

/// What the families of smart pointers share. Java never sees one, but only what it points at.
class SmartPointerFamily : public Family {
 protected:
  /// `type` is `pointer`, or a reference or pointer to it.
  virtual Argument argumentOf(const api::Type& type, const api::Record& pointer,
                              const Pointee& pointee, const Context& context) const = 0;
  virtual Result resultOf(const api::Type& type, const api::Record& pointer, const Pointee& pointee,
                          const Use& use, const Context& context) const = 0;

 private:
  std::vector<api::Type> elements(const api::Record& record,
                                  const Declarations& declarations) const final;
  std::string name(const api::Record& record, const Declarations& declarations) const final;
  std::optional<Argument> argument(const api::Type& type, const Use& use,
                                   const Context& context) const final;
  std::optional<Result> result(const api::Type& type, const Use& use,
                               const Context& context) const final;
};

/// Whether a rule gives this template instance the family.
bool isDeclared(const api::Record& record, config::Family family, const Declarations& declarations);
/// Whether C++ can change the target through this pointer or reference.
bool isOutParameter(const api::Type& type);
bool isUniquePointer(const api::Record& record, const Declarations& declarations);
/// The raw pointer in the smart pointer that the result kValue is, or points at.
cpp::Code rawPointerOf(const api::Type& type);

/// How a shared or intrusive pointer crosses: a C++ class with `take` and `give`, and its header.
struct Sharing {
  std::string cpp;
  std::string_view header;
};
Sharing sharingOf(const api::Record& pointer, const Declarations& declarations);
/// The address of the object, from the word kValue that `give` returned.
java::Expr sharedAddress();
/// A result that is such a word, and holds a share of the object.
Result sharedResult(cpp::Code word, const java::Type& mapped, const java::Expr& wrapper, int count,
                    std::string_view header);

/// Whether new objects of this class are held by a shared or intrusive pointer from the start.
bool isBornShared(const api::Record& record, const Declarations& declarations);
/// Hands Java such an object, which kValue has just made, in `wrapper`.
Result bornSharedResult(const api::Record& record, const java::Expr& wrapper,
                        const Context& context);

}  // namespace sunda::types
