#pragma once

#include <string>
#include <vector>

#include "types/class_builder.hpp"

/// The elements of containers and ranges: their types, their conversions, and iterating over them.
namespace sunda::types {

/// Whether a rule gives this instance of a library's template a family with so many element types.
bool isDeclaredAs(const api::Record& record, config::Family family, std::size_t elements,
                  const Declarations& declarations);
std::vector<api::Type> leadingArguments(const api::Record& record, std::size_t count);
/// The name parts of so many template arguments, then `suffix` or a library's own template's name.
std::string containerName(const api::Record& record, std::size_t elements,
                          const std::string& suffix, const Declarations& declarations);
/// The two types of a `std::pair`, or nothing.
std::vector<api::Type> partsOfPair(const api::Type& type);

/// How an element crosses that is read in its place, with only its first mapping. An object is a
/// view of kSource, a raw pointer is independent, and the rest are copies.
Converted<Result> elementResult(const api::Type& element, ClassBuilder& builder);
/// How an element crosses that is given.
Converted<Argument> elementArgument(const api::Type& element, ClassBuilder& builder);

/// Makes the class `Iterable` over a Java type, if the members that `iterator` calls were planned.
void addIterable(ClassBuilder& builder, const java::Type& element, const java::Expr& iterator,
                 const std::vector<MaybeSlot>& called);

}  // namespace sunda::types
