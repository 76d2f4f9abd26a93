#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "binding/binding.hpp"

namespace sunda::emit {

/// What every file needs to know of the others.
class Package {
 public:
  explicit Package(const binding::Binding& binding);

  [[nodiscard]] const std::vector<const binding::Class*>& nestedIn(
      const binding::Class& type) const;
  /// Whether the binding's package has a top-level class of this name.
  [[nodiscard]] bool has(const std::string& name) const { return topLevel_.contains(name); }

  const binding::Binding& binding;

 private:
  std::set<std::string> topLevel_;
  std::map<java::ClassName, std::vector<const binding::Class*>> nested_;
};

/// Decides how one Java file names each class. A C++ class may be called `String`, `Pointer` or
/// anything else, so a simple name is used only where it can mean nothing else.
class Imports {
 public:
  /// `type` is the file's class.
  Imports(const binding::Class& type, const Package& package);

  std::string nameOf(const java::RuntimeClass& type);
  std::string nameOf(const java::ClassName& type);
  [[nodiscard]] const std::set<std::string>& imported() const { return imported_; }
  /// The top-level classes around the binding's classes that were named.
  [[nodiscard]] const std::set<java::ClassName>& named() const { return named_; }

 private:
  void addMembers(const binding::Class& type);
  std::string use(const std::string& scope, const std::string& name);

  const Package& package_;
  std::string ownPackage_;
  /// What each simple name means here. Empty if that depends on where in the file it stands.
  std::map<std::string, std::string> meanings_;
  std::set<std::string> variables_;
  std::set<std::string> imported_;
  std::set<java::ClassName> named_;
};

}  // namespace sunda::emit
