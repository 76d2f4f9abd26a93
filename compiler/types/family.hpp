#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "types/context.hpp"
#include "types/conversion.hpp"

namespace sunda::types {

class ClassBuilder;

/// How one kind of C++ type appears in Java. Each family is one file of families/, which ends with
/// its Registration. A family overrides only what it needs, and has no state.
class Family {
 public:
  Family() = default;
  Family(const Family&) = delete;
  Family& operator=(const Family&) = delete;
  virtual ~Family() = default;

  /// Nothing, if the type is not this family's. Throws Unsupported if it is, but cannot cross.
  virtual std::optional<Argument> argument(const api::Type& type, const Use& use,
                                           const Context& context) const;
  virtual std::optional<Result> result(const api::Type& type, const Use& use,
                                       const Context& context) const;

  /// Whether this family maps the record, in place of the members that it declares.
  virtual bool claims(const api::Record& record, const Declarations& declarations) const;
  /// Whether a claimed record gets a Java class. If so, its objects cross like any others.
  [[nodiscard]] virtual bool hasClass(const api::Record& record) const;
  /// Whether that class also has the members that the record declares, where their names are free.
  [[nodiscard]] virtual bool keepsDeclaredMembers(const api::Record& record) const;
  /// Whether the records that it claims are strings.
  [[nodiscard]] virtual bool isText() const;
  /// The types that a claimed record brings into the binding. By default, its template arguments.
  virtual std::vector<api::Type> elements(const api::Record& record,
                                          const Declarations& declarations) const;
  /// A claimed record's part in composed names, and its class's name unless an alias gives one.
  virtual std::string name(const api::Record& record, const Declarations& declarations) const;
  /// Fills the class of a claimed record.
  virtual void addMembers(ClassBuilder& builder) const;
  /// Fills the class for a request, and returns true, if the request is this family's.
  virtual bool fulfil(const java::ClassRequest& request, ClassBuilder& builder) const;

 protected:
  /// The record that a type is, or points or refers to, if this family claims it. Otherwise null.
  [[nodiscard]] const api::Record* claimedBehind(const api::Type& type,
                                                 const Declarations& declarations) const;
};

/// Families are asked in this order, and by name within each group.
enum class Precedence : std::uint8_t {
  Substitute,  ///< A rule puts another type in its place.
  Reshaped,    ///< A rule gives it another shape than its own family would.
  Particular,
  General,  ///< A `std::string*` is a string before it is a pointer to an object.
};

void registerFamily(std::string_view name, Precedence precedence, const Family& family);

/// A variable of this type makes a family known. `name` is that of its file, and of its test.
template <class Kind>
class Registration {
 public:
  explicit Registration(std::string_view name, Precedence precedence = Precedence::Particular) {
    registerFamily(name, precedence, family_);
  }

 private:
  Kind family_;
};

std::vector<std::string_view> familyNames();

/// The family that claims a record, or null for an ordinary class.
const Family* familyOf(const api::Record& record, const Declarations& declarations);
/// False for what Java only has as another type, such as a string.
bool hasJavaClass(const api::Record& record, const Declarations& declarations);

/// These ask each family in turn.
Converted<Argument> argumentFor(const api::Type& type, const Use& use, const Context& context);
Converted<Result> resultFor(const api::Type& type, const Use& use, const Context& context);
void fulfil(const java::ClassRequest& request, ClassBuilder& builder);

}  // namespace sunda::types
