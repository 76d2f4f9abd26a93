#include "binding/words.hpp"

#include <fmt/format.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/xxhash.h>

namespace sunda::binding {

std::string join(const std::vector<std::string>& parts, std::string_view separator) {
  return llvm::join(parts, separator);
}

std::string capitalised(std::string word) {
  if (!word.empty()) word[0] = llvm::toUpper(word[0]);
  return word;
}

std::string camelCase(std::string_view words) {
  return llvm::convertToCamelFromSnakeCase(words, true);
}

std::string claimName(const std::string& name, std::set<std::string>& taken) {
  std::string free = name;
  for (int number = 2; !taken.insert(free).second; ++number) {
    free = fmt::format("{}_{}", name, number);
  }
  return free;
}

std::uint64_t hashOf(std::string_view text) { return llvm::xxh3_64bits(llvm::StringRef(text)); }

std::string digestOf(std::string_view text) { return fmt::format("{:016x}", hashOf(text)); }

}  // namespace sunda::binding
