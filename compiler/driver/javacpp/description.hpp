#pragma once

#include <map>
#include <string>
#include <tuple>
#include <vector>

/// What the Java tool says of the classes that `--javacpp` names. See Description.java.
namespace sunda::driver {

/// Lists of values, by JavaCPP's keys: `platform.include` for an annotation, or `pointerTypes` for an Info.
using JavacppSettings = std::map<std::string, std::vector<std::string>>;

inline const std::vector<std::string>& valuesOf(const JavacppSettings& settings, const std::string& key) {
  static const std::vector<std::string> none;
  const auto found = settings.find(key);
  return found == settings.end() ? none : found->second;
}

struct Info {
  std::vector<std::string> names;  ///< An empty one stands for all declarations.
  JavacppSettings settings;

  static auto fields(auto& self) { return std::tie(self.names, self.settings); }
};

struct Preset {
  std::string name;
  std::string binding;       ///< The jar with Sunda's binding of an inherited one, if the class path has it.
  JavacppSettings settings;  ///< Without those that it inherits.
  std::vector<Info> infos;

  static auto fields(auto& self) { return std::tie(self.name, self.binding, self.settings, self.infos); }
};

struct Description {
  std::vector<std::string> classes;
  std::vector<std::string> nativeClasses;
  std::vector<std::string> carriedClasses;
  std::map<std::string, std::string> sources;  ///< The files of hand-written classes that are not compiled yet.
  /// The full name of each compiled class that an Info names, by how it does.
  std::map<std::string, std::string> compiledTypes;
  bool hasHandWrittenCode = false;
  JavacppSettings settings;
  std::vector<Preset> presets;  ///< The one to build, after those that it inherits.

  static auto fields(auto& self) {
    return std::tie(self.classes, self.nativeClasses, self.carriedClasses, self.sources, self.compiledTypes,
                    self.hasHandWrittenCode, self.settings, self.presets);
  }
};

}  // namespace sunda::driver
