#include "plan/members/preset.hpp"

#include <llvm/ADT/StringRef.h>

#include "binding/words.hpp"
#include "config/javacpp.hpp"
#include "plan/hand_written.hpp"

namespace sunda::plan {

void adoptPreset(Assembly& assembly) {
  const config::JavacppInput* input = assembly.config.javacpp.get();
  if (input == nullptr || !input->hasProfile) return;
  binding::Classes& classes = assembly.binding.classes;
  binding::Class& global = assembly.global();
  addJavaText(global, input->globalText, assembly.config);
  if (!input->preset.empty()) {
    binding::Class& preset = classes.at(assembly.binding.preset);
    preset.isExternal = true;
    binding::append(global.initializer, std::exchange(preset.initializer, {}));
  }
  if (input->helper.empty()) return;
  global.base =
      classes.add({.type = classNamed(input->helper), .base = global.base, .isExternal = true})
          .type;
}

std::vector<std::string> unmatchedRules(const Assembly& assembly) {
  const config::JavacppInput* input = assembly.config.javacpp.get();
  if (input == nullptr || !input->hasProfile) return assembly.rules().unmatched();
  // The profile has reported the exact names, and has made the other rules itself.
  std::vector<std::string> warnings = assembly.rules().unmatched(/*areResolved=*/true);
  binding::append(warnings, input->warnings);
  return warnings;
}

void addJavaText(binding::Class& owner, const std::string& text, const config::Config& config) {
  const llvm::StringRef members = llvm::StringRef(text).trim();
  if (members.empty()) return;
  owner.handWrittenMembers += (owner.handWrittenMembers.empty() ? "" : "\n") + members.str();
  std::vector<std::string> scopes{"java.nio", "org.bytedeco.javacpp",
                                  "org.bytedeco.javacpp.annotation", config.package,
                                  "static " + config.globalClass};
  for (const std::string& scope : scopes)
    owner.handWrittenImports.push_back("import " + scope + ".*;");
  if (config.javacpp) binding::append(owner.handWrittenImports, config.javacpp->imports);
}

}  // namespace sunda::plan
