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
  std::string java;
  std::string address;  ///< Java for the address in the wrapper `$0`, which may be null.
  std::string wrapper;  ///< Java for a wrapper of what is at `$0`, with no owner yet.

  /// How many elements a wrapper may reach, or zero if that is unknown.
  [[nodiscard]] int count() const { return record != nullptr && !isArray ? 1 : 0; }
};

/// What the families of smart pointers share: each is erased to what it points at.
class SmartPointerFamily : public Family {
 protected:
  /// `type` is `pointer`, or a reference or pointer to it.
  virtual Argument argumentOf(const api::Type& type, const api::Record& pointer, const Pointee& pointee,
                              Context& context) const = 0;
  virtual Result resultOf(const api::Type& type, const api::Record& pointer, const Pointee& pointee, const Use& use,
                          Context& context) const = 0;

 private:
  std::vector<api::Type> elements(const api::Record& record, Context& context) const final;
  std::string word(const api::Record& record, Context& context) const final;
  std::optional<Argument> argument(const api::Type& type, const Use& use, Context& context) const final;
  std::optional<Result> result(const api::Type& type, const Use& use, Context& context) const final;
};

/// Whether a rule gives this template instance the family.
bool isDeclared(const api::Record& record, config::Family family, Context& context);
/// Whether C++ can point the smart pointer elsewhere through this type.
bool isOutParameter(const api::Type& type);

bool isUniquePointer(const api::Record& record, Context& context);

/// Whether new objects of this class are held by a shared or intrusive pointer from the start.
bool isBornShared(const api::Record& record, Context& context);
/// Both halves of handing Java such an object, which `$0` has just made. The Java half fills in `wrapper`.
Result bornSharedResult(const api::Record& record, const std::string& wrapper, Context& context);

}  // namespace sunda::types
