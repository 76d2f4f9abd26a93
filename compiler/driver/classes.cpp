#include "driver/classes.hpp"

#include <llvm/ADT/StringRef.h>

#include <utility>

#include "config/java_libraries.hpp"
#include "config/manifest.hpp"
#include "driver/javac.hpp"
#include "driver/javacpp/natives.hpp"
#include "support/archive.hpp"
#include "support/digest.hpp"
#include "support/files.hpp"

namespace sunda::driver {
namespace {

using Sources = std::span<const api::SourceFile>;
/// The class files of each source, by the source's digest.
using Compilation = std::map<std::string, FileTree>;

std::string digestOf(const api::SourceFile& source) {
  return digestValues(source.path, source.text, source.surroundings);
}

/// `Pen$Tip.class` is from `Pen$Tip.java` or else `Pen.java`. Nothing for a second top-level class of some file.
const api::SourceFile* sourceOf(llvm::StringRef classFile,
                                const std::map<std::string, const api::SourceFile*>& sources) {
  for (llvm::StringRef name = classFile.rsplit('.').first;; name = name.rsplit('$').first) {
    if (const auto source = sources.find(name.str() + ".java"); source != sources.end()) return source->second;
    if (!name.contains('$')) return nullptr;
  }
}

/// Throws JavacError.
FileTree compileChanges(const Context& context, Sources sources, const std::string& compiler, int release) {
  const std::string key = digestValues("last classes", compiler, release, context.config.package);
  // The kept classes go on javac's class path, where a colon would end their folder's name.
  const bool canKeep = context.cache.scratchFolder().native().find(':') == std::string::npos;
  const std::optional<Cache::Entry> cached = canKeep ? context.cache.find(key) : std::nullopt;
  Compilation last = cached ? archive::unpack<Compilation>(readFile(cached->file)) : Compilation();

  Compilation next;
  FileTree classes;
  std::map<std::string, const api::SourceFile*> changed;
  for (const api::SourceFile& source : sources) {
    if (auto kept = last.extract(digestOf(source))) {
      classes.insert(kept.mapped().begin(), kept.mapped().end());
      next.insert(std::move(kept));
    } else {
      changed[source.path] = &source;
    }
  }
  if (changed.empty()) return classes;

  FileTree texts;
  for (const auto& [path, source] : changed) texts[path] = source->text;
  bool isTraced = true;
  std::map<const api::SourceFile*, FileTree> made;
  for (const auto& [name, bytes] : runJavac(context, texts, classes, release)) {
    const api::SourceFile* source = sourceOf(name, changed);
    isTraced &= source != nullptr;
    made[source][name] = classes[name] = bytes;
  }
  if (!isTraced) return classes;
  for (auto& [source, files] : made) next[digestOf(*source)] = std::move(files);
  context.cache.storeBytes(key, archive::pack(next), {});
  return classes;
}

/// Generated code is Java 17. What is written by hand may need more, and the jar then does too.
FileTree compileForOldestJava(const Context& context, Sources sources, const std::string& compiler) {
  for (int release = 17;; release += 4) {
    try {
      return compileChanges(context, sources, compiler, release);
    } catch (const JavacError& error) {
      if (release == 25 || handWrittenFiles(context.config).empty()) reportFailure(context, error);
    }
  }
}

}  // namespace

std::optional<JarPart> compileJava(const Context& context, Sources sources) {
  if (sources.empty()) return std::nullopt;
  std::string compiler = identifyJavac(context.installation) + identifyCarried(context.config);
  for (const auto& ancestor : context.config.ancestors)
    compiler += ancestor->target.identity + digestFile(ancestor->jar);
  for (const auto& jar : config::javaLibraries(context.config)) compiler += digestFile(jar);
  std::vector<std::string> digests;
  for (const api::SourceFile& source : sources) digests.push_back(digestValues(source.path, source.text));
  const std::string key = digestValues("zipped classes", compiler, digests, largestCompressedClass);
  if (const auto cached = context.cache.find(key)) return cached->file;

  context.progress("Compiling the Java");
  const JarPart part = context.cache.scratchPath("classes.zip");
  writePart(part, withCarried(context, compileForOldestJava(context, sources, compiler)));
  return context.cache.store(key, part, {}).file;
}

}  // namespace sunda::driver
