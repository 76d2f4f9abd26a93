// A class may be built from layers of templates, each with one more kind of access:
//
//     template <class D> struct Readable { double at(int) const; };
//     template <class D> struct Writable : Readable<D> { using Readable<D>::at; double& at(int); };
//
// In C++ `m.at(0) = 1` finds the second. Java cannot have both results under one name, and the base
// would keep it. So the read-only one becomes `_at`, and `at` gives the pointer that can do both.

#include "plan/members/accessors.hpp"

#include <algorithm>
#include <unordered_map>

namespace sunda::plan {
namespace {

using binding::Class;
using binding::Method;

bool onlyReads(const Method& method) {
  return method.subject && method.kind == Method::Kind::Instance && !method.virtualId &&
         method.result.is<java::Primitive>() && !method.result.isVoid();
}

/// The signatures for which the class has both a read-only overload and its writable twin.
std::vector<binding::Signature> twinsIn(const Class& type, binding::Binding& binding) {
  std::unordered_map<binding::Signature, const Method*> readers;
  for (const Method& method : type.methods) {
    if (onlyReads(method)) readers.emplace(method.signature(), &method);
  }
  std::vector<binding::Signature> twins;
  for (const Method& method : type.methods) {
    if (!method.subject || !method.result.isReference()) continue;
    const auto reader = readers.find(method.signature());
    if (reader == readers.end()) continue;
    const std::string& operation = binding[*method.subject].operation;
    if (!operation.empty() && operation == binding[*reader->second->subject].operation)
      twins.push_back(reader->first);
  }
  return twins;
}

}  // namespace

void preferWritableAccessors(binding::Binding& binding) {
  std::unordered_map<java::Type, std::vector<Class*>> subclasses;
  for (Class& type : binding.classes) {
    if (type.base) subclasses[*type.base].push_back(&type);
  }
  // A base with other subclasses must keep its names for them.
  const auto layerBelow = [&](const Class& type) -> Class* {
    Class* base =
        binding.classes.baseOf(type) != nullptr ? &binding.classes.at(*type.base) : nullptr;
    const bool isLayer = base != nullptr && base->record != nullptr &&
                         !base->record->templateName.empty() && subclasses[base->type].size() == 1;
    return isLayer ? base : nullptr;
  };
  for (Class& type : binding.classes) {
    if (layerBelow(type) == nullptr) continue;
    for (const binding::Signature& signature : twinsIn(type, binding)) {
      const auto isReader = [&](const Method& method) {
        return onlyReads(method) && method.name == signature.name &&
               method.signature() == signature;
      };
      std::vector<Class*> layers;
      for (Class* each = layerBelow(type); each != nullptr; each = layerBelow(*each))
        layers.push_back(each);
      const auto hasReader = [&](const Class* each) {
        return std::ranges::any_of(each->methods, isReader);
      };
      const auto hasOther = [&](const Class* each) {
        return std::ranges::any_of(each->methods, [&](const Method& method) {
          return !onlyReads(method) && method.signature() == signature;
        });
      };
      if (std::ranges::none_of(layers, hasReader) || std::ranges::any_of(layers, hasOther))
        continue;

      std::vector<Class*> above{&type};
      for (std::size_t i = 0; i < above.size(); ++i)
        std::ranges::copy(subclasses[above[i]->type], std::back_inserter(above));
      layers.insert(layers.end(), above.begin(), above.end());
      for (Class* each : layers) {
        for (Method& method : each->methods) {
          if (isReader(method)) method.name.insert(0, "_");
        }
      }
    }
  }
}

}  // namespace sunda::plan
