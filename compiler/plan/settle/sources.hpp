#pragma once

#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "binding/binding.hpp"
#include "plan/settle/overloads.hpp"

/// What a parameter of each class can be given in place of an object of that class.
namespace sunda::plan {

/// One Java type that converts to the class.
struct Source {
  java::Type type;
  /// The class's object, from a kValue that is not null. It uses `temporaries()`.
  java::Expr conversion;
  std::optional<binding::SubjectId> subject = {};  ///< The constructor or operator that does it.
};

struct Sources {
  std::vector<Source> classes;
  /// Stands for all of `classes`, and for the class itself. Nothing if there are none.
  std::optional<Source> interface;
  std::vector<Source> values;  ///< Strings, numbers, enums and arrays.
};

using SourcesByTarget = std::unordered_map<java::Type, Sources>;

/// The local variable that has a call's temporaries.
java::Expr temporaries();
inline constexpr java::RuntimeClass kTemporaries{"Temporaries"};

/// Finds them from the constructors, for each class that some method takes by value or by const
/// reference. It makes the interfaces, and has the classes implement them.
SourcesByTarget planSources(binding::Binding& binding, Implementers& implementers);

/// The same for `BytePointer` as text, or for each type of number: the classes with an operator for
/// it. `IntLike` extends `LongLike` and so on, so that javac chooses as it does for the numbers.
enum class Plain : bool { Text, Numbers };
SourcesByTarget findPlainSources(Plain kind, const binding::Classes& classes);
/// Makes their interfaces.
void addPlainInterfaces(SourcesByTarget& sources, binding::Binding& binding,
                        Implementers& implementers);

/// Whether the method is a conversion operator's that C++ would call implicitly.
bool isImplicitOperator(const binding::Method& method);

/// Whether the method is a C++ function's, and open to any caller.
bool canConvertArguments(const binding::Method& method);

}  // namespace sunda::plan
