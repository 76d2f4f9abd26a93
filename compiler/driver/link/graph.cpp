#include "driver/link/graph.hpp"

#include <algorithm>

#include "driver/platform/platform.hpp"
#include "driver/reach.hpp"

// Tells which thunks would fail to link. With `int missing();` declared but defined nowhere:
//
//   inline int helper() { return missing(); }
//
// the graph has the path: thunk's symbol -> its section -> `helper` -> its section -> `missing`. That last symbol has
// no definition in any object or library, so the thunk is dropped and the report names `missing()`. Other thunks of the
// same object are not affected, since the linker discards each section that the table does not reach.
namespace sunda::driver {

void SymbolGraph::addObject(const Object& object) {
  const auto firstPiece = static_cast<NodeId>(nodes_.size());
  nodes_.resize(nodes_.size() + object.pieces.size());

  std::vector<NodeId> symbolNodes;
  for (const Object::Symbol& symbol : object.symbols) {
    const NodeId id = symbolNodes.emplace_back(nodeFor(symbol.name));
    Node& node = nodes_[id];
    (symbol.piece ? node.hasAddress : node.needsAddress) |= symbol.isAddress;
    node.isRequired |= !symbol.isWeak;
    // As in the linker, the first definition wins, unless it is weak and a later one is not.
    if (symbol.piece && (!node.definition || (node.isWeaklyDefined && !symbol.isWeak))) {
      node.definition = firstPiece + *symbol.piece;
      node.isWeaklyDefined = symbol.isWeak;
    }
  }
  for (std::size_t i = 0; i < object.pieces.size(); ++i) {
    std::vector<NodeId>& needs = nodes_[firstPiece + i].needs;
    for (const std::uint32_t piece : object.pieces[i].pieces) needs.push_back(firstPiece + piece);
    for (const std::uint32_t index : object.pieces[i].symbols) {
      const Object::Symbol& symbol = object.symbols[index];
      // A weak reference is allowed to stay null.
      if (symbol.piece || !symbol.isWeak) needs.push_back(symbolNodes[index]);
    }
  }
  for (const std::uint32_t piece : object.startPieces) startPieces_.push_back(firstPiece + piece);
}

void SymbolGraph::load(const ArchiveMember& member) {
  if (loadedMembers_.insert(&member).second) addObject(member.read());
}

void SymbolGraph::addFallback(std::string_view symbol) { nodes_[nodeFor(symbol)].hasFallback = true; }

void SymbolGraph::addNeed(std::string_view user, std::string_view needed) {
  const NodeId target = nodeFor(needed);
  nodes_[nodeFor(user)].needs.push_back(target);
}

bool SymbolGraph::defines(std::string_view symbol) const {
  const auto found = symbols_.find(symbol);
  return found != symbols_.end() && nodes_[found->second].definition;
}

std::vector<std::string> SymbolGraph::undefinedSymbols() const {
  std::vector<std::string> undefined;
  for (const Node& node : nodes_) {
    if (!node.symbol.empty() && !node.definition) undefined.emplace_back(node.symbol);
  }
  std::ranges::sort(undefined);
  return undefined;
}

std::map<std::string, std::string> SymbolGraph::findMissing(const std::vector<std::string>& symbols) {
  std::vector<NodeId> roots;
  roots.reserve(symbols.size());
  for (const std::string& symbol : symbols) roots.push_back(nodeFor(symbol));
  const std::vector<std::string> lacking = findMissingFrom(roots);
  std::map<std::string, std::string> missing;
  for (std::size_t i = 0; i < roots.size(); ++i) {
    if (!lacking[i].empty()) missing[symbols[i]] = lacking[i];
  }
  return missing;
}

std::vector<std::string> SymbolGraph::findMissingAtStart() {
  // A copy, since a static library's member may add more.
  std::vector<std::string> missing = findMissingFrom(std::vector(startPieces_));
  std::erase(missing, "");
  return missing;
}

std::vector<std::string> SymbolGraph::findAllMissing() {
  std::vector<std::string> missing;
  // The list grows, as the members of static libraries are loaded.
  for (NodeId id = 0; id < nodes_.size(); ++id) {
    if (nodes_[id].isRequired && isMissing(id)) missing.emplace_back(nodes_[id].symbol);
  }
  return missing;
}

std::vector<std::string> SymbolGraph::findFalseImports() const {
  std::vector<std::string> symbols;
  for (const Node& node : nodes_) {
    if (node.definition && node.needsAddress && !node.hasAddress) symbols.emplace_back(node.symbol);
  }
  return symbols;
}

std::vector<std::string> SymbolGraph::findMissingFrom(const std::vector<NodeId>& roots) {
  const auto successors = [&](NodeId id) {
    const Node& node = nodes_[id];
    std::vector<NodeId> needs = node.needs;
    if (node.definition) needs.push_back(*node.definition);
    std::erase_if(needs, [&](NodeId need) { return nodes_[need].hasFallback; });
    return needs;
  };
  const auto faults = findReachedFaults(roots, successors, [&](NodeId id) { return isMissing(id); });

  std::vector<std::string> missing;
  for (const NodeId root : roots) {
    const auto fault = faults.find(root);
    missing.emplace_back(fault == faults.end() ? "" : nodes_[fault->second].symbol);
  }
  return missing;
}

SymbolGraph::NodeId SymbolGraph::nodeFor(std::string_view symbol) {
  const auto [entry, isNew] = symbols_.try_emplace(symbol, nodes_.size());
  if (isNew) nodes_.push_back({.symbol = entry->getKey()});
  return entry->second;
}

/// Loads the static library member that defines the symbol, if there is one, since it may need others in turn.
bool SymbolGraph::isMissing(NodeId id) {
  const std::string_view symbol = nodes_[id].symbol;
  if (symbol.empty() || nodes_[id].definition) return false;
  const Libraries::Provider* provider = libraries_.find(symbol);
  if (provider == nullptr) return !isTypeInfo(symbol) && !libraries_.platform().isDefinedByLinker(symbol);
  if (provider->member != nullptr) load(*provider->member);
  return false;
}

}  // namespace sunda::driver
