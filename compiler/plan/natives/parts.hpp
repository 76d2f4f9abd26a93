#pragma once

#include <optional>

#include "plan/members/subclass.hpp"
#include "plan/natives/classes.hpp"

/// What the files behind `planNatives` share.
namespace sunda::plan {

/// A class with `native` methods, while their bodies are planned.
struct NativeOwner {
  const natives::Class& described;
  binding::Class& type;
  /// A generated class beside it, with a static method for each, and its upcalls.
  binding::Class& bodies;
  const NativeClasses& classes;
  /// For the planners of generated members. What they report and request there is thrown away.
  Assembly& scratch;
  std::optional<Subclass> subclass = {};
};

// methods.cpp
/// The method as if it were generated in its own class. Throws Unsupported.
binding::Method planNativeMethod(const natives::Method& method, binding::SubjectId subject,
                                 const NativeOwner& owner);

// signatures.cpp
/// These give the callable the method's Java types. They throw Unsupported.
void fitParameters(types::Callable& callable, const natives::Method& method,
                   const NativeClasses& classes);
void fitResult(types::Callable& callable, const natives::Method& method, const NativeOwner& owner);

// upcalls.cpp
/// Lets C++ call a Java implementation of a FunctionPointer class. Returns why it cannot, if so.
std::optional<std::string> planNativeCallback(NativeOwner& owner);
/// Makes the trampoline for a class's `@Virtual` methods, inherited ones too. Throws Unsupported.
void planNativeSubclass(NativeOwner& owner);

// bodies.cpp
java::Type bodiesClassOf(const natives::Class& owner);
/// Adds the method to the class of bodies.
void addBody(binding::Method planned, const natives::Method& method, const NativeOwner& owner);
/// Adds what every such class has, and gives its upcalls the same changes.
void finishBodies(const NativeOwner& owner);
/// With each node replaced for which `change` gives another.
java::Expr replaced(const java::Expr& expression,
                    const std::function<std::optional<java::Expr>(const java::Expr&)>& change);

}  // namespace sunda::plan
