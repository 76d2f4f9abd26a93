// An Info's settings become a rule's keys, one for one. What they then mean is up to compiler/profile.
//
//     new Info("port::Crate").pointerTypes("Cargo").virtualize()
//
//     match = "port::Crate"    pointer-types = ["Cargo"]    overridable = true

#include "driver/javacpp/preset_rules.hpp"

#include <fmt/format.h>
#include <llvm/ADT/StringExtras.h>

#include "config/new_name.hpp"
#include "config/rule_keys.hpp"
#include "profile/keys.hpp"

namespace sunda::driver {
namespace {

using llvm::StringRef;

struct Refusal {
  const char* setting;
  const char* reason;
};

constexpr auto kRefusals = std::to_array<Refusal>({
    {"flatten", "the members of a second base are reached through its asBase() method"},
    {"beanify", "a field has only x() and x(value)"},
    {"immutable", "a field has a setter unless it is const"},
    {"objectify", "free functions are static"},
});

/// `BytePointer` for `@Cast({"char*", "std::string*"}) BytePointer`.
std::string withoutAnnotations(StringRef type) {
  if (const std::size_t last = type.rfind(')'); last != StringRef::npos) type = type.drop_front(last + 1);
  while ((type = type.trim()).starts_with("@") && type.contains(' ')) type = type.split(' ').second;
  return type.split('<').first.str();
}

class Translator {
 public:
  Translator(const Preset& preset, const Description& description, config::Config& config, config::JavacppInput& input)
      : description_(description),
        config_(config),
        input_(input),
        place_(preset.name),
        isOwn_(&preset == &description.presets.back()) {}

  void add(const Info& info) {
    info_ = &info;
    config::Rule rule = ruleFor();
    for (const auto& [setting, reason] : kRefusals) {
      if (!isOwn_ || !flag(setting).value_or(false)) continue;
      input_.warnings.push_back(
          fmt::format("{}: {}() for '{}' has no effect: {}.", place_, setting, llvm::join(info.names, "', '"), reason));
    }
    const std::vector<std::string>& javaNames = values("javaNames");
    for (const auto& [i, name] : llvm::enumerate(info.names)) {
      if (name.empty()) {
        addForAll(rule);
      } else if (!skipsHeader(name, rule)) {
        rule.match.push_back(profile::patternFor(name));
      }
      if (javaNames.size() < 2 || javaNames.size() != info.names.size()) continue;
      rule.rename = javaNames[i];
      add(rule);
      rule.match.clear();
    }
    add(rule);
  }

 private:
  [[nodiscard]] const std::vector<std::string>& values(const char* setting) const {
    return valuesOf(info_->settings, setting);
  }

  [[nodiscard]] std::optional<std::string> text(const char* setting) const {
    return values(setting).empty() ? std::nullopt : std::optional(values(setting).front());
  }

  [[nodiscard]] std::optional<bool> flag(const char* setting) const {
    return text(setting) ? std::optional(text(setting) == "true") : std::nullopt;
  }

  [[nodiscard]] std::optional<bool> onlyIfSet(const char* setting, bool value = true) const {
    return flag(setting).value_or(false) ? std::optional(value) : std::nullopt;
  }

  /// A compiled class gets its package, and one that is to be generated loses it.
  [[nodiscard]] std::string javaType(const std::string& written) const {
    std::string name = withoutAnnotations(written);
    if (const auto found = description_.compiledTypes.find(name); found != description_.compiledTypes.end()) {
      return found->second;
    }
    for (const std::string& prefix : {config_.globalClass + ".", config_.package + ".",
                                      std::string("org.bytedeco.javacpp."), std::string("java.nio.")}) {
      if (name.starts_with(prefix)) return name.substr(prefix.size());
    }
    return name;
  }

  [[nodiscard]] std::vector<std::string> javaTypes(const char* setting) const {
    std::vector<std::string> types;
    for (const std::string& each : values(setting)) types.push_back(javaType(each));
    std::erase(types, "");
    return types;
  }

