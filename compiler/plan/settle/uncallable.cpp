// `void open(const Key&)` has a Java method. But if Key has no constructor that Java can call, and
// nothing hands one out, no program can call that method. The report then says so.

#include "plan/settle/uncallable.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <unordered_set>

namespace sunda::plan {
namespace {

using binding::Class;
using binding::Method;

/// The classes of which a program may get an object. In doubt, it may.
class Sources {
 public:
  explicit Sources(const binding::Classes& classes) : classes_(classes) {
    for (const Class& type : classes) {
      if (type.isExternal || !type.handWrittenMembers.empty()) add(type.type);
      for (const Method& method : type.methods) addFrom(method, type);
      for (const binding::Constant& constant : type.constants) add(constant.type);
      for (const binding::Upcall& upcall : type.upcalls) {
        for (const java::Type& parameter : upcall.method.parameters) add(parameter);
      }
    }
  }

  /// The class of a parameter for which there can be no argument, or null.
  [[nodiscard]] const Class* lackedBy(const Method& method) const {
    for (const binding::Parameter& parameter : method.parameters) {
      const Class* type = parameter.isNullable ? nullptr : classes_.find(parameter.type);
      if (type != nullptr && type->record != nullptr && !hasSource(*type)) return type;
    }
    return nullptr;
  }

 private:
  void addFrom(const Method& method, const Class& owner) {
    const java::Type& made = method.isConstructor() ? owner.type : method.result;
    const bool needsOne =
        (method.kind == Method::Kind::Instance && made == owner.type) ||
        std::ranges::count(method.parameters, made, &binding::Parameter::type) > 0;
    const bool isCast = !method.subject && method.signature() == cast_;
    if (!needsOne && !isCast) add(made);
  }

  void add(const java::Type& type) {
    if (const auto* array = type.as<java::Array>()) add(array->element);
    if (const auto* generic = type.as<java::Generic>()) {
      for (const java::Type& argument : generic->arguments) add(argument);
    }
    for (const Class* each = classes_.find(type); each != nullptr; each = classes_.baseOf(*each))
      sources_.insert(each);
  }

  /// An object of a base class may be one of this class, to be cast.
  [[nodiscard]] bool hasSource(const Class& type) const {
    const Class* base = classes_.baseOf(type);
    return sources_.contains(&type) || (base != nullptr && hasSource(*base));
  }

  const binding::Classes& classes_;
  const binding::Signature cast_ = binding::castConstructor().signature();
  std::unordered_set<const Class*> sources_;
};

}  // namespace

void reportUncallable(binding::Binding& binding) {
  const Sources sources(binding.classes);
  // For each function, a class that it lacks. Null once any of its methods can be called.
  std::map<binding::SubjectId, const Class*> lacks;
  for (const Class& type : binding.classes) {
    for (const Method& method : type.methods) {
      if (!method.subject) continue;
      const Class* lacked = sources.lackedBy(method);
      const auto known = lacks.emplace(*method.subject, lacked).first;
      if (lacked == nullptr) known->second = nullptr;
    }
  }
  for (const auto& [id, lacked] : lacks) {
    binding::Subject& subject = binding[id];
    if (lacked == nullptr || subject.java.empty()) continue;
    subject.entry.reason = fmt::format(
        "Java has it as {}, but no way to get the {} that it takes: that class has no constructor "
        "that Java can call, and nothing returns one. Bind a function that makes one.",
        describe(subject.java.front()), lacked->record->qualifiedName);
    subject.java.clear();
  }
}

}  // namespace sunda::plan
