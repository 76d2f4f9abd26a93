#pragma once

#include <map>
#include <string>
#include <vector>

#include "driver/link/graph.hpp"
#include "driver/link/linked.hpp"

namespace sunda::driver {

/// Makes the native libraries of a binding and of those that inherit it behave as one program.
///
/// Each exports the data that any file may define: inline variables, the statics of inline functions, and type
/// information. It also exports all that its source files and static libraries define. A later one imports those.
class SharedSymbols {
 public:
  SharedSymbols(const Context& context, const Libraries& libraries, SymbolGraph& graph)
      : context_(context), libraries_(libraries), graph_(graph) {}

  void addThunks(const Object& object);
  void addSource(const Object& object);

  /// The members of static libraries that have their own copy of an inherited variable. They must be linked as objects,
  /// to import it. The files that they are then taken from get empty substitutes.
  std::vector<std::string> takeMembersToRewrite(Substitutes& substitutes);

  /// Decides what to export, and adds to `sharings` where the objects need a change for it.
  void choose(Sharings& sharings, std::vector<std::string>& warnings);

  /// `withMembers` includes what the static libraries define.
  [[nodiscard]] std::vector<std::string> exports(bool withMembers) const;

  /// C++ for the functions that give a thread-local's address, where a library cannot import one.
  [[nodiscard]] std::string printAccessors() const;

  /// Notes which of those the linked library really exports.
  void describe(Linked& linked) const;

 private:
  struct Offer {
    Object::Symbol::Kind kind = Object::Symbol::Kind::Function;
    bool isSharableData = false;
    bool isOfMember = false;
  };

  void offer(const Object::Symbol& symbol, bool isOfMember);
  void offerMembers(std::vector<std::string>& warnings);
  void loadMembers();
  [[nodiscard]] bool hasOwnCopy(const Object::Symbol& symbol) const;
  [[nodiscard]] bool needsAccessor(const Offer& offer) const;
  void warnOfTwoCopies(std::vector<std::string>& warnings) const;

  const Context& context_;
  const Libraries& libraries_;
  SymbolGraph& graph_;
  std::map<std::string, Offer> offers_;
  std::set<const ArchiveMember*> rewritten_;
  std::set<std::string> memberDigests_;
};

}  // namespace sunda::driver
