#include "config/load.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/JSON.h>
#include <toml++/toml.h>

#include <algorithm>
#include <cstdlib>
#include <map>

#include "config/compile_commands.hpp"
#include "config/java_libraries.hpp"
#include "config/javacpp.hpp"
#include "config/name_table.hpp"
#include "config/pattern.hpp"
#include "config/rule_keys.hpp"
#include "config/values.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/nearest.hpp"
#include "target/target.hpp"

namespace sunda::config {
namespace {

namespace fs = std::filesystem;

constexpr std::int64_t newestFormat = 1;

template <class T>
std::vector<std::string> namesOf(const Choices<T>& choices) {
  std::vector<std::string> names;
  names.reserve(choices.size());
  for (const auto& choice : choices) names.push_back(choice.first);
  return names;
}

template <class T>
const T* choose(const Choices<T>& choices, std::string_view name) {
  for (const auto& choice : choices) {
    if (choice.first == name) return &choice.second;
  }
  return nullptr;
}

std::string suggest(std::string_view word, const std::vector<std::string>& valid) {
  const std::vector<std::string> nearest = nearestWords(word, valid, 1);
  if (nearest.empty()) return fmt::format("Use one of: {}.", fmt::join(valid, ", "));
  return fmt::format("Did you mean '{}'?", nearest.front());
}

/// One key's value, read as the type that the key needs.
struct Value {
  const fs::path& file;
  std::string_view key;
  const toml::node& node;

  std::string place() const { return fmt::format("{}:{}", displayPath(file), node.source().begin.line); }

  [[noreturn]] void fail(std::string_view message) const { throw InputError(fmt::format("{}: {}", place(), message)); }

  bool flag() const {
    if (!node.is_boolean()) fail(fmt::format("'{0}' must be true or false. Write it without quotes: {0} = true", key));
    return node.as_boolean()->get();
  }

  std::string text(Problem (*check)(std::string_view) = nullptr) const {
    if (!node.is_string()) fail(fmt::format("'{}' must be a string. Write one value, in quotes.", key));
    if (node.as_string()->get().find("\uFFFD") != std::string::npos) {
      fail(fmt::format("'{}' is not UTF-8. Save the file as UTF-8.", key));
    }
    std::string text = expandVariables(node.as_string()->get());
    if (text.empty()) fail(fmt::format("'{}' has an empty string. Give it a value, or remove it.", key));
    if (const Problem problem = check == nullptr ? std::nullopt : check(text)) fail(*problem);
    return text;
  }

  fs::path path() const { return resolvePath(file.parent_path(), text()); }

  fs::path existingFile() const {
    fs::path found = path();
    if (!fs::is_regular_file(found)) {
      fail(fmt::format("there is no file {}. Give its path from the folder of {}.", found.string(),
                       file.filename().string()));
    }
    return found;
  }

  fs::path existingFolder() const {
    fs::path found = path();
    if (!fs::is_directory(found)) {
      fail(fmt::format("there is no folder {}. Give its path from the folder of {}.", found.string(),
                       file.filename().string()));
    }
    return found;
  }

  template <class T>
  T choice(const Choices<T>& choices) const {
    const std::string name = text();
    if (const T* chosen = choose(choices, name)) return *chosen;
    fail(fmt::format("'{}' cannot be '{}'. {}", key, name, suggest(name, namesOf(choices))));
  }

  /// A single string stands for a list of one.
  template <class Read>
  auto list(const Read& read) const {
    std::vector<std::decay_t<decltype(read(*this))>> elements;
    const auto add = [&](const Value& element) {
      if (!element.node.is_string()) {
        element.fail(fmt::format(R"('{0}' must be a list of strings. Write it like {0} = ["a", "b"])", key));
      }
      elements.push_back(read(element));
    };
    if (const toml::array* array = node.as_array()) {
      for (const toml::node& element : *array) add({file, key, element});
    } else {
      add(*this);
    }
    return elements;
  }

  std::vector<std::string> texts(Problem (*check)(std::string_view) = nullptr) const {
    return list([&](const Value& element) { return element.text(check); });
  }

  std::vector<fs::path> paths() const {
    return list([](const Value& element) { return element.path(); });
  }

