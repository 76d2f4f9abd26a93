#include "plan/spare_names.hpp"

#include <llvm/ADT/StringExtras.h>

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

}  // namespace

std::vector<std::string> parameterWordsOf(const api::Function& function) {
  return binding::mapped(function.parameters,
                         [](const api::Parameter& each) { return wordOf(each.type); });
}

std::string spareSuffix(const binding::Subject& loser, const binding::Subject& winner) {
  std::string suffix;
  for (std::size_t i = 0; i < loser.parameterWords.size(); ++i) {
    const std::string& word = loser.parameterWords[i];
    if (i >= winner.parameterWords.size() || word != winner.parameterWords[i]) suffix += "_" + word;
  }
  return suffix;
}

}  // namespace sunda::plan
