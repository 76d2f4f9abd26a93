#include "driver/link/mangling.hpp"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringRef.h>
#include <llvm/Demangle/ItaniumDemangle.h>
#include <llvm/Support/Allocator.h>

#include <cstdlib>
#include <type_traits>

namespace sunda::driver {
namespace {

namespace tree = llvm::itanium_demangle;

/// Makes the nodes of a parsed symbol, and notes whether one is the old string, which has an abbreviation of its own.
class Nodes {
 public:
  bool hasOldString = false;

  void reset() { memory_.Reset(); }
  void* allocateNodeArray(std::size_t count) { return memory_.Allocate(count * sizeof(void*), alignof(void*)); }

  template <class Node, class... Arguments>
  Node* makeNode(Arguments&&... arguments) {
    if constexpr (std::is_same_v<Node, tree::SpecialSubstitution>) {
      hasOldString |=
          ((arguments == tree::SpecialSubKind::string || arguments == tree::SpecialSubKind::basic_string), ...);
    }
    return new (memory_.Allocate<Node>()) Node(std::forward<Arguments>(arguments)...);
  }

 private:
  llvm::BumpPtrAllocator memory_;
};

/// GCC and Clang write a name such as `std::is_signed<T>::value` by different grammars, and qualify it differently.
/// This reads either, and makes them all alike.
class Parser : public tree::AbstractManglingParser<Parser, Nodes> {
 public:
  Parser(std::string_view symbol, bool isGccs)
      : AbstractManglingParser(symbol.begin(), symbol.end()), isGccs_(isGccs) {}

  // NOLINTNEXTLINE(bugprone-derived-method-shadowing-base-method): the base calls it through its template argument.
  tree::Node* parseUnresolvedName(bool isGlobal) {
    const bool isParsed = isGccs_ && consumeIf("sr") ? parseType() != nullptr && parseBaseUnresolvedName() != nullptr
                                                     : AbstractManglingParser::parseUnresolvedName(isGlobal) != nullptr;
    return isParsed ? make<tree::NameType>("?") : nullptr;
  }

 private:
  bool isGccs_;
};

}  // namespace

void StringAbis::add(std::string_view symbol) {
  const llvm::StringRef name = symbol;
  if (!name.starts_with("_Z")) return;
  hasNew |= name.contains("St7__cxx11") || name.contains("B5cxx11");
  hasOld |= name.contains("St4listI");
  if (hasOld || !(name.contains("Ss") || name.contains("Sb"))) return;
  Parser parser(symbol, /*isGccs=*/true);
  hasOld = parser.parse() != nullptr && parser.ASTAllocator.hasOldString;
}

void StringAbis::add(const StringAbis& other) {
  hasOld |= other.hasOld;
  hasNew |= other.hasNew;
}

std::string instanceKey(const std::string& symbol) {
  if (!symbol.starts_with("_Z")) return "";
  Parser clangs(symbol, /*isGccs=*/false);
  Parser gccs(symbol, /*isGccs=*/true);
  const tree::Node* root = clangs.parse();
  if (root == nullptr) root = gccs.parse();
  if (root == nullptr || root->getKind() != tree::Node::KFunctionEncoding) return "";
  // NOLINTNEXTLINE(cppcoreguidelines-pro-type-static-cast-downcast): the nodes have kinds, and no RTTI.
  const auto& function = static_cast<const tree::FunctionEncoding&>(*root);
  if (function.getName()->getKind() != tree::Node::KNameWithTemplateArgs) return "";

  tree::OutputBuffer text;
  if (function.getReturnType() != nullptr) function.getReturnType()->print(text);
  text << ' ';
  function.getName()->print(text);
  text << '(';
  function.getParams().printWithComma(text);
  text << ')' << static_cast<int>(function.getCVQuals()) << static_cast<int>(function.getRefQual());
  std::string key(static_cast<std::string_view>(text));
  std::free(text.getBuffer());
  return key;
}

bool isLocalToFile(std::string_view symbol) {
  llvm::StringRef name = symbol;
  if (!name.consume_front("_Z")) return false;
  if (name.contains("_GLOBAL__N")) return true;
  // Past the marks of a temporary, a local name and a nested name, and then past each namespace.
  name.consume_front("GR");
  name = name.ltrim("ZN");
  for (std::size_t length = 0; !name.consumeInteger(10, length);) name = name.substr(length);
  return name.starts_with("L");
}

bool describesClass(std::string_view symbol) {
  return llvm::is_contained({"_ZTV", "_ZTI", "_ZTS", "_ZTT", "_ZTC"}, symbol.substr(0, 4));
}

bool isStandard(std::string_view symbol) {
  llvm::StringRef name = symbol;
  if (!name.consume_front("_Z")) return false;
  // Past the marks of a local name, a nested name and a const method.
  name = name.drop_front(describesClass(symbol) ? 2 : 0).ltrim("ZNK");
  // Some of its classes have abbreviations, which begin as `std::` does.
  return name.starts_with("S") || name.starts_with("9__gnu_cxx");
}

}  // namespace sunda::driver