  std::vector<fs::path> existingFiles() const {
    return list([](const Value& element) { return element.existingFile(); });
  }

  std::string expandVariables(std::string_view text) const {
    std::string expanded;
    for (std::size_t start = text.find("${"); start != std::string_view::npos; start = text.find("${")) {
      const std::size_t end = text.find('}', start);
      if (end == std::string_view::npos) fail("'${' is never closed. Write a variable as ${NAME}.");
      const std::string name(text.substr(start + 2, end - start - 2));
      const char* value = std::getenv(name.c_str());
      if (value == nullptr) fail(fmt::format("the environment variable {} is not set. Export it first.", name));
      expanded.append(text.substr(0, start)).append(value);
      text.remove_prefix(end + 1);
    }
    return expanded.append(text);
  }
};

bool read(const value::Flag& /*type*/, const Value& value) { return value.flag(); }
std::string read(const value::Text& type, const Value& value) {
  // Java code may have a `${` of its own.
  if (type.member == &Rule::javaText && value.node.is_string()) return value.node.as_string()->get();
  return value.text(type.check);
}
std::vector<std::string> read(const value::Texts& /*type*/, const Value& value) { return value.texts(); }
fs::path read(const value::File& /*type*/, const Value& value) { return value.existingFile(); }

template <class Enum>
Enum read(const value::Choice<Enum>& type, const Value& value) {
  return value.choice(type.choices);
}

/// The settings above the first rule, and how each is read.
using TopKeys = Choices<void (*)(Config&, const Value&)>;
const TopKeys& topKeys();

const RuleKey* findRuleKey(std::string_view name) {
  const auto found = std::ranges::find(ruleKeys(), name, &RuleKey::name);
  return found == ruleKeys().end() ? nullptr : &*found;
}

/// So that the mistake which is reported is the file's first.
std::vector<Value> inFileOrder(const fs::path& file, const toml::table& table) {
  std::multimap<toml::source_index, Value> byLine;
  for (const auto& [key, node] : table) byLine.emplace(node.source().begin.line, Value{file, key.str(), node});
  std::vector<Value> values;
  for (const auto& [line, value] : byLine) values.push_back(value);
  return values;
}

[[noreturn]] void refuseInRule(const Value& value) {
  if (choose(topKeys(), value.key) != nullptr) {
    value.fail(fmt::format("'{}' does not belong here. Move it above the first [[rule]].", value.key));
  }
  std::vector<std::string> names;
  for (const RuleKey& key : ruleKeys()) names.emplace_back(key.name);
  const std::vector<std::string> nearest = nearestWords(value.key, names, 1);
  const std::string help = nearest.empty() ? "" : fmt::format(" It {}.", findRuleKey(nearest.front())->help);
  value.fail(fmt::format("unknown key '{}'. {}{}", value.key, suggest(value.key, names), help));
}

[[noreturn]] void refuseAtTop(const Value& value) {
  if (findRuleKey(value.key) != nullptr) {
    value.fail(fmt::format("'{}' does not belong here. Put it under a [[rule]].", value.key));
  }
  if (value.key == "sysroot") value.fail("'sysroot' does not belong here. Put it under a [target.NAME].");
  value.fail(fmt::format("unknown key '{}'. {}", value.key, suggest(value.key, namesOf(topKeys()))));
}

Rule readRule(const Value& value) {
  const toml::table& table = *value.node.as_table();
  Rule rule{.place = value.place()};
  for (const Value& entry : inFileOrder(value.file, table)) {
    const RuleKey* key = findRuleKey(entry.key);
    if (key == nullptr) refuseInRule(entry);
    std::visit([&](const auto& type) { rule.*type.member = read(type, entry); }, key->type);
  }
  if (rule.match.empty()) value.fail(R"(this rule matches nothing. Add the C++ names: match = "api::Name")");
  if (table.size() == (rule.derivedFrom.empty() ? 1 : 2))
    value.fail("this rule sets nothing. Add a key such as skip or rename, or remove the rule.");
  if (!(rule.instantiate.empty() && rule.instantiateEach.empty()) && std::ranges::any_of(rule.match, hasWildcard)) {
    value.fail("'instantiate' cannot be used with a '*' in 'match'. Name each template in full.");
  }
  return rule;
}

void readRules(Config& config, const Value& value) {
  const toml::array* rules = value.node.as_array();
  if (rules == nullptr || !(rules->empty() || rules->is_array_of_tables())) {
    value.fail("'rule' must be a list of tables. Start each rule with [[rule]], in double brackets.");
  }
  std::vector<Rule> read;
  for (const toml::node& rule : *rules) read.push_back(readRule({value.file, value.key, rule}));
  // The name table has the last word, wherever the file names it.
  config.rules.insert(config.rules.begin(), read.begin(), read.end());
}

/// For names that are only found to be missing later, by a tool.
std::vector<std::string> placedTexts(Config& config, const Value& value) {
  return value.list([&](const Value& element) {
    std::string text = element.text();
    config.places.emplace(text, element.place());
    return text;
  });
}

void readHeaders(Config& config, const Value& value) {
  config.headers = placedTexts(config, value);
  for (std::string& header : config.headers) header = resolveHeader(value.file.parent_path(), header);
}

void readJavaSources(Config& config, const Value& value) {
  const auto filesOf = [](const Value& element) {
    if (!fs::is_directory(element.path())) return std::vector{element.existingFile()};
    std::vector<fs::path> files = filesUnder(element.path());
    std::erase_if(files, [](const fs::path& file) { return file.extension() != ".java"; });
    return files;
  };
  for (const std::vector<fs::path>& files : value.list(filesOf))
    config.javaSources.insert(config.javaSources.end(), files.begin(), files.end());
}

void readJavaLibraries(Config& config, const Value& value) {
  const auto jarOf = [](const Value& element) {
    if (!isJavaLibrary(element.path())) element.fail("'java-libraries' takes jars. Name each .jar file.");
    return element.existingFile();
  };
  std::ranges::copy(value.list(jarOf), std::back_inserter(config.javaSources));
}

void readGauge(Config& config, const Value& value) {
  config.gauge = value.text(checkFunctionName);
  config.places.emplace(*config.gauge, value.place());
}

void readTargets(Config& config, const Value& value) {
  for (std::string& name : value.texts(target::checkName)) {
    if (!llvm::is_contained(config.targets, name)) config.targets.push_back(std::move(name));
  }
  if (config.targets.empty())
    value.fail(R"('targets' is empty. Name one, as in targets = ["linux-x86_64"], or remove it.)");
}

void readJavacpp(Config& config, const Value& table) {
  using Input = JavacppInput;
  static const Choices<void (*)(Input&, const Value&)> keys = {
      {"bound-headers", [](Input& input, const Value& value) { input.boundHeaders = value.texts(); }},
      {"nested", [](Input& input, const Value& value) { input.nestsClasses = value.flag(); }},
      {"imports", [](Input& input, const Value& value) { input.imports = value.texts(); }},
      {"class-path",
       [](Input& input, const Value& value) {
         for (const std::string& each : value.texts())
           llvm::append_range(input.classPath, splitClassPath(value.file.parent_path(), each));
       }},
      {"classes", [](Input& input, const Value& value) { input.carriedClasses = value.texts(checkJavaClass); }},
      {"preset", [](Input& input, const Value& value) { input.preset = value.text(checkJavaClass); }},
      {"helper", [](Input& input, const Value& value) { input.helper = value.text(checkJavaClass); }},
  };
  if (!table.node.is_table()) table.fail("'javacpp' starts a table. Write [javacpp] on a line of its own.");
  Input input{.hasProfile = true};
  for (const Value& value : inFileOrder(table.file, *table.node.as_table())) {
    const auto* readKey = choose(keys, value.key);
    if (readKey == nullptr)
      value.fail(fmt::format("unknown key '{}'. {}", value.key, suggest(value.key, namesOf(keys))));
    (*readKey)(input, value);
  }
  if (!input.preset.empty() && !llvm::is_contained(input.carriedClasses, input.preset))
    table.fail(fmt::format("{} is not among 'classes'. List it there too.", input.preset));
  config.javacpp = std::make_shared<const Input>(std::move(input));
  config.hasNameTable = true;
}

void requireProfileForItsKeys(const Config& config) {
  for (const Rule& rule : config.rules) {
    for (const RuleKey& key : ruleKeys()) {
      if (config.javacpp || key.appliesTo.words != inProfile.words || !key.isSetIn(rule)) continue;
      throw InputError(fmt::format("{}: '{}' is for JavaCPP's profile. Add a line [javacpp] above the first rule.",
                                   rule.place, key.name));
    }
  }
}

void requireTargetKey(const Value& value) {
  static const std::vector<std::string> keys{
      "headers", "bind-dirs",     "include-dirs", "defines",          "library-dirs", "libraries", "pkg-config",
      "sources", "compile-flags", "link-flags",   "compile-commands", "sysroot",      "rule"};
  if (llvm::is_contained(keys, value.key)) return;
  if (choose(topKeys(), value.key) != nullptr) {
    value.fail(fmt::format("'{}' cannot differ by target. Move it above the first table.", value.key));
  }
  value.fail(fmt::format("unknown key '{}' for a target. {}", value.key, suggest(value.key, keys)));
}

void readTargetTable(Config& config, const Value& table) {
  if (const Problem problem = target::checkName(table.key)) table.fail(*problem);
  if (!table.node.is_table())
    table.fail(fmt::format("a target's settings are a table. Start it with [target.{}]", table.key));
  TargetSettings& settings = config.targetSettings.emplace_back(TargetSettings{.target = std::string(table.key)});
  for (const Value& value : inFileOrder(table.file, *table.node.as_table())) {
    requireTargetKey(value);
    try {
      if (value.key == "sysroot") {
        config.sysroots[settings.target] = value.path();
      } else if (value.key == "compile-commands") {
        settings.compileCommands = value.existingFile();
      } else {
        (*choose(topKeys(), value.key))(settings.additions, value);
      }
    } catch (const InputError& error) {
      if (!settings.problem) settings.problem = error.what();
    }
  }
}

void readTargetTables(Config& config, const Value& value) {
  if (!value.node.is_table()) {
    value.fail(
        R"('target' starts a table, as in [target.linux-arm64]. To choose targets, write targets = ["linux-arm64"])");
  }
  for (const Value& table : inFileOrder(value.file, *value.node.as_table())) readTargetTable(config, table);
}

void checkFormat(const Value& value) {
  const std::int64_t format = value.node.is_integer() ? value.node.as_integer()->get() : 0;
  if (format < 1) value.fail(fmt::format("'format' must be a positive number. Write format = {}", newestFormat));
  if (format > newestFormat) {
    value.fail(
        fmt::format("this file has format {}, and this Sunda reads up to {}. Upgrade Sunda.", format, newestFormat));
  }
}

const TopKeys& topKeys() {
  static const TopKeys keys = {
      {"format", [](Config& /*config*/, const Value& value) { checkFormat(value); }},
      {"package", [](Config& config, const Value& value) { config.package = value.text(checkJavaPackage); }},
      {"global", [](Config& config, const Value& value) { config.globalClass = value.text(checkJavaClass); }},
      {"headers", readHeaders},
      {"bind-dirs",
       [](Config& config, const Value& value) {
         config.bindDirs = value.list([](const Value& element) { return element.existingFolder(); });
       }},
      {"include-dirs", [](Config& config, const Value& value) { config.includeDirs = value.paths(); }},
      {"defines", [](Config& config, const Value& value) { config.defines = value.texts(checkDefine); }},
      {"library-dirs", [](Config& config, const Value& value) { config.libraryDirs = value.paths(); }},
      {"libraries", [](Config& config, const Value& value) { config.libraries = placedTexts(config, value); }},
      {"pkg-config", [](Config& config, const Value& value) { config.pkgConfig = placedTexts(config, value); }},
      {"sources", [](Config& config, const Value& value) { config.sources = value.existingFiles(); }},
      {"compile-flags", [](Config& config, const Value& value) { config.compileFlags = {{.words = value.texts()}}; }},
      {"link-flags", [](Config& config, const Value& value) { config.linkFlags = value.texts(); }},
      {"inherit", [](Config& config, const Value& value) { config.inherits = value.paths(); }},
      {"java-sources", readJavaSources},
      {"java-libraries", readJavaLibraries},
      {"global-members", [](Config& config, const Value& value) { config.globalMembers = value.existingFile(); }},
      {"preset-members", [](Config& config, const Value& value) { config.presetMembers = value.existingFile(); }},
      {"names",
       [](Config& config, const Value& value) {
         std::ranges::move(readNameTable(value.existingFile()), std::back_inserter(config.rules));
         config.hasNameTable = true;
       }},
      {"gauge", readGauge},
      {"std", [](Config& config, const Value& value) { config.standard = value.text(checkStandard); }},
      // Read last, as it depends on the headers and yields to the other keys.
      {"compile-commands", [](Config& /*config*/, const Value& /*value*/) {}},
      {"output", [](Config& config, const Value& value) { config.output = value.path(); }},
      {"bundle", [](Config& config, const Value& value) { config.bundles = value.flag(); }},
      {"targets", readTargets},
      {"target", readTargetTables},
      {"javacpp", readJavacpp},
      {"rule", readRules},
  };
  return keys;
}

toml::table parse(const fs::path& file) {
  std::string text = readFile(file);
  // Comments may be in any encoding. A value that this damages is refused where it is read.
  if (!llvm::json::isUTF8(text)) text = llvm::json::fixUTF8(text);
  try {
    return toml::parse(text);
  } catch (const toml::parse_error& error) {
    throw InputError(fmt::format("{}:{}: {}. Correct the TOML, and save the file as UTF-8.", displayPath(file),
                                 error.source().begin.line, error.description()));
  }
}

}  // namespace

Config loadConfig(const fs::path& file) {
  const fs::path path = resolvePath({}, file);
  const toml::table table = parse(path);
  // A newer format may have keys that are unknown here, so it is checked before them.
  if (const toml::node* format = table.get("format")) checkFormat({path, "format", *format});

  Config config{.file = path, .output = path.parent_path() / defaultOutput};
  for (const Value& value : inFileOrder(path, table)) {
    const auto* readSetting = choose(topKeys(), value.key);
    if (readSetting == nullptr) refuseAtTop(value);
    (*readSetting)(config, value);
  }

  const Value whole{path, "", table};
  if (config.package.empty()) whole.fail(R"('package' is missing. Add the Java package: package = "com.example")");
  const auto mayHaveHeaders = [](const TargetSettings& each) {
    return !each.additions.headers.empty() || each.problem;
  };
  if (config.headers.empty() && std::ranges::none_of(config.targetSettings, mayHaveHeaders))
    whole.fail(R"('headers' is missing or empty. Add the headers to bind: headers = ["api.hpp"])");
  requireProfileForItsKeys(config);
  if (config.globalClass.empty()) config.globalClass = defaultGlobalClass(config.package);
  if (const toml::node* database = table.get("compile-commands")) {
    addCompileCommands(config, Value{path, "compile-commands", *database}.existingFile());
  }
  return config;
}

Config settingsFor(const Config& config, const std::string& target) {
  Config own = config;
  const auto found = std::ranges::find(config.targetSettings, target, &TargetSettings::target);
  if (found != config.targetSettings.end()) {
    if (found->problem) throw InputError(*found->problem);
    const Config& additions = found->additions;
    const auto add = [&](auto... lists) { (llvm::append_range(own.*lists, additions.*lists), ...); };
    add(&Config::headers, &Config::bindDirs, &Config::includeDirs, &Config::defines, &Config::libraryDirs,
        &Config::libraries, &Config::pkgConfig, &Config::sources, &Config::compileFlags, &Config::linkFlags,
        &Config::rules);
    own.places.insert(additions.places.begin(), additions.places.end());
    if (found->compileCommands) addCompileCommands(own, *found->compileCommands);
  }
  if (own.headers.empty() && (!own.javacpp || own.javacpp->names.empty())) {
    throw InputError(fmt::format("{}: there are no headers for {}. Add some to `headers`, or under [target.{}].",
                                 displayPath(config.file), target, target));
  }
  return own;
}

}  // namespace sunda::config
