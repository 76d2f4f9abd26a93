#include "types/family.hpp"

#include <map>

namespace sunda::types {
namespace {

auto& families() {
  static std::map<std::pair<Precedence, std::string_view>, const Family*> all;
  return all;
}

Unsupported unsupported(const api::Type& type) {
  const api::Type* part = &type;
  while (part->problem.empty() && !part->parts.empty()) part = &part->target();
  if (!part->problem.empty()) return Unsupported("'" + type.written + "': " + part->problem);
  return Unsupported("'" + type.written +
                     "', which has no Java form. Wrap it in a function with other types, in a "
                     "header of your own.");
}

template <class Conversion>
Converted<Conversion> convert(std::optional<Conversion> (Family::*ask)(const api::Type&, const Use&,
                                                                       const Context&) const,
                              const api::Type& type, const Use& use, const Context& context) {
  return attempt([&] {
    for (const auto& [order, family] : families()) {
      if (auto conversion = (family->*ask)(type, use, context)) return *std::move(conversion);
    }
    throw unsupported(type);
  });
}

}  // namespace

std::optional<Argument> Family::argument(const api::Type&, const Use&, const Context&) const {
  return std::nullopt;
}
std::optional<Result> Family::result(const api::Type&, const Use&, const Context&) const {
  return std::nullopt;
}
bool Family::claims(const api::Record&, const Declarations&) const { return false; }
bool Family::hasClass(const api::Record&) const { return false; }
bool Family::keepsDeclaredMembers(const api::Record&) const { return false; }
bool Family::isText() const { return false; }
std::vector<api::Type> Family::elements(const api::Record& record, const Declarations&) const {
  const auto first = record.templateArguments.begin();
  return {first, first + static_cast<std::ptrdiff_t>(record.significantArguments)};
}
std::string Family::name(const api::Record&, const Declarations&) const { return "Pointer"; }
void Family::addMembers(ClassBuilder&) const {}
bool Family::fulfil(const java::ClassRequest&, ClassBuilder&) const { return false; }

const api::Record* Family::claimedBehind(const api::Type& type,
                                         const Declarations& declarations) const {
  const api::Record* record = recordBehind(type);
  return record != nullptr && claims(*record, declarations) ? record : nullptr;
}

void registerFamily(std::string_view name, Precedence precedence, const Family& family) {
  if (!families().emplace(std::pair(precedence, name), &family).second) {
    throw std::logic_error("two type families are called " + std::string(name));
  }
}

std::vector<std::string_view> familyNames() {
  std::vector<std::string_view> names;
  for (const auto& [order, family] : families()) names.push_back(order.second);
  return names;
}

const Family* familyOf(const api::Record& record, const Declarations& declarations) {
  for (const auto& [order, family] : families()) {
    if (family->claims(record, declarations)) return family;
  }
  return nullptr;
}

bool hasJavaClass(const api::Record& record, const Declarations& declarations) {
  const Family* family = familyOf(record, declarations);
  return family == nullptr || family->hasClass(record);
}

Converted<Argument> argumentFor(const api::Type& type, const Use& use, const Context& context) {
  return convert(&Family::argument, type, use, context);
}

Converted<Result> resultFor(const api::Type& type, const Use& use, const Context& context) {
  return convert(&Family::result, type, use, context);
}

void fulfil(const java::ClassRequest& request, ClassBuilder& builder) {
  for (const auto& [order, family] : families()) {
    if (family->fulfil(request, builder)) return;
  }
  throw std::logic_error("no type family makes the class for " + request.key);
}

}  // namespace sunda::types
