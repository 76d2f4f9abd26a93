// A use of a type keeps its C++ spelling, so that the thunk still makes the call that the header declares. With
// `pointer-types = ["Sack", "Crate"]` for `Load`, which has a constructor from each:
//
//     void ship(const Load& load)      becomes      ship(Sack) and ship(Crate), which C++ converts

#include "profile/signatures.hpp"

#include <llvm/ADT/STLExtras.h>

#include <numeric>

#include "config/pattern.hpp"

namespace sunda::profile {
namespace {

using api::Function;
using api::Record;
using api::Type;
using Kind = Type::Kind;

constexpr const char* kElements = "a container with no name";
constexpr const char* kRow = "an element that is a container with no name";
constexpr const char* kSecondForm = "a callback's pointer in its second form";

bool isCallback(const Type& type) { return type.is(Kind::Pointer) && type.target().is(Kind::Function); }

bool isUntyped(const Type& type) { return type.is(Kind::Pointer) && type.target().is(Kind::Void); }

/// Whether a class that is made from `source` may write to it.
bool writesTo(const Record& converted, const Record* source) {
  return llvm::any_of(converted.functions, [&](const Function& each) {
    if (each.kind != Function::Kind::Constructor || each.parameters.size() != 1) return false;
    const Type& type = each.parameters.front().type;
    return type.is(Kind::Reference) && type.target().record == source && !type.target().isConst;
  });
}

class Rewriter {
 public:
  Rewriter(Resolution& resolution, const Mappings& mappings) : resolution_(resolution), mappings_(mappings) {}

  void run() {
    api::Api& api = resolution_.api;
    resolution_.rules.push_back({.match = {kElements}, .family = config::Family::Elements});
    resolution_.rules.push_back({.match = {kSecondForm},
                                 .pointerTypes = {"String", "ByteBuffer", "ShortBuffer", "IntBuffer", "LongBuffer",
                                                  "FloatBuffer", "DoubleBuffer"}});
    rewrite(api.functions);
    for (api::Variable& variable : api.variables) rewriteUse(variable.type);
    for (api::Typedef& alias : api.typedefs) {
      mark(alias.type);
      if (isUntyped(alias.type)) alias.type = Type(alias.type.target());
    }
    for (Record& record : api.records) {
      for (Type& argument : record.templateArguments) {
        mark(argument);
        if (isUnnamedContainer(argument)) argument.mappedAlias = kRow;
      }
      for (api::Variable& variable : record.staticFields) rewriteUse(variable.type);
      for (api::Field& field : record.fields) field.hasOffset &= !rewriteUse(field.type);
      rewrite(record.functions);
      for (api::Overridable& overridable : record.virtuals)
        overridable.method = overloadsOf(overridable.method).front();
    }
  }

 private:
  [[nodiscard]] const Mapping* mappingOf(const Type& type) const {
    if (const auto found = mappings_.ofAliases.find(type.mappedAlias); found != mappings_.ofAliases.end()) {
      return &found->second;
    }
    const auto found = type.is(Kind::Record) ? mappings_.ofRecords.find(type.record) : mappings_.ofRecords.end();
    return found == mappings_.ofRecords.end() ? nullptr : &found->second;
  }

  /// That of the type itself, or else of what it refers to.
  [[nodiscard]] const Mapping* mappingBehind(const Type& type) const {
    const Mapping* own = mappingOf(type);
    return own != nullptr || !type.isReference() ? own : mappingOf(type.target());
  }

  [[nodiscard]] bool isUnnamedContainer(const Type& type) const {
    return type.is(Kind::Record) && type.mappedAlias.empty() && !mappings_.namedRecords.contains(type.record) &&
           (type.record->templateName == "std::vector" || type.record->templateName == "std::optional");
  }

  /// Turns the name that the reader found for each part into that of its resolved rule.
  void mark(Type& type) const {
    const Mapping* mapping = mappingOf(type);
    for (Type& part : type.parts) mark(part);
    // `typedef void* X` has a class, as `typedef void X` has.
    if (isUntyped(type) && type.target().alias.empty()) type.parts.front().alias = type.alias;
    if (mapping == nullptr && isCallback(type)) return;  // It has the name of its parameter.
    type.mappedAlias.clear();
    if (mapping == nullptr) return;
    if (mapping->base != nullptr) type.record = mapping->base;
    if (!mapping->mark.empty()) (type.isIndirect() ? type.parts.front() : type).mappedAlias = mapping->mark;
  }

