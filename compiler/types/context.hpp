#pragma once

#include <optional>
#include <string>
#include <unordered_map>

#include "binding/outline.hpp"
#include "types/declarations.hpp"

namespace sunda::types {

/// All that a conversion may look at: the declarations, and the results of the earlier phases.
/// Nothing here can be changed, which is what makes conversions pure.
class Context : public Declarations {
 public:
  Context(const Declarations& declarations, const binding::Selection& selection,
          const binding::Names& names, const binding::Hierarchy& hierarchy);

  [[nodiscard]] bool hasClass(const api::Record* record) const {
    return names.classes.contains(record);
  }
  /// Whether it has a class, and that is this binding's.
  [[nodiscard]] bool hasOwnClass(const api::Record* record) const {
    return hasClass(record) && !isInherited(*record);
  }
  /// Throws Unsupported if the record has no Java class.
  [[nodiscard]] const java::Type& classOf(const api::Record& record) const;
  /// Nothing if the enum crosses as an integer.
  [[nodiscard]] std::optional<java::Type> enumOf(const api::Enum& enumeration) const;
  /// The standard vector of these elements, if it has a class. Otherwise null.
  [[nodiscard]] const api::Record* vectorOf(const api::Type& element) const;
  /// The same for a vector of the library's own.
  [[nodiscard]] const api::Record* libraryVectorOf(const api::Type& element) const;

  const binding::Selection& selection;
  const binding::Names& names;
  const binding::Hierarchy& hierarchy;

 private:
  using ByElement = std::unordered_map<std::string, const api::Record*>;

  ByElement vectors_;
  ByElement libraryVectors_;
};

}  // namespace sunda::types
