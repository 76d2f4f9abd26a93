#include "emit/surroundings.hpp"

#include <map>

#include "binding/words.hpp"

// Generated code uses the classes that it names, those in the members that it inherits, and the
// supertypes of all these. Of their methods it uses only those that it calls by name. Hand-written
// code may use anything.
namespace sunda::emit {
namespace {

/// All that other files can see of a file.
std::string outlineOf(const JavaFile& file) {
  std::string outline = file.frame;
  for (const auto& [name, declarations] : file.methods) outline += declarations;
  return binding::digestOf(outline);
}

class Neighbours {
 public:
  explicit Neighbours(const std::vector<JavaFile>& files) {
    for (const JavaFile& file : files) files_.emplace(file.source.path, &file);
  }

  [[nodiscard]] std::string around(const JavaFile& file) const {
    Files lineage;
    addWithSupertypes(file.source.path, lineage);
    std::string seen;
    Files used;
    for (const auto& [path, ancestor] : lineage) {
      seen += outlineOf(*ancestor);
      for (const std::string& each : ancestor->named) addWithSupertypes(each, used);
    }
    for (const auto& [path, other] : used) {
      seen += other->frame;
      for (const std::string& name : file.calls) {
        if (const auto method = other->methods.find(name); method != other->methods.end())
          seen += method->second;
      }
    }
    return seen;
  }

 private:
  using Files = std::map<std::string_view, const JavaFile*>;

  void addWithSupertypes(std::string_view path, Files& files) const {
    const auto file = files_.find(path);
    if (file == files_.end() || !files.insert(*file).second) return;
    for (const std::string& each : file->second->supertypes) addWithSupertypes(each, files);
  }

  Files files_;
};

}  // namespace

std::vector<api::SourceFile> withSurroundings(std::vector<JavaFile> generated,
                                              const std::vector<api::SourceFile>& handWritten) {
  std::string byHand;
  for (const api::SourceFile& file : handWritten) byHand += binding::digestOf(file.text);
  std::string outlines;
  for (const JavaFile& file : generated) outlines += outlineOf(file);
  const std::string everything = binding::digestOf(byHand + outlines);

  const Neighbours neighbours(generated);
  for (JavaFile& file : generated) {
    file.source.surroundings =
        file.hasHandWrittenCode ? everything : binding::digestOf(byHand + neighbours.around(file));
  }
  std::vector<api::SourceFile> sources;
  sources.reserve(generated.size() + handWritten.size());
  for (JavaFile& file : generated) sources.push_back(std::move(file.source));
  for (const api::SourceFile& file : handWritten)
    sources.emplace_back(file).surroundings = everything;
  return sources;
}

}  // namespace sunda::emit
