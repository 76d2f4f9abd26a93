#pragma once

#include <optional>
#include <string>
#include <vector>

#include "types/context.hpp"
#include "types/conversion.hpp"

namespace sunda::types {

/// How one kind of C++ type appears in Java. Each family is one file, and is listed in family.cpp.
class Family {
 public:
  Family() = default;
  Family(const Family&) = delete;
  Family& operator=(const Family&) = delete;
  virtual ~Family() = default;

  /// Nothing, if the type is not this family's. Throws Unsupported if it is, but cannot cross.
  virtual std::optional<Argument> argument(const api::Type& type, const Use& use, Context& context) const;
  virtual std::optional<Result> result(const api::Type& type, const Use& use, Context& context) const;

  /// Whether this family maps the record, in place of the members that it declares.
  virtual bool claims(const api::Record& record, Context& context) const;
  /// Whether a claimed record gets a Java class. If so, its objects cross like any others.
  [[nodiscard]] virtual bool hasClass(const api::Record& record) const;
  /// Whether that class also has the members that the record declares, where their names are free.
  virtual bool keepsDeclaredMembers(const api::Record& record, Context& context) const;
  /// The types that a claimed record brings into the binding. By default, its template arguments.
  virtual std::vector<api::Type> elements(const api::Record& record, Context& context) const;
  /// A claimed record's part in composed names, which is also its class's name unless an alias gives one.
  virtual std::string word(const api::Record& record, Context& context) const;
  virtual void addMembers(binding::Class& owner, Context& context) const;
};

/// The family that claims a record, or null for an ordinary class.
const Family* familyOf(const api::Record& record, Context& context);
/// False for what Java only has in another form, such as a string.
bool hasJavaClass(const api::Record& record, Context& context);

/// These ask each family in turn, and throw Unsupported if none has the type.
Argument argumentFor(const api::Type& type, const Use& use, Context& context);
Result resultFor(const api::Type& type, const Use& use, Context& context);

/// The record that a type is, or points or refers to.
const api::Record* recordBehind(const api::Type& type);

}  // namespace sunda::types
