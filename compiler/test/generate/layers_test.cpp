// A folder of the compiler includes only those that this table gives it.

#include <gmock/gmock.h>
#include <llvm/ADT/StringExtras.h>

#include <map>
#include <set>

#include "support/files.hpp"

namespace sunda::test {
namespace {

namespace fs = std::filesystem;

/// Each may also include itself and `support`. `clang` stands for Clang's own headers.
const std::map<std::string, std::set<std::string>> kLayers{
    {"support", {}},
    {"api", {}},
    {"target", {}},
    {"config", {"target", "clang"}},  // For compile_commands.json, and not the AST.
    {"read", {"api", "clang"}},
    {"rules", {"api", "config"}},
    {"profile", {"api", "config"}},
    {"binding", {"api"}},
    {"types", {"api", "config", "rules", "binding"}},
    {"plan", {"api", "config", "rules", "binding", "types"}},
    {"emit", {"api", "target", "binding"}},
    {"generate", {"api", "config", "target", "profile", "plan", "emit"}},
    {"driver", {"api", "config", "target", "profile", "read", "generate"}},
    {"worker", {"driver", "read", "clang"}},
    {"cli", {"api", "config", "target", "driver"}},
};

/// These are reached through `Family` or `phases.hpp`, and never by name.
bool isPrivate(llvm::StringRef included, const std::string& layer) {
  return included.starts_with("types/families/") ||
         (layer != "plan" && included.starts_with("plan/") && included != "plan/phases.hpp");
}

std::string layerOf(const fs::path& file) {
  return file.string().starts_with("driver/judge/worker/") ? "worker"
                                                           : file.begin()->stem().string();
}

/// The `#include` lines that a file may not have.
std::vector<std::string> breaches(const fs::path& file, llvm::StringRef text) {
  const std::string layer = layerOf(file);
  if (!kLayers.contains(layer)) return {file.string() + " is in no layer"};
  std::vector<std::string> found;
  for (llvm::StringRef line : llvm::split(text, '\n')) {
    if (!line.starts_with("#include ")) continue;
    const llvm::StringRef included = line.drop_front(std::strlen("#include ") + 1).drop_back();
    const std::string other = layerOf(included.str());
    if (line.ends_with(">") && other != "clang" && !kLayers.contains(other)) continue;
    const bool isAllowed =
        other == layer || other == "support" || kLayers.at(layer).contains(other);
    if (!isAllowed || isPrivate(included, layer))
      found.push_back(file.string() + ": " + line.str());
  }
  return found;
}

TEST(Layers, NoFileIncludesWhatItsFolderMayNot) {
  std::set<std::string> seen;
  for (const fs::path& file : filesUnder(SUNDA_COMPILER)) {
    const fs::path relative = file.lexically_relative(SUNDA_COMPILER);
    if (layerOf(relative) == "test" || (file.extension() != ".cpp" && file.extension() != ".hpp"))
      continue;
    seen.insert(layerOf(relative));
    EXPECT_THAT(breaches(relative, readFile(file)), testing::IsEmpty());
  }
  EXPECT_EQ(seen.size(), kLayers.size());
}

TEST(Layers, ABreachIsFound) {
  EXPECT_THAT(breaches("types/a.cpp", "#include \"emit/emit.hpp\"\n#include <clang/AST/Decl.h>\n"),
              testing::SizeIs(2));
  EXPECT_THAT(breaches("generate.cpp", "#include \"plan/members/assembly.hpp\""),
              testing::SizeIs(1));
  EXPECT_THAT(breaches("plan/a.cpp", "#include <emit/emit.hpp>\n#include <map>"),
              testing::SizeIs(1));
  EXPECT_THAT(breaches("elsewhere/a.cpp", ""), testing::SizeIs(1));
}

}  // namespace
}  // namespace sunda::test