  [[nodiscard]] config::Rule ruleFor() const {
    config::Rule rule{.place = place_,
                      .isInherited = !isOwn_,
                      .skip = onlyIfSet("skip"),
                      .overridable = onlyIfSet("virtualize"),
                      .rename = text("javaNames"),
                      .constructible = onlyIfSet("purify", false),
                      .pointerTypes = javaTypes("pointerTypes"),
                      .valueTypes = javaTypes("valueTypes"),
                      .cast = onlyIfSet("cast")};
    if (const auto isEnum = flag("enumerate")) rule.enumForm = *isEnum ? config::EnumForm::Enum : config::EnumForm::Int;
    // With cppText or no types, the key is a macro that the parser is told how to read.
    if (!text("cppText") && !(info_->settings.contains("cppTypes") && values("cppTypes").empty())) {
      rule.annotations = values("annotations");
      if (rule.annotations.empty()) rule.macroTypes = values("cppTypes");
    } else if (llvm::is_contained(values("annotations"), "@Name")) {
      rule.annotations = {"@Name"};
    }
    if (!isOwn_) return rule;
    rule.define = onlyIfSet("define");
    rule.lines = values("linePatterns");
    if (const auto base = text("base")) rule.extends = javaType(*base);
    rule.javaText = text("javaText");
    if (rule.javaText && StringRef(*rule.javaText).trim().empty()) {
      rule.javaText.reset();
      rule.skip = true;
    }
    return rule;
  }

  bool skipsHeader(const std::string& name, const config::Rule& rule) {
    if (!rule.skip || !rule.lines.empty()) return false;
    const auto isIt = [&](const std::string& header) { return config::isHeader(header, name); };
    return std::erase_if(input_.boundHeaders, isIt) > 0;
  }

  void addForAll(const config::Rule& rule) {
    if (const auto code = text("javaText")) {
      for (const StringRef line : llvm::split(*code, '\n')) {
        if (line.trim().starts_with("import ")) input_.imports.push_back(line.trim().str());
      }
    }
    if (rule.enumForm || rule.overridable) {
      config_.rules.push_back({.place = place_,
                               .isInherited = !isOwn_,
                               .match = {"*"},
                               .overridable = rule.overridable,
                               .enumForm = rule.enumForm});
    }
    if (isOwn_ && !rule.annotations.empty()) {
      input_.idleSettings.push_back(
          {llvm::join(rule.annotations, " "), place_, "Sunda chooses how to call each function"});
    }
  }

  void add(config::Rule rule) {
    if (rule.rename && config::checkNewName(*rule.rename)) {
      input_.warnings.push_back(fmt::format("{}: javaNames for '{}' has no effect: '{}' is no Java name.", place_,
                                            llvm::join(info_->names, "', '"), *std::exchange(rule.rename, {})));
    }
    if (rule.match.empty()) return;
    if (llvm::any_of(config::ruleKeys(), [&](const auto& key) { return !key.selects && key.isSetIn(rule); })) {
      config_.rules.push_back(std::move(rule));
      return;
    }
    // Sunda always does what these ask for.
    if (!isOwn_ || flag("upcast") || flag("friendly") || flag("skipDefaults")) return;
    for (const std::string& name : rule.match) {
      input_.idleSettings.push_back({profile::parseKey(name).text, place_,
                                     "it only steers JavaCPP's parser. Clang reads the macros and conditions as the "
                                     "compiler does"});
    }
  }

  const Description& description_;
  config::Config& config_;
  config::JavacppInput& input_;
  std::string place_;
  bool isOwn_;
  const Info* info_ = nullptr;
};

}  // namespace

void addPresetRules(const Preset& preset, const Description& description, config::Config& config,
                    config::JavacppInput& input) {
  Translator translator(preset, description, config, input);
  for (const Info& info : preset.infos) translator.add(info);
}

}  // namespace sunda::driver
