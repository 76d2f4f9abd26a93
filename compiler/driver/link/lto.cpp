#include "driver/link/lto.hpp"

#include <fmt/format.h>
#include <llvm/BinaryFormat/Magic.h>
#include <llvm/Object/Archive.h>
#include <llvm/Object/ArchiveWriter.h>

#include <algorithm>
#include <functional>

#include "driver/platform/platform.hpp"
#include "driver/platform/sysroot_layout.hpp"
#include "support/digest.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/threads.hpp"

namespace sunda::driver {
namespace {

namespace fs = std::filesystem;

bool isBitcode(llvm::StringRef object) { return llvm::identify_magic(object) == llvm::file_magic::bitcode; }

bool lacksCode(const Context& context, llvm::StringRef object) {
  return isBitcode(object) ||
         llvm::is_contained(platformOf(context.target).readMember(object).definitions, "__gnu_lto_slim");
}

/// Each object is compiled by itself, so that the link can still leave out those that nothing needs.
std::string compileObject(const Context& context, const fs::path& library, llvm::StringRef object) {
  const fs::path input = context.cache.scratchPath("lto.o");
  const fs::path output = context.cache.scratchPath("compiled.o");
  writeFile(input, object);
  const std::string gcc = context.target.sysroot.empty() ? "g++" : surveySysroot(context.target).triple + "-g++";
  const Command command =
      isBitcode(object)
          ? Command{context.installation.clang(),
                    "--no-default-config",
                    "--target=" + context.target.triple,
                    "-w",
                    "-O2",
                    "-fPIC",
                    "-c",
                    "-x",
                    "ir"}
          : Command{findProgram(gcc).value_or(gcc), "-r", "-nostdlib", "-fPIC", "-flto", "-flto-partition=one",
                    "-flinker-output=nolto-rel"};
  const ProcessResult result = fs::exists(command.front())
                                   ? runProcess(command + Command{input, "-o", output})
                                   : ProcessResult{.status = 1, .errors = "There is no " + gcc + " on PATH.\n"};
  if (result.status == 0) return readFile(output);
  throw InputError(fmt::format(
      "{} was built for link-time optimisation, and does not compile:\n{}Put the g++ that built it first on PATH, or "
      "build it with -ffat-lto-objects or without -flto.",
      displayPath(library), result.errors));
}

std::string compileArchive(const Context& context, const fs::path& library,
                           const std::vector<llvm::StringRef>& objects) {
  std::vector<std::string> compiled(objects.size());
  runInParallel(objects.size(), [&](std::size_t i) {
    compiled[i] = lacksCode(context, objects[i]) ? compileObject(context, library, objects[i]) : objects[i].str();
  });
  std::vector<llvm::NewArchiveMember> members;
  for (const std::string& object : compiled) members.emplace_back(llvm::MemoryBufferRef(object, "member.o"));
  auto archive = llvm::writeArchiveToBuffer(members, llvm::SymtabWritingMode::NormalSymtab,
                                            llvm::object::Archive::K_GNU, /*Deterministic=*/true, /*Thin=*/false);
  if (!archive) throw InputError(fmt::format("{}: {}", displayPath(library), llvm::toString(archive.takeError())));
  return (*archive)->getBuffer().str();
}

}  // namespace

std::optional<StoredObject> compileLtoFile(const Context& context, const fs::path& file) {
  const Contents contents(file);
  if (std::ranges::none_of(contents.objects(), std::bind_front(lacksCode, std::cref(context)))) return std::nullopt;

  std::vector<std::string> digests;
  for (const llvm::StringRef object : contents.objects()) digests.push_back(digestBytes(object));
  const std::string key = digestValues("compiled for LTO", context.installation.toolchain, digests);
  if (const auto cached = context.cache.find(key)) return StoredObject{.key = key, .file = cached->file};

  context.progress("Compiling " + file.filename().string());
  const std::string compiled = contents.isArchive() ? compileArchive(context, file, contents.objects())
                                                    : compileObject(context, file, contents.objects().front());
  return StoredObject{.key = key, .file = context.cache.storeBytes(key, compiled, {}).file};
}

}  // namespace sunda::driver
