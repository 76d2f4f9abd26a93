#include "binding/native/thunk.hpp"

#include <fmt/format.h>

#include "binding/words.hpp"

namespace sunda::cpp {
namespace {

std::uint64_t idOf(const Thunk::Definition& definition) {
  std::string hashes = fmt::format("{} {}", definition.words, definition.isDeclaredCritical);
  for (const Body& body : definition.bodies) hashes += fmt::format(" {}", statements(body).hash());
  return binding::hashOf(hashes);
}

}  // namespace

Body Body::with(const Code::Fillings& fillings) const {
  return {binding::mapped(effects, [&](const Code& effect) { return effect.with(fillings); }),
          result.with(fillings)};
}

Code statements(const Body& body) {
  Code all;
  for (const Code& effect : body.effects) all += code("{}{};", all.empty() ? "" : "\n", effect);
  if (!body.result.empty()) all += code("{}return {};", all.empty() ? "" : "\n", body.result);
  return all;
}

Code lambda(const Code& capture, const std::vector<api::Parameter>& parameters,
            const api::Type& result, const Body& body) {
  return code("[{}]({}) -> sunda::Id<{}> {{\n{}\n}}", capture, declarations(parameters), result.cpp,
              statements(body));
}

Code declarations(const std::vector<api::Parameter>& parameters) {
  std::vector<Code> each;
  for (const api::Parameter& parameter : parameters) {
    each.push_back(code("[[maybe_unused]] sunda::Id<{}> p{}", parameter.type.cpp, each.size()));
  }
  return list(each);
}

Code forwarded(std::size_t index) { return code("sunda::forward<decltype(p{0})>(p{0})", index); }

Thunk::Thunk(Definition definition)
    : id_(idOf(definition)),
      definition_(std::make_shared<const Definition>(std::move(definition))) {}

Thunk::Thunk(std::string group, std::size_t words, Code result, Headers headers)
    : Thunk(Definition{.group = std::move(group),
                       .words = words,
                       .bodies = {{.result = std::move(result)}},
                       .headers = std::move(headers)}) {}

}  // namespace sunda::cpp
