#pragma once

#include <optional>
#include <string>
#include <vector>

#include "types/class_builder.hpp"

namespace sunda::types {

/// Adds the members that pairs, tuples, optionals and variants have in common.
class Composite {
 public:
  /// One value inside the object.
  struct Part {
    std::string name;  ///< Of the parameter that gives it.
    api::Type type;
    /// Which of the object's places holds it, if replacing it must end its views. Alternatives
    /// share a place.
    std::optional<std::size_t> place;
    cpp::Code isPresent;  ///< For one that can be absent: whether kSelf holds it now.
  };

  explicit Composite(ClassBuilder& builder, std::vector<Part> parts = {})
      : builder_(builder), parts_(std::move(parts)) {}

  /// The C++ type of the whole.
  [[nodiscard]] const std::string& cppType() const { return builder_.record().type.cpp; }

  /// In the code, argument n is the value that is given for part n.
  void addConstructor(const std::vector<Part>& parts, const cpp::Code& arguments);
  void addSetter(const std::string& name, const std::vector<Part>& parts,
                 std::vector<cpp::Code> expressions);
  /// With `isAlsoStatic`, there is a `static name(X)` too.
  void addGetter(const std::string& name, const Part& part, const cpp::Code& expression,
                 bool isAlsoStatic = false);
  /// A method with no parameters that reads the object.
  void addQuery(const std::string& name, const api::Type& result, const cpp::Code& expression);
  /// The same, by the C++ method of that name.
  void addQuery(const std::string& name, const api::Type& result);
  /// A method with no parameters that empties it.
  void addReset(const std::vector<cpp::Code>& expressions);
  /// `X()` and `put(X)`.
  void addDefaultConstructorAndAssignment();

 private:
  void addWithParts(Callable callable, const std::vector<Part>& parts);
  [[nodiscard]] java::Expr sourceOf(const Part& part) const;

  ClassBuilder& builder_;
  std::vector<Part> parts_;
};

/// The place for a part of a pair or tuple. Assigning to one only ends its views if that frees what
/// they point at.
std::optional<std::size_t> placeIfOwning(const api::Type& type, std::size_t index,
                                         const Declarations& declarations);

/// Another instance of the same template, whose arguments are this one's without `const` and `&`.
const api::Record* plainCounterpart(const api::Record& record, const Declarations& declarations);

/// Those of all the template arguments. `Const` and `Ref` only appear to tell a type from its plain
/// counterpart.
std::vector<std::string> namePartsOf(const api::Record& record, const Declarations& declarations);

}  // namespace sunda::types
