#pragma once

#include <map>
#include <set>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "config/config.hpp"
#include "plan/rules.hpp"
#include "types/context.hpp"

namespace sunda::plan {

/// A base that has a Java class, reached directly or through bases that have none.
struct Ancestor {
  const api::Record* record = nullptr;
  std::uint64_t offset = 0;
  bool isVirtual = false;
};

/// The state that the passes share, and the answers that type families get from it.
class Planner final : public types::Context {
 public:
  Planner(const api::Api& api, const config::Config& config) : config(config), rules(config.rules, api), api_(api) {}

  binding::Binding& binding() override { return binding_; }
  const api::Api& api() const override { return api_; }
  types::Traits traits(const api::Record& record) override;
  binding::Class& classOf(const api::Record& record) override;
  std::string enumOf(const api::Enum& enumeration) override;
  bool takesInteger(const api::Enum& enumeration) override;
  std::optional<std::string> renamed(const api::Type& type) override;
  const binding::Class* vectorOf(const api::Type& element) override;
  std::string wordFor(const api::Type& type) override;
  binding::Class* madeFor(const std::string& key) override;
  binding::Class& makeFor(const std::string& key, const std::string& name) override;
  bool isShiftedInSubclass(const api::Record& record) override { return shifted.contains(&record); }
  bool mayBeDerived(const api::Record& record) override { return record.isPolymorphic && !record.isFinal; }
  binding::SlotId number(std::int64_t value) override { return slot({value}); }
  binding::ThunkId thunk(const std::string& group, std::size_t words, const std::vector<std::string>& bodies,
                         const std::vector<api::Snippet>& snippets) override;
  binding::SlotId slot(const std::vector<binding::Cell>& cells) override;
  std::optional<binding::SlotId> bind(binding::Class& owner, const types::Callable& callable) override;

  /// Starts a declaration's entry in the report.
  binding::SubjectId subject(const api::Declaration& declaration, const std::string& kind);
  /// Gives a subject the reason that it is left out, unless it has one.
  void leaveOut(std::optional<binding::SubjectId> subject, const std::string& reason);
  /// Whether a rule skips the subject, which then says so.
  bool isSkipped(const config::Rule& rule, binding::SubjectId subject);
  /// In declaration order; the first is the Java superclass.
  std::vector<Ancestor> ancestorsOf(const api::Record& record);

  const config::Config& config;
  Rules rules;

  /// From the selection: what gets a Java type, in declaration order.
  std::vector<const api::Record*> records;
  std::vector<const api::Enum*> enums;

  /// From the naming.
  std::unordered_map<const api::Record*, binding::Class*> classes;
  std::unordered_map<const api::Enum*, std::string> enumNames;  ///< Of those that are Java enums.
  std::set<std::string> topLevelNames;

  std::unordered_set<const api::Record*> shifted;

 private:
  const api::Record* intrusivePointerTo(const api::Record& record);

  const api::Api& api_;
  binding::Binding binding_;
  std::unordered_map<const api::Record*, types::Traits> traits_;
  std::unordered_map<const api::Enum*, bool> takesInteger_;
  std::optional<std::unordered_map<std::string, const binding::Class*>> vectors_;
  std::unordered_map<std::string, binding::Class*> made_;
  std::unordered_map<std::string, binding::ThunkId> thunks_;
  std::map<std::string, binding::SlotId> slots_;
  std::optional<std::unordered_map<const api::Record*, const api::Record*>> intrusivePointers_;
};

/// Where a declaration's static members go: its enclosing class, or the global class.
binding::Class& scopeOf(const api::Declaration& declaration, Planner& planner);

binding::Doc docOf(const api::Declaration& declaration, std::string cpp);
/// `@Namespace("a::b") `, or nothing at global scope.
std::string namespaceAnnotation(const api::Declaration& declaration);
/// A short name that stands for this text on every run.
std::string digestOf(const std::string& text);

}  // namespace sunda::plan
