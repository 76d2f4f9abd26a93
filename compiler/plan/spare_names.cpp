#include "plan/spare_names.hpp"

#include <llvm/ADT/StringExtras.h>

#include <algorithm>
#include <numeric>
#include <tuple>
#include <unordered_map>

#include "binding/words.hpp"

namespace sunda::plan {
namespace {

std::string wordOf(const api::Type& type) {
  std::vector<std::string> words;
  for (llvm::StringRef rest = type.written; !rest.empty();) {
    const llvm::StringRef name =
        rest.take_while([](char each) { return llvm::isAlnum(each) || each == '_'; });
    rest = rest.drop_front(std::max<std::size_t>(1, name.size()));
    const bool isQualifier = name == "const" || name.starts_with("_N") || rest.starts_with("::");
    if (!name.empty() && !isQualifier) words.push_back(name.str());
  }
  if (type.is(api::Type::Kind::Pointer)) words.emplace_back("ptr");
  return binding::join(words, "_");
}

/// Its signature, with a mark in the name for each parameter that has a sign.
binding::Signature signlessKeyOf(const binding::Method& method) {
  binding::Signature key = method.signature();
  for (const binding::Parameter& parameter : method.parameters)
    key.name += parameter.sign == binding::Sign::None ? '-' : '+';
  return key;
}

}  // namespace

std::vector<std::string> parameterWordsOf(const api::Function& function) {
  return binding::mapped(function.parameters,
                         [](const api::Parameter& each) { return wordOf(each.type); });
}

std::string originWordOf(const api::Function& function) {
  if (!function.operatorSymbol.empty() || function.kind == api::Function::Kind::Conversion)
    return "operator";
  if (function.parent != nullptr) return "method";
  return function.namespaces.empty() ? "function" : function.namespaces.back();
}

std::string spareSuffix(const binding::Subject& loser, const binding::Subject& winner) {
  std::string suffix;
  for (std::size_t i = 0; i < loser.parameterWords.size(); ++i) {
    const std::string& word = loser.parameterWords[i];
    if (i >= winner.parameterWords.size() || word != winner.parameterWords[i]) suffix += "_" + word;
  }
  const bool isOfOtherOrigin = !loser.originWord.empty() && loser.originWord != winner.originWord;
  return suffix.empty() && isOfOtherOrigin ? "_" + loser.originWord : suffix;
}

std::vector<std::size_t> inOrderOfClaim(const std::vector<binding::Method>& methods,
                                        bool prefersSigned) {
  std::unordered_map<binding::Signature, std::size_t> firstAlike;
  std::vector<std::tuple<binding::Rank, std::size_t, std::ptrdiff_t>> keys;
  for (const binding::Method& method : methods) {
    auto& [rank, place, unsignedCount] = keys.emplace_back(method.rank, keys.size(), 0);
    if (!prefersSigned) continue;
    binding::Signature key = signlessKeyOf(method);
    key.name += std::to_string(static_cast<int>(rank));
    place = firstAlike.try_emplace(std::move(key), place).first->second;
    unsignedCount =
        std::ranges::count(method.parameters, binding::Sign::Unsigned, &binding::Parameter::sign);
  }
  std::vector<std::size_t> order(methods.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](std::size_t i) { return keys[i]; });
  return order;
}

}  // namespace sunda::plan
