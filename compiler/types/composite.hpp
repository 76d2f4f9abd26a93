#pragma once

#include <optional>
#include <string>
#include <vector>

#include "types/context.hpp"

namespace sunda::types {

/// Writes the members that pairs, tuples, optionals and variants have in common.
class Composite {
 public:
  /// One value inside the object.
  struct Part {
    std::string name;  ///< Of the parameter that gives it.
    api::Type type;
    /// Which of the object's places holds it, if replacing it must end its views. Alternatives share a place.
    std::optional<std::size_t> place;
    /// For one that can be absent: C++ for whether `$self` holds it now.
    std::string isPresent;
  };

  Composite(binding::Class& owner, std::vector<Part> parts, Context& context);

  [[nodiscard]] const std::vector<Part>& parts() const { return parts_; }
  /// The C++ type of the whole.
  [[nodiscard]] const std::string& cpp() const { return owner_.record->type.cpp; }

  /// In expressions, `$0`, `$1`... are the values given for `parts`.
  void addConstructor(const std::vector<Part>& parts, const std::string& arguments);
  void addSetter(const std::string& name, const std::vector<Part>& parts, std::vector<std::string> expressions);
  /// With `hasStaticForm`, also `static name(X)`.
  void addGetter(const std::string& name, const Part& part, const std::string& expression, bool hasStaticForm = false);
  /// A method with no parameters that reads the object.
  void addQuery(const std::string& name, const api::Type& result, const std::string& expression);
  /// A method with no parameters that empties it.
  void addReset(const std::vector<std::string>& expressions);
  /// `X()` and `put(X)`.
  void addDefaultConstructorAndAssignment();

 private:
  bool addParameters(Callable& callable, const std::vector<Part>& parts);
  std::string sourceOf(const Part& part);

  binding::Class& owner_;
  std::vector<Part> parts_;
  Context& context_;
};

/// The place for a part of a pair or tuple. Assigning to one only ends its views if that frees what they point at.
std::optional<std::size_t> placeIfOwning(const api::Type& type, std::size_t index, Context& context);

/// The instance of the same template whose arguments are this one's without `const` and `&`, if that is another.
const api::Record* plainTwin(const api::Record& record, Context& context);

/// The words of all the template arguments. `Const` and `Ref` only appear to tell a type from its plain twin.
std::vector<std::string> partWords(const api::Record& record, Context& context);

}  // namespace sunda::types
