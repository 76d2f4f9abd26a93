#include "driver/javacpp/java_tool.hpp"

#include <fmt/format.h>
#include <llvm/Support/FileUtilities.h>

#include "support/error.hpp"
#include "support/files.hpp"
#include "support/process.hpp"
#include "support/temporary_file.hpp"

namespace sunda::driver {
namespace {

/// As in BadInput.java.
constexpr int badInputStatus = 3;

}  // namespace

std::string runJavaToolOnBytes(const Installation& installation, const std::vector<std::filesystem::path>& classPath,
                               const std::string& command, const std::string& request) {
  const std::string requestFile = createTemporaryFile();
  const llvm::FileRemover removeRequest(requestFile);
  const std::string replyFile = createTemporaryFile();
  const llvm::FileRemover removeReply(replyFile);
  writeFile(requestFile, request);

  // The runtime comes first, as JavaCPP's own jar may be among the user's.
  std::string path = installation.runtimeJar().string() + ":" + installation.toolJar().string();
  for (const std::filesystem::path& entry : classPath) path += ":" + entry.string();
  const Command flags = splitFlags(
      "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC -XX:-UsePerfData -Xss16m --enable-native-access=ALL-UNNAMED "
      "-Dorg.bytedeco.javacpp.loadLibraries=false");
  // In any other locale the JVM cannot name files beyond ASCII.
  const ProcessResult result =
      runProcess(Command{installation.java()} + flags +
                     Command{"-cp", path, "org.sunda.tool.Main", command, requestFile, replyFile},
                 {"LC_ALL=C.UTF-8"});
  if (result.status == badInputStatus) throw InputError(readFile(replyFile));
  if (result.status != 0) {
    throw std::runtime_error(fmt::format("the JVM that reads the classes failed:\n{}{}", result.output, result.errors));
  }
  return readFile(replyFile);
}

}  // namespace sunda::driver
