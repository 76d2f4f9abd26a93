#pragma once

#include <deque>
#include <unordered_map>
#include <unordered_set>
#include <vector>

namespace sunda::driver {

/// Maps every node that a root leads to, and that leads to a fault, to its nearest faulty node.
/// It visits each edge once, however many roots there are. `successors(node)` returns a vector of nodes.
template <class Node, class Successors, class IsFaulty>
std::unordered_map<Node, Node> findReachedFaults(const std::vector<Node>& roots, const Successors& successors,
                                                 const IsFaulty& isFaulty) {
  std::unordered_map<Node, std::vector<Node>> predecessors;
  std::unordered_map<Node, Node> faults;
  std::deque<Node> affected;

  std::vector<Node> unvisited = roots;
  std::unordered_set<Node> seen(roots.begin(), roots.end());
  while (!unvisited.empty()) {
    const Node node = unvisited.back();
    unvisited.pop_back();
    if (isFaulty(node)) {
      faults.emplace(node, node);
      affected.push_back(node);
      continue;
    }
    for (const Node& next : successors(node)) {
      predecessors[next].push_back(node);
      if (seen.insert(next).second) unvisited.push_back(next);
    }
  }

  for (; !affected.empty(); affected.pop_front()) {
    const Node fault = faults.at(affected.front());
    for (const Node& user : predecessors[affected.front()]) {
      if (faults.emplace(user, fault).second) affected.push_back(user);
    }
  }
  return faults;
}

}  // namespace sunda::driver
