#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <tuple>
#include <vector>

#include "api/clause.hpp"

/// What the generator hands to the build, and what it hears back.
namespace sunda::api {

/// C++ that thunks share, such as a class. It is printed once in each file that needs it, before its users.
struct Snippet {
  std::string name;
  std::string text;
};

/// One `extern "C"` function for Java to call.
struct Thunk {
  std::string symbol;
  /// Thunks of one group are compiled together, and stay together when other groups change.
  std::string group;
  /// Whole definitions of `symbol`, best first. The first that compiles is used.
  std::vector<std::string> definitions;
  std::vector<Snippet> snippets;
};

struct Verdict {
  enum class Status : std::uint8_t { Built, DoesNotCompile, DoesNotLink };

  Status status = Status::Built;
  std::string reason;          ///< Clang's message or the missing symbol, then what the user can do.
  std::size_t definition = 0;  ///< Which one was used.
  bool isLeaf = false;         ///< Its optimised code has no call, loop, throw or aligned vector access.
};

struct SourceFile {
  std::string path;  ///< Relative: `demo/Pen.java`.
  std::string text;
  /// A digest of all in the binding's other files that can change what javac makes of this one.
  std::string surroundings = {};

  static auto fields(auto& self) { return std::tie(self.path, self.text, self.surroundings); }
};

/// One entry of report.json.
struct ReportEntry {
  std::string name;
  std::string kind;       ///< `function`, `class`, `enum`, `field`, `variable`, `macro` or `template`.
  std::string signature;  ///< For functions.
  std::string location;   ///< `file:line`
  bool isBound = false;
  /// If bound: `demo.Pen`, or the Java signatures joined by `; `, as in `int demo.Pen.ink(int)`.
  std::string java;
  std::string reason;  ///< Why it is skipped; or, if it is bound, the overload that Java calls in its place.
  std::vector<Clause> contract = {};
  /// If only some of the jar's targets have it: those, and why each other has not.
  std::vector<std::string> platforms = {};
  std::map<std::string, std::string> absences = {};

  static auto fields(auto& self) {
    return std::tie(self.name, self.kind, self.signature, self.location, self.isBound, self.java, self.reason,
                    self.contract, self.platforms, self.absences);
  }
};

struct NativeLibrary {
  /// C++ that defines its table. It includes <sunda/table.hpp> and none of the user's headers.
  std::string table;
  /// Its path in the jar: `demo/internal/linux-x86_64/libsunda_api.so`.
  std::string resource;
};

struct Products {
  std::vector<NativeLibrary> libraries;  ///< One for each target.
  std::vector<SourceFile> java;
  std::vector<ReportEntry> report;
  std::vector<std::string> warnings;
};

}  // namespace sunda::api
