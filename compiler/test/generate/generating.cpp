#include "test/generate/generating.hpp"

#include <llvm/ADT/StringRef.h>

#include "binding/words.hpp"
#include "config/load.hpp"
#include "driver/headers.hpp"
#include "test/temporary_folder.hpp"

namespace sunda::test {

std::string Generated::java() const {
  return binding::join(binding::mapped(products.java, &api::SourceFile::text), "\n");
}

std::vector<api::Verdict> judgeByName(std::span<const api::Thunk> thunks) {
  using enum api::Verdict::Status;
  return binding::mapped(thunks, [](const api::Thunk& thunk) -> api::Verdict {
    const llvm::StringRef code = thunk.definitions.front();
    if (code.contains("broken")) return {.status = DoesNotCompile, .reason = "does not compile."};
    if (code.contains("missing")) return {.status = DoesNotLink, .reason = "does not link."};
    return {.isLeaf = code.contains("leaf")};
  });
}

Generated generateFrom(const std::string& header, const std::string& rules, const Judge& judge,
                       const target::Target& target) {
  const TemporaryFolder folder;
  folder.write("api.hpp", header);
  const config::Config config = config::loadConfig(folder.write(
      "sunda.toml",
      "package = 'demo'\nglobal = 'demo.global.api'\nheaders = ['api.hpp']\n" + rules));
  read::Request request = driver::requestFor(config);
  request.command = {SUNDA_TEST_CLANG, "-std=" + config.standard.value_or(config::defaultStandard)};
  const api::Api api = read::readApi(request);
  Generated generated;
  generated.products =
      generate(api, config, target, judge, [&](std::string_view file, const std::string& text) {
        generated.dumps[std::string(file)] = text;
      });
  // Messages cite the header by its path, which differs from run to run.
  const std::string prefix = folder.path() / "";
  for (api::ReportEntry& entry : generated.products.report) {
    const std::size_t start = entry.reason.find(prefix);
    if (start != std::string::npos) entry.reason.erase(start, prefix.size());
  }
  return generated;
}

}  // namespace sunda::test
