#include "types/class_builder.hpp"

#include "binding/words.hpp"

namespace sunda::types {

MaybeSlot ClassBuilder::add(const Callable& callable) {
  BoundCallable bound = bindCallable(owner, callable, context);
  std::ranges::move(bound.methods, std::back_inserter(owner.methods));
  binding::append(needs.requests, bound.requests);
  return bound.slot;
}

void ClassBuilder::addJava(binding::Method method, const std::vector<MaybeSlot>& called) {
  for (const MaybeSlot& slot : called) {
    if (!slot) return;
    method.needs.push_back(*slot);
  }
  owner.methods.push_back(std::move(method));
}

Converted<Argument> ClassBuilder::argument(const api::Type& type, const Use& use) {
  Converted<Argument> converted = argumentFor(type, use, context);
  if (converted) noteRequests(*converted, needs.requests);
  return converted;
}

Converted<Result> ClassBuilder::result(const api::Type& type, const Use& use) {
  Converted<Result> converted = resultFor(type, use, context);
  if (converted) noteRequests(*converted, needs.requests);
  return converted;
}

}  // namespace sunda::types
