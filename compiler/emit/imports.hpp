#pragma once

#include <map>
#include <set>
#include <string>
#include <string_view>

#include "binding/binding.hpp"

namespace sunda::emit {

/// Decides how one Java file names each class. A C++ class may be called `String`, `Pointer` or anything else,
/// so a simple name is used only where it can mean nothing else.
class Imports {
 public:
  /// `type` is the file's class. `packageClasses` are the top-level classes of the binding's package.
  Imports(const binding::Class& type, const binding::Binding& binding, const std::set<std::string>& packageClasses);

  /// The name to print for a marker's content.
  std::string nameOf(std::string_view marker);
  [[nodiscard]] const std::set<std::string>& imported() const { return imported_; }

 private:
  void addMembers(const binding::Class& type);
  std::string use(const std::string& package, const std::string& name);

  const binding::Binding& binding_;
  const std::set<std::string>& packageClasses_;
  std::string package_;
  /// What each simple name means here. Empty if that depends on where in the file it stands.
  std::map<std::string, std::string> meanings_;
  std::set<std::string> variables_;
  std::set<std::string> imported_;
};

}  // namespace sunda::emit
