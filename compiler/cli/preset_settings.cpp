#include "cli/preset_settings.hpp"

#include <fmt/format.h>
#include <llvm/ADT/StringExtras.h>

#include "cli/toml_text.hpp"
#include "config/javacpp.hpp"
#include "config/rule_keys.hpp"
#include "support/error.hpp"
#include "support/files.hpp"

namespace sunda::cli {
namespace {

constexpr std::size_t widestLine = 120;

class Printer {
 public:
  void line(std::string_view text = "") { text_.append(text).push_back('\n'); }

  void set(std::string_view key, bool value) { line(fmt::format("{} = {}", key, value)); }

  void set(std::string_view key, const std::string& value) {
    if (!value.empty()) line(fmt::format("{} = {}", key, tomlString(value)));
  }

  void set(std::string_view key, const std::filesystem::path& path) { set(key, displayPath(path)); }

  void set(std::string_view key, const std::vector<std::string>& values) {
    if (values.empty()) return;
    std::vector<std::string> items;
    std::ranges::transform(values, std::back_inserter(items), tomlString);
    const std::string whole = fmt::format("{} = [{}]", key, llvm::join(items, ", "));
    line(whole.size() <= widestLine ? whole : fmt::format("{} = [\n  {},\n]", key, llvm::join(items, ",\n  ")));
  }

  void set(std::string_view key, const std::vector<std::filesystem::path>& paths) {
    std::vector<std::string> values;
    std::ranges::transform(paths, std::back_inserter(values), displayPath);
    set(key, values);
  }

  template <class Value>
  void set(std::string_view key, const std::optional<Value>& value) {
    if (value) set(key, *value);
  }

  [[nodiscard]] const std::string& text() const { return text_; }

 private:
  std::string text_;
};

void printRule(const config::Rule& rule, Printer& out) {
  out.line();
  out.line("[[rule]]");
  for (const config::RuleKey& key : config::ruleKeys()) {
    const auto print = [&](const auto& type) {
      if constexpr (requires { type.choices; }) {
        for (const auto& [word, choice] : type.choices) {
          if (choice == rule.*type.member) out.set(key.name, word);
        }
      } else {
        out.set(key.name, rule.*type.member);
      }
    };
    std::visit(print, key.type);
  }
}

void printProfile(const config::JavacppInput& input, Printer& out) {
  out.line();
  out.line("# Names and signatures are JavaCPP's, and each rule names things as an Info does.");
  out.line("[javacpp]");
  out.set("bound-headers", input.boundHeaders);
  if (input.nestsClasses) out.set("nested", true);
  out.set("imports", input.imports);
  if (!input.hasHandWrittenCode) return;
  out.line("# The hand-written classes, which go into the jar. The preset's own rules are not read.");
  out.set("preset", input.preset);
  out.set("helper", input.helper);
  out.set("class-path", input.classPath);
  out.set("classes", input.carriedClasses);
}

}  // namespace

std::string printPresetSettings(const config::Config& config) {
  const config::JavacppInput& input = *config.javacpp;
  if (input.preset.empty()) {
    throw InputError("--javacpp names no preset. Classes with native methods need no sunda.toml: use sunda build.");
  }
  Printer out;
  out.line(fmt::format("# Settings for `sunda build`, from the preset {}.", input.preset));
  out.line("format = 1");
  out.set("package", config.package);
  out.set("global", config.globalClass);
  out.set("headers", config.headers);
  out.set("include-dirs", config.includeDirs);
  out.set("defines", config.defines);
  out.set("std", config.standard);
  Command flags;
  for (const config::CompilerFlag& flag : config.compileFlags) llvm::append_range(flags, flag.words);
  out.set("compile-flags", flags);
  out.set("library-dirs", config.libraryDirs);
  out.set("libraries", config.libraries);
  out.set("java-sources", config.javaSources);
  out.set("inherit", config.inherits);
  printProfile(input, out);
  for (const config::Rule& rule : config.rules) printRule(rule, out);
  return out.text();
}

}  // namespace sunda::cli
