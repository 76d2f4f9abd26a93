#pragma once

#include <llvm/ADT/StringMap.h>

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "driver/link/binary.hpp"
#include "driver/link/libraries.hpp"

namespace sunda::driver {

/// What refers to what in the library's objects. It tells which code can link without running the linker.
class SymbolGraph {
 public:
  explicit SymbolGraph(const Libraries& libraries) : libraries_(libraries) {}

  /// Objects are added in the order in which they are linked.
  void addObject(const Object& object);
  /// Adds a static library's member, unless it has been.
  void load(const ArchiveMember& member);
  bool hasLoaded(const ArchiveMember& member) const { return loadedMembers_.contains(&member); }

  /// Says that a library can stand in for the objects' definition of a symbol, so that it lacks nothing.
  void addFallback(std::string_view symbol);
  /// Makes whatever needs `user` need `needed` too.
  void addNeed(std::string_view user, std::string_view needed);

  /// Whether an object defines it.
  bool defines(std::string_view symbol) const;
  /// The symbols that objects refer to and none defines, sorted.
  std::vector<std::string> undefinedSymbols() const;
  /// For each of `symbols` that reaches one that nothing defines, that missing symbol.
  /// Their own fallbacks do not count.
  std::map<std::string, std::string> findMissing(const std::vector<std::string>& symbols);
  /// The missing symbols that the objects' own start-up code reaches.
  std::vector<std::string> findMissingAtStart();
  /// Every symbol that an object needs and nothing defines, whether or not the library would reach it.
  std::vector<std::string> findAllMissing();
  /// The symbols that one object defines, and another takes for a DLL's.
  std::vector<std::string> findFalseImports() const;

 private:
  using NodeId = std::uint32_t;

  /// A symbol, or a piece of an object.
  struct Node {
    std::string_view symbol;
    std::optional<NodeId> definition;
    bool isWeaklyDefined = false;
    bool hasFallback = false;
    bool needsAddress = false;
    bool hasAddress = false;
    bool isRequired = false;  ///< An object names it, and not weakly.
    std::vector<NodeId> needs;
  };

  NodeId nodeFor(std::string_view symbol);
  bool isMissing(NodeId id);
  /// For each root, a missing symbol that it reaches, or an empty string.
  std::vector<std::string> findMissingFrom(const std::vector<NodeId>& roots);

  const Libraries& libraries_;
  std::vector<Node> nodes_;
  std::vector<NodeId> startPieces_;
  llvm::StringMap<NodeId> symbols_;
  std::set<const ArchiveMember*> loadedMembers_;
};

}  // namespace sunda::driver
