// One declaration should be one Java method, though `socket_t` is an `int` on Linux and has 64 bits
// on Windows. So on Linux it is made a Java `long` too, as a C `long` is where it has 32 bits. Only
// values are widened. What a pointer leads to keeps its type, since Java reads it in place.

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "plan/inherit/parts.hpp"
#include "plan/phases.hpp"
#include "types/common/primitive.hpp"

namespace sunda::plan {
namespace {

using Kind = api::Type::Kind;
using enum api::Primitive;

/// Takes a type, and a key that is the same for its counterparts on other targets.
using Visitor = std::function<void(api::Type&, const std::string& key)>;

bool isInteger(const api::Type& type) {
  return std::ranges::any_of(std::array{Int8, Int16, Int32, Int64, CLong, SizeT},
                             [&](api::Primitive each) { return type.is(each); });
}

unsigned javaBytesOf(api::Primitive primitive) {
  return java::bytesOf(types::javaTypesOf(primitive).value);
}

/// A virtual method has no key, since its overrides must keep the same types as it.
void visitFunction(api::Function& function, const Visitor& visit) {
  const auto keyAt = [&](std::size_t place) {
    return function.isVirtual ? ""
                              : fmt::format("{} {} of {}", function.qualifiedName, place,
                                            function.parameters.size());
  };
  visit(function.result, keyAt(0));
  for (std::size_t i = 0; i < function.parameters.size(); ++i)
    visit(function.parameters[i].type, keyAt(i + 1));
}

void visitDeclaredTypes(api::Api& api, const Visitor& visit) {
  const auto visitAll = [&](auto& declarations) {
    for (auto& each : declarations) visit(each.type, each.qualifiedName);
  };
  for (api::Record& record : api.records) {
    visitAll(record.fields);
    visitAll(record.staticFields);
    for (api::Function& function : record.functions) visitFunction(function, visit);
    for (api::Overridable& each : record.virtuals) visitFunction(each.method, visit);
    for (api::Type& argument : record.templateArguments) {
      if (argument.is(Kind::Function)) visit(argument, "");
    }
  }
  for (api::Function& function : api.functions) visitFunction(function, visit);
  visitAll(api.variables);
  for (api::Typedef& alias : api.typedefs) visit(alias.type, "");
}

/// Visits the integers that cross by value: those of callbacks too, which have no key.
void visitValues(api::Type& type, const std::string& key, const Visitor& visit) {
  const bool isConstReference = type.is(Kind::Reference) && type.target().isConst;
  api::Type& value = isConstReference ? type.parts.front() : type;
  if (isInteger(value)) return visit(value, key);
  for (api::Type& part : type.parts) {
    if (type.is(Kind::Function) || !isInteger(part)) visitValues(part, "", visit);
  }
}

void visitByDeclaration(api::Api& api, const Visitor& visit) {
  visitDeclaredTypes(
      api, [&](api::Type& type, const std::string& key) { visitValues(type, key, visit); });
}

void visitByAlias(api::Api& api, const Visitor& visit) {
  visitByDeclaration(api, [&](api::Type& type, const std::string&) { visit(type, type.alias); });
}

void visitAliases(api::Type& type, const Visitor& visit) {
  if (isInteger(type) && !type.alias.empty()) visit(type, type.alias);
  for (api::Type& part : type.parts) visitAliases(part, visit);
}

void markVaryingAliases(std::span<api::Api* const> apis) {
  const auto forEach = [](api::Api& api, const Visitor& visit) {
    visitDeclaredTypes(api,
                       [&](api::Type& type, const std::string&) { visitAliases(type, visit); });
  };
  std::map<std::string, std::set<std::string>> meanings;
  std::set<std::string> ambiguous;
  for (api::Api* api : apis) {
    std::map<std::string, std::string> own;
    forEach(*api, [&](const api::Type& type, const std::string& alias) {
      if (own.emplace(alias, type.cpp).first->second != type.cpp) ambiguous.insert(alias);
      meanings[alias].insert(type.cpp);
    });
  }
  for (api::Api* api : apis) {
    forEach(*api, [&](api::Type& type, const std::string& alias) {
      type.variesByTarget = meanings.at(alias).size() > 1 && !ambiguous.contains(alias);
    });
  }
}

/// A key with two widths on one target stands for several things, as `value_type` or an overloaded
/// function does, and is left alone.
void widen(std::span<api::Api* const> apis, void (*visitAll)(api::Api&, const Visitor&)) {
  std::map<std::string, unsigned> widest;
  std::set<std::string> ambiguous{""};
  for (api::Api* api : apis) {
    std::map<std::string, unsigned> own;
    visitAll(*api, [&](const api::Type& type, const std::string& key) {
      const unsigned bytes = javaBytesOf(type.primitive);
      if (own.emplace(key, bytes).first->second != bytes) ambiguous.insert(key);
      widest[key] = std::max(widest[key], bytes);
    });
  }
  for (api::Api* api : apis) {
    visitAll(*api, [&](api::Type& type, const std::string& key) {
      const unsigned bytes = widest.at(key);
      if (bytes == javaBytesOf(type.primitive) || ambiguous.contains(key)) return;
      type.primitive = bytes == 2 ? Int16 : bytes == 4 ? Int32 : Int64;
    });
  }
}

/// Where it has 16 bits it is read as `char16_t` is, and only its C++ tells them apart.
void visitWideCharacters(api::Api& api, const std::function<void(api::Type&)>& visit) {
  const auto search = [&](const auto& self, api::Type& type) -> void {
    if (type.is(Kind::Primitive) && type.cpp == "wchar_t") visit(type);
    for (api::Type& part : type.parts) self(self, part);
  };
  visitDeclaredTypes(api, [&](api::Type& type, const std::string&) { search(search, type); });
  for (api::Record& record : api.records) {
    for (api::Type& argument : record.templateArguments) search(search, argument);
  }
}

void markWideCharacters(std::span<api::Api* const> apis) {
  std::set<std::uint64_t> sizes;
  for (api::Api* api : apis)
    visitWideCharacters(*api, [&](const api::Type& type) { sizes.insert(type.size); });
  if (sizes.size() < 2) return;
  for (api::Api* api : apis) {
    visitWideCharacters(*api, [](api::Type& type) {
      type.variesByTarget = true;
      if (type.alias.empty()) type.alias = type.cpp;
    });
  }
}

/// Enums of several namespaces may share a Java name, so it goes by their simple names.
void markPartialEnums(std::span<api::Api* const> apis) {
  std::map<std::string, std::set<std::string>> first;
  std::set<std::string> partial;
  for (const api::Api* api : apis) {
    std::map<std::string, std::set<std::string>> own;
    for (const api::Enum& enumeration : api->enums) {
      std::set<std::string>& names = own[enumeration.name];
      for (const api::Enumerator& each : enumeration.enumerators) names.insert(each.name);
    }
    for (const auto& [name, enumerators] : own) {
      if (first.emplace(name, enumerators).first->second != enumerators) partial.insert(name);
    }
  }
  for (api::Api* api : apis) {
    for (api::Enum& each : api->enums) each.isPartial = partial.contains(each.name);
  }
}

}  // namespace

std::map<std::string, std::uint8_t> varyingAliases(const api::Api& api) {
  std::map<std::string, std::uint8_t> aliases;
  // The walk changes nothing by itself.
  visitByAlias(const_cast<api::Api&>(api), [&](const api::Type& type, const std::string& alias) {
    if (type.variesByTarget) aliases.emplace(alias, fmt::underlying(type.primitive));
  });
  return aliases;
}

void alignAliases(api::Api& api, const std::map<std::string, std::uint8_t>& aliases) {
  if (aliases.empty()) return;
  visitByAlias(api, [&](api::Type& type, const std::string& alias) {
    if (!aliases.contains(alias)) return;
    const auto shared = static_cast<api::Primitive>(aliases.at(alias));
    if (javaBytesOf(shared) > javaBytesOf(type.primitive)) type.primitive = shared;
  });
  visitDeclaredTypes(api, [&](api::Type& declared, const std::string&) {
    visitAliases(declared, [&](api::Type& type, const std::string& alias) {
      type.variesByTarget |= aliases.contains(alias);
    });
  });
}

void alignApis(std::span<api::Api* const> apis) {
  widen(apis, visitByAlias);
  widen(apis, visitByDeclaration);
  markVaryingAliases(apis);
  markWideCharacters(apis);
  markPartialEnums(apis);
}

}  // namespace sunda::plan
