#include "driver/inherit/shared_symbols.hpp"

#include <fmt/format.h>
#include <llvm/ADT/STLExtras.h>
#include <llvm/Demangle/Demangle.h>

#include <ranges>

#include "driver/inherit/cpp_library.hpp"
#include "driver/judge/protocol.hpp"
#include "driver/platform/platform.hpp"
#include "support/digest.hpp"
#include "support/files.hpp"

namespace sunda::driver {
namespace {

using Kind = Object::Symbol::Kind;

/// The compiler's helpers, Sunda's own symbols, and the standard library's tags and tables.
bool hasNoIdentity(const Object::Symbol& symbol) {
  const llvm::StringRef name = symbol.name;
  if (name.contains('.') || name.contains('$') || name.starts_with("__odr_asan") || name.contains("sunda_"))
    return true;
  return symbol.isWeak && (name.starts_with("__") || name.contains("5sunda") || isStandard(name));
}

}  // namespace

void SharedSymbols::offer(const Object::Symbol& symbol, bool isOfMember) {
  // A guard goes with its variable, and never by itself.
  if (!symbol.piece || hasNoIdentity(symbol) || isGuard(symbol.name)) return;
  offers_.try_emplace(symbol.name, symbol.kind, symbol.isSharableData && !isOfMember, isOfMember);
}

void SharedSymbols::addThunks(const Object& object) {
  for (const Object::Symbol& symbol : object.symbols) {
    const bool isMereTable = describesClass(symbol.name) && !isTypeInfo(symbol.name);
    if (symbol.kind != Kind::Function && !isMereTable && !isLocalToFile(symbol.name)) offer(symbol, false);
  }
}

void SharedSymbols::addSource(const Object& object) {
  for (const Object::Symbol& symbol : object.symbols) offer(symbol, false);
}

void SharedSymbols::loadMembers() {
  for (const Libraries::StaticMember& each : libraries_.staticMembers()) {
    if (each.input->isWhole) graph_.load(*each.member);
  }
  if (!libraries_.staticMembers().empty()) graph_.findAllMissing();
}

bool SharedSymbols::hasOwnCopy(const Object::Symbol& symbol) const {
  const bool isVariable = symbol.kind == Kind::Variable || symbol.kind == Kind::ThreadLocal;
  return symbol.piece && isVariable && libraries_.isInherited(symbol.name);
}

std::vector<std::string> SharedSymbols::takeMembersToRewrite(Substitutes& substitutes) {
  if (context_.config.ancestors.empty()) return {};
  loadMembers();
  const auto canImport = [&](const Object::Symbol& symbol) {
    return symbol.isSharableData && libraries_.isInherited(symbol.name);
  };
  std::set<const LinkInputs::File*> wholes;
  for (const auto& [member, input] : libraries_.staticMembers()) {
    if (!graph_.hasLoaded(*member) || llvm::none_of(member->read().symbols, canImport)) continue;
    if (!input->isWhole) rewritten_.insert(member);
    if (input->isWhole && !input->flags.empty()) wholes.insert(input);
  }

  std::vector<std::string> objects;
  for (const auto& [member, input] : libraries_.staticMembers()) {
    if (wholes.contains(input)) rewritten_.insert(member);
    if (rewritten_.contains(member)) objects.push_back(member->bytes.str());
  }
  for (const LinkInputs::File* input : wholes) {
    for (const std::string& flag : input->flags) substitutes[flag] = storeObject(context_.cache, "!<arch>\n");
  }
  return objects;
}

void SharedSymbols::offerMembers(std::vector<std::string>& warnings) {
  loadMembers();
  std::set<const LinkInputs::File*> importLibraries;
  std::vector<std::pair<Libraries::StaticMember, Object>> linked;
  for (const Libraries::StaticMember& each : libraries_.staticMembers()) {
    if (!graph_.hasLoaded(*each.member)) continue;
    const Object& object = linked.emplace_back(each, each.member->read()).second;
    if (llvm::any_of(object.symbols, [](const Object::Symbol& symbol) { return symbol.piece && symbol.isAddress; }))
      importLibraries.insert(each.input);
  }

  std::set<const LinkInputs::File*> told;
  for (const auto& [each, object] : linked) {
    if (importLibraries.contains(each.input)) continue;
    for (const Object::Symbol& symbol : object.symbols) offer(symbol, true);
    if (!object.hasVariables) continue;
    const std::string& digest = *memberDigests_.insert(digestBytes(each.member->bytes)).first;
    const auto holder = llvm::find_if(context_.config.ancestors, [&](const auto& ancestor) {
      return std::ranges::binary_search(ancestor->target.native.staticMembers, digest);
    });
    const auto copy = llvm::find_if(object.symbols, [&](const Object::Symbol& symbol) {
      return hasOwnCopy(symbol) && !isGuard(symbol.name) &&
             !(symbol.isSharableData && rewritten_.contains(each.member));
    });
    if (holder != context_.config.ancestors.end() && told.insert(each.input).second) {
      warnings.push_back(fmt::format(
          "{} is linked both here and into the binding {}, so each has its own copy of that library's variables. Make "
          "it a shared library, or neither hide its symbols nor link it whole.",
          displayPath(each.input->path), (*holder)->package));
    } else if (copy != object.symbols.end() && told.insert(each.input).second) {
      warnings.push_back(fmt::format(
          "{} has its own copy of {}, which it was compiled not to share with the inherited binding. Compile its "
          "files with --source in place of linking it.",
          displayPath(each.input->path), llvm::demangle(copy->name)));
    }
  }
}

void SharedSymbols::warnOfTwoCopies(std::vector<std::string>& warnings) const {
  std::map<std::string_view, const config::Ancestor*> holders;
  for (const auto& ancestor : context_.config.ancestors) {
    const config::manifest::Native& native = ancestor->target.native;
    for (const std::string& symbol : llvm::concat<const std::string>(native.variables, native.threadLocals)) {
      const config::Ancestor& first = *holders.emplace(symbol, ancestor.get()).first->second;
      const bool areJoined =
          libraries_.platform().interposes() && !first.target.ancestors.empty() && !ancestor->target.ancestors.empty();
      if (&first == ancestor.get() || areJoined || isGuard(symbol) || libraries_.find(symbol)->isInSharedLibrary)
        continue;
      warnings.push_back(fmt::format(
          "the bindings {0} and {1} each have their own copy of {2}, and this one uses that of {0}. To have one copy, "
          "build {1} with --inherit for {0}.",
          first.package, ancestor->package, llvm::demangle(symbol)));
      break;
    }
  }
}

void SharedSymbols::choose(Sharings& sharings, std::vector<std::string>& warnings) {
  const bool interposes = libraries_.platform().interposes();
  offerMembers(warnings);
  warnOfTwoCopies(warnings);

  const auto names = std::views::keys(offers_);
  const std::map<std::string, std::string> unlinkable = graph_.findMissing({names.begin(), names.end()});
  std::erase_if(offers_, [&](const auto& each) {
    // An export would take the place of a shared library's own definition.
    const Libraries::Provider* provider = libraries_.find(each.first);
    return unlinkable.contains(each.first) || libraries_.isInherited(each.first) ||
           (interposes && provider != nullptr && provider->isInSharedLibrary);
  });
  for (const auto& [symbol, offer] : std::map(offers_)) {
    if (offer.kind == Kind::Function || !graph_.defines(guardOf(symbol))) continue;
    Offer& guard = offers_[guardOf(symbol)] = offer;
    if (guard.kind == Kind::Constant) guard.kind = Kind::Variable;
  }

  // What the first binding never used, two that inherit it may both have. The loader then picks one copy.
  const bool isHeir = !context_.config.ancestors.empty();
  for (const auto& [symbol, offer] : offers_) {
    if (!offer.isOfMember)
      sharings.emplace(symbol, isHeir && offer.isSharableData ? Sharing::Unique : Sharing::Exported);
  }
}

bool SharedSymbols::needsAccessor(const Offer& offer) const {
  return offer.kind == Kind::ThreadLocal && !libraries_.platform().interposes();
}

std::vector<std::string> SharedSymbols::exports(bool withMembers) const {
  std::vector<std::string> symbols;
  for (const auto& [symbol, offer] : offers_) {
    if (withMembers || !offer.isOfMember) symbols.push_back(needsAccessor(offer) ? accessorOf(symbol) : symbol);
  }
  return symbols;
}

std::string SharedSymbols::printAccessors() const {
  std::string code;
  for (const auto& [symbol, offer] : offers_) {
    if (!needsAccessor(offer)) continue;
    code += fmt::format(
        "extern __thread char sundaLocal{0} __asm__({1:?});\nextern \"C\" void* {2}() {{ return &sundaLocal{0}; }}\n",
        code.size(), symbol, accessorOf(symbol));
  }
  return code;
}

void SharedSymbols::describe(Linked& linked) const {
  const std::filesystem::path file = context_.cache.scratchPath("linked");
  writeFile(file, linked.library);
  const SharedLibrary library = libraries_.platform().readSharedLibrary(file).value();
  std::set<std::string> exported;
  for (const SharedLibrary::Export& each : library.exports) exported.insert(each.name);

  config::manifest::Native& native = linked.native;
  for (const auto& [symbol, offer] : offers_) {
    if (!exported.contains(needsAccessor(offer) ? accessorOf(symbol) : symbol)) continue;
    if (offer.kind == Kind::Function) native.functions.push_back(symbol);
    if (offer.kind == Kind::Constant) native.constants.push_back(symbol);
    if (offer.kind == Kind::Variable) native.variables.push_back(symbol);
    if (offer.kind == Kind::ThreadLocal) native.threadLocals.push_back(symbol);
    if (needsAccessor(offer)) native.functions.push_back(accessorOf(symbol));
  }
  for (const std::string& symbol : exported) {
    if (symbol.starts_with(kWrapPrefix) && !offers_.contains(symbol)) native.functions.push_back(symbol);
  }
  std::ranges::sort(native.functions);
  native.staticMembers.assign(memberDigests_.begin(), memberDigests_.end());
}

}  // namespace sunda::driver
