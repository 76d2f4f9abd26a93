#include "emit/thunks.hpp"

#include <fmt/format.h>
#include <llvm/ADT/StringExtras.h>

#include <algorithm>
#include <unordered_map>

#include "binding/words.hpp"
#include "emit/cpp_text.hpp"
#include "emit/trampoline.hpp"

namespace sunda::emit {
namespace {

std::string indented(const std::string& lines) {
  return "  " + llvm::join(llvm::split(lines, '\n'), "\n  ");
}

std::string definitionOf(const cpp::Thunk& thunk, const cpp::Body& body) {
  std::vector<std::string> parameters;
  for (std::size_t i = 0; i < (thunk->words > cpp::kMostWords ? 1 : thunk->words); ++i) {
    parameters.push_back(fmt::format("sunda::word a{}", i));
  }
  std::string statements = print(cpp::statements(body), thunk->words);
  if (thunk->isDeclaredCritical)
    statements = "return sunda::critical([&]() -> sunda::word {\n" + statements + "\n});";
  return fmt::format(R"(extern "C" SUNDA_HIDDEN sunda::word {}({}) noexcept try {{
{}
}} catch (...) {{
  return sunda::fail();
}}
)",
                     symbolOf(thunk), binding::join(parameters), indented(statements));
}

}  // namespace

std::string symbolOf(const cpp::Thunk& thunk) { return fmt::format("sunda_{:016x}", thunk.id()); }

std::vector<api::Thunk> printThunks(const std::vector<cpp::Thunk>& thunks) {
  std::unordered_map<const cpp::Trampoline*, std::string> trampolines;
  return binding::mapped(thunks, [&](const cpp::Thunk& thunk) {
    api::Thunk printed{.symbol = symbolOf(thunk), .group = thunk->group};
    for (const cpp::Body& body : thunk->bodies)
      printed.definitions.push_back(definitionOf(thunk, body));
    for (const std::string_view header : thunk->headers) {
      if (std::ranges::count(printed.snippets, header, &api::Snippet::name) > 0) continue;
      printed.snippets.push_back({std::string(header), fmt::format("#include <sunda/{}>", header)});
    }
    if (const cpp::Trampoline* trampoline = thunk->trampoline.get()) {
      const auto [text, isNew] = trampolines.try_emplace(trampoline);
      if (isNew) text->second = printTrampoline(*trampoline);
      printed.snippets.push_back({trampoline->name, text->second});
    }
    return printed;
  });
}

}  // namespace sunda::emit