  /// Returns whether the type is now a number that is not what memory holds.
  bool rewriteUse(Type& type) const {
    const Mapping* mapping = mappingBehind(type);
    const bool isValue = !type.isReference() || type.target().isConst;
    if (mapping != nullptr && mapping->value && isValue) {
      Type number = *mapping->value;
      const Type& declared = type.value();
      const bool isLikeIt =
          declared.is(Kind::Primitive) && declared.size == number.size && !number.is(api::Primitive::Bool);
      number.written = type.written;
      number.isConst = declared.isConst;
      if (declared.is(Kind::Primitive) || declared.is(Kind::Enum)) number.cpp = declared.cpp;
      if (!isLikeIt) type = std::move(number);
      mark(type);
      return !isLikeIt;
    }
    mark(type);
    Type& target = type.isIndirect() ? type.parts.front() : type;
    if (isUnnamedContainer(target)) target.mappedAlias = kElements;
    return false;
  }

  static void takeSource(api::Parameter& parameter, const Record& source) {
    Type& type = parameter.type;
    Type target = source.type;
    target.isConst = !writesTo(*type.value().record, &source);
    type = {
        .kind = Kind::Reference, .parts = {target}, .size = sizeof(void*), .cpp = type.cpp, .written = type.written};
    // What the body was seen to do, it did to the temporary.
    parameter = {.name = parameter.name,
                 .type = type,
                 .hasDefault = parameter.hasDefault,
                 .defaultCpp = parameter.defaultCpp,
                 .defaultWritten = parameter.defaultWritten,
                 .demands = {.position = parameter.demands.position}};
  }

  /// Gives the pointers to numbers in a callback's type their second form. Returns whether there were any.
  static bool takeSecondForms(Type& callback) {
    bool hasAny = false;
    for (Type& part : llvm::drop_begin(callback.parts.front().parts)) {
      if (isCallback(part) && part.alias.empty()) hasAny |= takeSecondForms(part);
      if (!part.is(Kind::Pointer) || !part.target().is(Kind::Primitive) || !part.target().mappedAlias.empty()) continue;
      part.parts.front().mappedAlias = kSecondForm;
      hasAny = true;
    }
    return hasAny;
  }

  /// As with any other forms, the sources of all the parameters change together.
  [[nodiscard]] std::vector<Function> overloadsOf(Function function) const {
    std::map<std::size_t, const std::vector<const Record*>*> choices;
    std::size_t period = 1;
    for (const auto& [i, parameter] : llvm::enumerate(function.parameters)) {
      const Mapping* mapping = mappingBehind(parameter.type);
      if (mapping != nullptr && !mapping->sources.empty()) {
        period = std::lcm(period, choices.emplace(i, &mapping->sources).first->second->size());
      }
      rewriteUse(parameter.type);
    }
    if (rewriteUse(function.result)) function.returnedFieldOffset.reset();

    std::vector<Function> overloads;
    std::set<std::vector<const Record*>> seen;
    for (std::size_t turn = 0; turn < period; ++turn) {
      std::vector<const Record*> mix;
      for (const auto& [i, sources] : choices) mix.push_back((*sources)[turn % sources->size()]);
      if (!seen.insert(mix).second) continue;
      Function& overload = overloads.emplace_back(function);
      for (const auto& [choice, source] : llvm::zip(choices, mix))
        takeSource(overload.parameters[choice.first], *source);
    }
    bool hasSecond = false;
    for (api::Parameter& parameter : function.parameters) {
      const Type& type = parameter.type;
      if (isCallback(type) && type.alias.empty() && type.target().alias.empty())
        hasSecond |= takeSecondForms(parameter.type);
    }
    if (hasSecond && choices.empty() && !function.isVirtual) overloads.push_back(std::move(function));
    return overloads;
  }

  void rewrite(std::vector<Function>& functions) const {
    for (Function& function : std::exchange(functions, {})) {
      std::ranges::move(overloadsOf(std::move(function)), std::back_inserter(functions));
    }
  }

  Resolution& resolution_;
  const Mappings& mappings_;
};

}  // namespace

void rewriteSignatures(Resolution& resolution, const Mappings& mappings) { Rewriter(resolution, mappings).run(); }

}  // namespace sunda::profile
