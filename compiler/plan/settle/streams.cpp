// `void trace(std::ostream* out)` is `trace(Pointer)`, and `trace(null)` turns the trace off.
// Beside `trace(OutputStream)` that call would be ambiguous. So the overload is
// `trace(AutoCloseable)`: streams fit it, and Pointer, being one too, is the more specific for
// `null`.

#include "plan/settle/streams.hpp"

#include <algorithm>

#include "plan/settle/overloads.hpp"

namespace sunda::plan {
namespace {

using binding::Class;
using binding::Method;

bool isJavaStream(const binding::Parameter& parameter) {
  return parameter.type == java::RuntimeClass{"InputStream"} ||
         parameter.type == java::RuntimeClass{"OutputStream"} ||
         parameter.type == java::RuntimeClass{"AutoCloseable"};
}

bool disturbsAny(const Method& method, const Class& type, const binding::Classes& classes) {
  Overloads usual(classes);
  for (const Class* each = &type; each != nullptr; each = classes.baseOf(*each)) {
    for (const Method& other : each->methods) {
      if (other.name == method.name && !other.isExtra) usual.add(other);
    }
    if (method.isConstructor()) break;
  }
  return usual.disturbedBy(method) != nullptr;
}

void widen(Method& method, const Class& type, binding::Binding& binding) {
  Method wider = method;
  for (binding::Parameter& parameter : wider.parameters) {
    if (isJavaStream(parameter)) parameter.type = java::RuntimeClass{"AutoCloseable"};
  }
  if (std::ranges::count(type.methods, wider.signature(), &Method::signature) > 0) return;
  if (method.subject) {
    std::ranges::replace(binding[*method.subject].java, binding::elementOf(method, type.type),
                         binding::elementOf(wider, type.type));
  }
  method = std::move(wider);
}

}  // namespace

bool takesJavaStream(const Method& method) {
  return std::ranges::any_of(method.parameters, isJavaStream);
}

void widenStreamOverloads(binding::Binding& binding) {
  for (Class& type : binding.classes) {
    for (Method& method : type.methods) {
      if (takesJavaStream(method) && disturbsAny(method, type, binding.classes))
        widen(method, type, binding);
    }
  }
}

}  // namespace sunda::plan
