#include "plan/contracts/wording.hpp"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Regex.h>

namespace sunda::plan::wording {
namespace {

constexpr llvm::StringLiteral kDestroying = "delete destroy dispose free";

/// `TF_NewHTTPClient2` is `tf`, `new`, `http` and `client`.
std::vector<std::string> wordsOf(llvm::StringRef name) {
  std::vector<std::string> words(1);
  for (std::size_t i = 0; i < name.size(); ++i) {
    const bool startsWord =
        llvm::isUpper(name[i]) && i > 0 &&
        (!llvm::isUpper(name[i - 1]) || (i + 1 < name.size() && llvm::isLower(name[i + 1])));
    if ((startsWord || !llvm::isAlpha(name[i])) && !words.back().empty()) words.emplace_back();
    if (llvm::isAlpha(name[i])) words.back() += llvm::toLower(name[i]);
  }
  return words;
}

/// A method's verb comes first. A C function's may follow any prefix.
bool hasVerb(const api::Function& function, llvm::StringRef verbs) {
  std::vector<std::string> words = wordsOf(function.name);
  if (function.kind != api::Function::Kind::Free) words.resize(1);
  return llvm::any_of(llvm::split(verbs, ' '),
                      [&](llvm::StringRef verb) { return llvm::is_contained(words, verb); });
}

bool anySentence(const api::Function& function, llvm::function_ref<bool(llvm::StringRef)> test) {
  if (function.comment.empty()) return false;
  llvm::SmallVector<llvm::StringRef> words;
  llvm::SplitString(function.comment, words);
  const std::string text = llvm::join(words, " ");
  llvm::SmallVector<llvm::StringRef> sentences;
  llvm::SplitString(text, sentences, ".;");
  return llvm::any_of(sentences, test);
}

bool isDestroyingVerb(llvm::StringRef word) {
  return llvm::is_contained(llvm::split(kDestroying, ' '), word);
}

}  // namespace

bool sets(const api::Function& function) { return hasVerb(function, "set"); }

bool stores(const api::Function& function) {
  return hasVerb(function,
                 "add append attach bind connect insert install push register set subscribe");
}

bool addsChild(const api::Function& function) {
  return hasVerb(function, "add append attach insert prepend push replace");
}

bool removes(const api::Function& function) {
  return !stores(function) &&
         hasVerb(function,
                 "clear detach disconnect erase pop release remove reset unbind uninstall unlink "
                 "unregister unset unsubscribe");
}

bool handsOut(const api::Function& function) {
  return removes(function) || hasVerb(function, "extract steal take");
}

bool asks(const api::Function& function) {
  return !stores(function) &&
         (hasVerb(function, "compare contains count equals find get has is lookup query") ||
          llvm::is_contained({"==", "!=", "<", ">", "<=", ">=", "<=>"}, function.operatorSymbol));
}

bool processes(const api::Function& function) {
  return !stores(function) &&
         hasVerb(function,
                 "apply calculate check compute convert copy decode draw dump encode evaluate "
                 "execute fetch fill handle load parse print process read render run save send "
                 "serialize serve update visit write");
}

bool makes(const api::Function& function) {
  return !asks(function) && hasVerb(function, "alloc clone create dup duplicate make new open");
}

bool copies(const api::Function& function) { return hasVerb(function, "clone copy dup duplicate"); }

bool isSettings(const api::Record& record) {
  return llvm::is_contained(
      llvm::split("builder config configuration factory options opts parameters params settings",
                  ' '),
      wordsOf(record.name).back());
}

bool destroys(const api::Function& function) {
  return !asks(function) && hasVerb(function, kDestroying);
}

bool destroysWhole(const api::Function& function, const api::Record& record) {
  if (!destroys(function)) return false;
  const std::vector<std::string> words = wordsOf(function.name);
  return std::all_of(llvm::find_if(words, isDestroyingVerb) + 1, words.end(),
                     [&](llvm::StringRef word) {
                       return llvm::StringRef(record.name).contains_insensitive(word);
                     });
}

bool namesClassBesideVerb(const api::Function& function, const api::Record& record) {
  const std::vector<std::string> words = wordsOf(function.name);
  return words.size() < 2 || !isDestroyingVerb(words.back()) ||
         llvm::StringRef(record.name).contains_insensitive(words[words.size() - 2]);
}

bool ends(const api::Function& function) {
  return destroys(function) ||
         hasVerb(function, "cleanup close decref end finalize fini finish release shutdown unref");
}

bool countsReferences(const api::Function& function) {
  return hasVerb(function, "addref incref ref reference retain unref decref");
}

std::optional<bool> givesResultToCaller(const api::Function& function) {
  static const llvm::Regex denied("(not|never|n't) (to )?(be )?(delete|free|destroy|own|take)",
                                  llvm::Regex::IgnoreCase);
  static const llvm::Regex kept("(owned|managed|deleted|freed) by |retains? ownership",
                                llvm::Regex::IgnoreCase);
  static const llvm::Regex given(
      "(caller|client|user)('s)? ((must|should|needs to|has to|is responsible for|responsibility "
      "to) )?(delet|free|destroy|own|takes? ownership|assumes ownership)|"
      "(owned|deleted|freed) by (the )?caller|ownership .{0,40}to the caller",
      llvm::Regex::IgnoreCase);
  if (anySentence(function, [](auto each) { return given.match(each) && !denied.match(each); }))
    return true;
  if (anySentence(function, [](auto each) { return denied.match(each) || kept.match(each); }))
    return false;
  return std::nullopt;
}

bool takesOwnership(const api::Function& function) {
  static const llvm::Regex denied("(not|never|n't) (take|assume|transfer)|caller retain",
                                  llvm::Regex::IgnoreCase);
  static const llvm::Regex ofResult(
      "(caller|client|user|you) .{0,20}(take|assume)|ownership of the (result|return)",
      llvm::Regex::IgnoreCase);
  static const llvm::Regex taken("(takes?|assumes?) (over )?(the )?ownership",
                                 llvm::Regex::IgnoreCase);
  const auto isTaken = [](llvm::StringRef each) {
    return taken.match(each) && !ofResult.match(each);
  };
  return hasVerb(function, "adopt") ||
         (anySentence(function, isTaken) &&
          !anySentence(function, [](auto each) { return denied.match(each); }));
}

}  // namespace sunda::plan::wording
