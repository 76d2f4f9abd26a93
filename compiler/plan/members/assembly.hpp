#pragma once

#include <functional>
#include <string>
#include <unordered_map>

#include "binding/binding.hpp"
#include "config/config.hpp"
#include "plan/contracts/deleters.hpp"
#include "types/class_builder.hpp"

namespace sunda::plan {

/// The binding while the members phase collects it. What is planned is pure, and this is the one
/// place where it takes effect: it files the reasons, and makes the classes that conversions
/// request.
class Assembly {
 public:
  Assembly(const types::Context& context, const config::Config& config)
      : context(context),
        config(config),
        deleters(context, config.rules),
        binding{.package = config.package},
        taken_(context.names.taken) {
    for (const auto& [key, name] : context.names.precedents.requestedNames) {
      if (taken_.insert(name).second) reserved_.emplace(key, name);
    }
  }

  [[nodiscard]] rules::Rules& rules() const { return context.rules(); }
  binding::Class& classOf(const api::Record& record) {
    return binding.classes.at(context.classOf(record));
  }
  binding::Class& scopeOf(const api::Declaration& declaration) {
    binding::Class& scope = binding.classes.at(context.names.scopeOf(declaration));
    return scope.isInherited ? global() : scope;
  }
  binding::Class& global() { return binding.classes.at(context.names.global); }

  /// Starts a declaration's entry in the report.
  binding::SubjectId subject(const api::Declaration& declaration, const std::string& kind);
  /// Whether a rule skips the subject, which then says so.
  bool isSkipped(const config::Rule& rule, binding::SubjectId subject);

  /// The methods for a callable, which are in no class yet. If some are missing, its subject says
  /// why.
  types::BoundCallable bind(const binding::Class& owner, const types::Callable& callable);
  /// Also puts them in the class.
  void add(binding::Class& owner, const types::Callable& callable);
  /// Lets `fill` add members to a class, and then meets their needs.
  void build(binding::Class& owner, const std::function<void(types::ClassBuilder&)>& fill);
  /// `resultFor`, and the classes that it requests.
  types::Converted<types::Result> result(const api::Type& type, const types::Use& use = {});

  /// The type, with a class in place of each request. The first request for a class makes it.
  java::Type resolve(const java::Type& type);
  void resolve(binding::Upcall& upcall);

  const types::Context& context;
  const config::Config& config;
  const Deleters deleters;
  binding::Binding binding;
  std::set<binding::SubjectId> proposals;  ///< The template instances that nothing asked for.

 private:
  java::Type classFor(const java::ClassRequest& request);
  java::Type awardName(const java::ClassRequest& request, const std::string& wanted);
  void resolve(binding::Method& method);
  void resolve(binding::Class& type);

  std::set<std::string> taken_;
  std::map<std::string, std::string> reserved_;  ///< The precedents whose names were free.
};

binding::Doc docOf(const api::Declaration& declaration, std::string cpp);
/// `@Namespace("a::b")`, or nothing for a member or at global scope.
java::Annotations namespaceOf(const api::Declaration& declaration);

}  // namespace sunda::plan
