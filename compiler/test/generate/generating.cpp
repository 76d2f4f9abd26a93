#include "test/generate/generating.hpp"

#include <llvm/ADT/StringRef.h>

#include <deque>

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

namespace {

Generated generateAll(const std::string& header, const std::string& rules, const Judge& judge,
                      const std::vector<target::Target>& targets) {
  const TemporaryFolder folder;
  folder.write("api.hpp", header);
  const config::Config common = config::loadConfig(folder.write(
      "sunda.toml",
      "package = 'demo'\nglobal = 'demo.global.api'\nheaders = ['api.hpp']\n" + rules));
  Generated generated;
  const Dump dump = [&](std::string_view file, const std::string& text) {
    generated.dumps[std::string(file)] = text;
  };
  std::deque<config::Config> configs;
  std::deque<api::Api> apis;
  std::vector<TargetInput> inputs;
  for (const target::Target& target : targets) {
    const config::Config& config = configs.emplace_back(config::settingsFor(common, target.name));
    read::Request request = driver::requestFor(config);
    request.command = {SUNDA_TEST_CLANG,
                       "-std=" + config.standard.value_or(config::defaultStandard)};
    if (targets.size() > 1)
      binding::append(request.command, {"--no-default-config", "--target=" + target.triple});
    inputs.push_back({apis.emplace_back(read::readApi(request)), config, target, judge, dump});
  }
  generated.products = generate(inputs);
  // Messages cite the header by its path, which differs from run to run.
  const std::string prefix = folder.path() / "";
  for (api::ReportEntry& entry : generated.products.report) {
    const std::size_t start = entry.reason.find(prefix);
    if (start != std::string::npos) entry.reason.erase(start, prefix.size());
  }
  return generated;
}

}  // namespace

Generated generateFrom(const std::string& header, const std::string& rules, const Judge& judge,
                       const target::Target& target) {
  return generateAll(header, rules, judge, {target});
}

Generated generateForTargets(const std::string& header, const std::vector<std::string>& targets,
                             const std::string& rules) {
  return generateAll(header, rules, judgeByName, binding::mapped(targets, [](const auto& name) {
                       return target::named(name).value();
                     }));
}

}  // namespace sunda::test
