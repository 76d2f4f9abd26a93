#include "plan/natives/classes.hpp"

#include <unordered_set>

#include "binding/runtime_classes.hpp"
#include "binding/words.hpp"
#include "types/conversion.hpp"

namespace sunda::plan {
namespace {

using JavaKind = natives::JavaType::Kind;

bool isStdFunction(const api::Type& type) {
  return type.is(api::Type::Kind::Record) && type.record->templateName == "std::function";
}

}  // namespace

java::Primitive primitiveOf(const natives::JavaType& type) {
  using enum java::Primitive;
  for (const java::Primitive each : {Boolean, Byte, Short, Char, Int, Long, Float, Double}) {
    if (java::keywordOf(each) == type.primitive) return each;
  }
  return Void;
}

java::Type javaTypeOf(const natives::JavaType& type) {
  if (type.kind == JavaKind::Void || type.kind == JavaKind::Primitive) return primitiveOf(type);
  if (type.names.empty()) return java::Type(primitiveOf(type)).array();
  const bool isRuntimes = type.names.size() == 1 && !type.package.empty() &&
                          binding::packageOfRuntimeClass(type.names.front()) == type.package;
  if (isRuntimes) return java::RuntimeClass{type.names.front()};
  return java::ClassName{type.package, type.names};
}

std::string binaryNameOf(const java::Type& type) {
  const java::Type erased = type.erased();
  if (const auto* array = erased.as<java::Array>()) return binaryNameOf(array->element) + "[]";
  if (const auto* name = erased.as<java::ClassName>()) return name->binaryName();
  const auto* runtime = erased.as<java::RuntimeClass>();
  if (runtime == nullptr) return java::simpleName(erased);
  std::string name(binding::packageOfRuntimeClass(runtime->name));
  name.append(".").append(runtime->name);
  return runtime->member.empty() ? name : name.append("$").append(runtime->member);
}

cpp::Code codeOf(const natives::Text& text, const cpp::Code& subject) {
  cpp::Code code;
  for (const natives::Piece& piece : text) {
    if (!piece.text.empty()) code += piece.text;
    if (piece.hole == natives::Piece::kSubject) code += subject;
    if (piece.hole == natives::Piece::kRawCall) code += cpp::kExtra;
    if (piece.hole >= 0) code += cpp::code("({})", cpp::argument(piece.hole));
  }
  return code;
}

NativeClasses::NativeClasses(const natives::Natives& natives, const types::Context& context)
    : context(context) {
  for (const natives::Class& each : natives.classes)
    classes_.emplace(binaryNameOf(javaTypeOf(each.java)), &each);
  chooseStdFunctions(natives);
}

/// A callback that C++ only ever takes as one `std::function` is that. It can then have any types,
/// and lives just as long as C++ has it.
void NativeClasses::chooseStdFunctions(const natives::Natives& natives) {
  std::unordered_set<java::Type> mixed;
  const auto note = [&](const natives::Value& value) {
    if (value.java.kind != JavaKind::Function || !value.types.declared) return;
    const java::Type type = javaTypeOf(value.java);
    const api::Type& declared = value.types.declared->value();
    if (!isStdFunction(declared) ||
        stdFunctions_.try_emplace(type, &declared.record->type).first->second->record !=
            declared.record) {
      mixed.insert(type);
    }
  };
  for (const natives::Class& owner : natives.classes) {
    for (const natives::Method& method : owner.methods) {
      note(method.result);
      std::ranges::for_each(method.parameters, note);
    }
  }
  for (const java::Type& type : mixed) stdFunctions_.erase(type);
}

const natives::Class* NativeClasses::find(const std::string& binaryName) const {
  const auto found = classes_.find(binaryName);
  return found == classes_.end() ? nullptr : found->second;
}

const api::Record* NativeClasses::recordOf(const natives::JavaType& type) const {
  const java::Type mapped = javaTypeOf(type);
  const natives::Class* found = find(mapped);
  const bool hasIt = found != nullptr && context.hasClass(found->record) &&
                     context.classOf(*found->record) == mapped;
  return hasIt ? found->record : nullptr;
}

const api::Type& NativeClasses::functionOf(const natives::JavaType& type) const {
  const java::Type mapped = javaTypeOf(type);
  const natives::Class* found = find(mapped);
  // One that JavaCPP has built holds the address of a struct of JavaCPP's own.
  if (found == nullptr || !found->type || found->origin == natives::Class::Origin::Foreign) {
    throw types::Unsupported(java::describe(mapped) +
                             ", a FunctionPointer that this build does not have. Name its class "
                             "with --javacpp too.");
  }
  const auto chosen = stdFunctions_.find(mapped);
  const bool isChosen =
      chosen != stdFunctions_.end() && found->origin == natives::Class::Origin::Declared;
  return isChosen ? *chosen->second : *found->type;
}

}  // namespace sunda::plan
