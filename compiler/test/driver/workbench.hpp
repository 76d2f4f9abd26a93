#pragma once

#include <gmock/gmock.h>

#include <memory>
#include <string>
#include <vector>

#include "api/products.hpp"
#include "driver/context.hpp"
#include "test/temporary_folder.hpp"

namespace sunda::driver {

/// Judges hand-written thunks with the real compiler and linker, then loads the library and calls them.
class Workbench : public testing::Test {
 protected:
  Workbench();
  ~Workbench() override;

  /// A thunk `long symbol()` with one definition for each body.
  static api::Thunk thunk(const std::string& symbol, const std::vector<std::string>& bodies,
                          std::vector<api::Snippet> snippets = {});
  static api::Thunk thunk(const std::string& symbol, const char* body) {
    return thunk(symbol, std::vector<std::string>{body});
  }

  void writeHeader(const std::string& text) const { folder.write("api.hpp", text); }
  /// Builds `libNAME.so` or `libNAME.a` in the library folder. Its code can include "api.hpp".
  void makeLibrary(const std::string& file, const std::string& code, const Command& flags = {});

  /// The first call starts a build with the settings in `config`, and later ones add to it.
  std::vector<api::Verdict> judge(const std::vector<api::Thunk>& thunks);
  /// Links every thunk that was built so far, and returns the library's path.
  std::filesystem::path link();
  long call(const std::string& symbol);
  const Context& context() const;
  void finishBuild();

  /// How often this build has run the compiler on a shard.
  std::size_t compileCount() const;
  /// The last percentage that each of those runs reported.
  std::vector<std::uintmax_t> progressOfRuns() const;

  test::TemporaryFolder folder;
  Installation installation;
  config::Config config;
  target::Target target = target::host();
  std::vector<std::string> warnings;

 private:
  struct Build;

  std::unique_ptr<Build> build_;
};

MATCHER(IsBuilt, "") {
  *result_listener << arg.reason;
  return arg.status == api::Verdict::Status::Built && arg.reason.empty();
}

MATCHER_P(DoesNotCompile, text, "") {
  *result_listener << arg.reason;
  return arg.status == api::Verdict::Status::DoesNotCompile && arg.reason.find(text) != std::string::npos;
}

MATCHER_P(DoesNotLink, text, "") {
  *result_listener << arg.reason;
  return arg.status == api::Verdict::Status::DoesNotLink && arg.reason.find(text) != std::string::npos;
}

}  // namespace sunda::driver
