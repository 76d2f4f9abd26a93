#include "binding/java/type.hpp"

#include <algorithm>
#include <array>

#include "binding/words.hpp"
#include "support/overloaded.hpp"

namespace sunda::java {
namespace {

struct PrimitiveFacts {
  std::string_view keyword;
  std::string_view box;
  unsigned bytes;
};

/// In the order of Primitive.
constexpr std::array<PrimitiveFacts, 9> kPrimitives{{
    {"void", "Void", 0},
    {"boolean", "Boolean", 1},
    {"byte", "Byte", 1},
    {"short", "Short", 2},
    {"char", "Character", 2},
    {"int", "Integer", 4},
    {"long", "Long", 8},
    {"float", "Float", 4},
    {"double", "Double", 8},
}};

const PrimitiveFacts& factsOf(Primitive primitive) {
  return kPrimitives.at(static_cast<std::size_t>(primitive));
}

std::size_t hashOf(const Type::Value& value) {
  const std::hash<std::string_view> text;
  return std::visit(Overloaded{
                        [](Primitive primitive) { return static_cast<std::size_t>(primitive); },
                        [&](const RuntimeClass& type) { return text(type.name); },
                        [&](const ClassName& name) {
                          return text(name.names.front()) * 31 + text(name.simple());
                        },
                        [&](const ClassRequest& request) { return text(request.key); },
                        [](const Array& array) { return array.element.hash() * 31 + 17; },
                        [](const Generic& type) { return type.raw.hash() + 1; },
                        [](NullType) { return kPrimitives.size(); },
                    },
                    value);
}

bool mentionsRequest(const Type::Value& value) {
  if (const auto* array = std::get_if<Array>(&value)) return array->element.hasRequest();
  if (const auto* type = std::get_if<Generic>(&value)) {
    return std::ranges::any_of(type->arguments, &Type::hasRequest);
  }
  return std::holds_alternative<ClassRequest>(value);
}

}  // namespace

ClassName ClassName::nested(const std::string& name) const {
  ClassName inner = *this;
  inner.names.push_back(name);
  return inner;
}

std::string ClassName::binaryName() const {
  return (package.empty() ? "" : package + ".") + binding::join(names, "$");
}

struct Type::Node {
  explicit Node(Value given)
      : value(std::move(given)), hash(hashOf(value)), hasRequest(mentionsRequest(value)) {}

  Value value;
  std::size_t hash;
  bool hasRequest;
};

Type::Type(RuntimeClass type) : node_(std::make_shared<const Node>(type)) {}
Type::Type(ClassName name) : node_(std::make_shared<const Node>(std::move(name))) {}
Type::Type(const ClassRequest& request) : node_(std::make_shared<const Node>(request)) {}
Type::Type(const Array& array) : node_(std::make_shared<const Node>(array)) {}
Type::Type(const Generic& generic) : node_(std::make_shared<const Node>(generic)) {}
Type::Type(NullType null) : node_(std::make_shared<const Node>(null)) {}

Type::Type(Primitive primitive) {
  static const auto shared = [] {
    std::array<std::shared_ptr<const Node>, kPrimitives.size()> all;
    for (std::size_t i = 0; i < all.size(); ++i)
      all[i] = std::make_shared<const Node>(Primitive(i));
    return all;
  }();
  node_ = shared[static_cast<std::size_t>(primitive)];
}

const Type::Value& Type::value() const { return node_->value; }
bool Type::hasRequest() const { return node_->hasRequest; }
std::size_t Type::hash() const { return node_->hash; }
Type Type::erased() const { return is<Generic>() ? as<Generic>()->raw : *this; }
Type Type::array() const { return Type(Array{*this}); }

Type Type::boxed() const {
  return is<Primitive>() ? RuntimeClass{factsOf(*as<Primitive>()).box} : *this;
}

bool operator==(const Type& a, const Type& b) {
  return a.node_ == b.node_ || (a.hash() == b.hash() && a.value() == b.value());
}

std::string wantedName(const ClassRequest::Name& name) {
  std::string joined;
  for (const auto& part : name) {
    if (const auto* of = std::get_if<ClassRequest::NameOf>(&part)) {
      joined +=
          of->isCapitalised ? binding::capitalised(simpleName(of->type)) : simpleName(of->type);
    } else {
      joined += std::get<std::string>(part);
    }
  }
  return joined;
}

std::string_view keywordOf(Primitive primitive) { return factsOf(primitive).keyword; }
unsigned bytesOf(Primitive primitive) { return factsOf(primitive).bytes; }

std::string simpleName(const Type& type) {
  if (const auto* name = type.as<ClassName>()) return name->simple();
  if (const auto* array = type.as<Array>()) return simpleName(array->element) + "[]";
  return describe(type.erased());
}

std::string describe(const Type& type) {
  return std::visit(Overloaded{
                        [](Primitive primitive) { return std::string(keywordOf(primitive)); },
                        [](const RuntimeClass& type) {
                          return std::string(type.name) + (type.member.empty() ? "" : ".") +
                                 std::string(type.member);
                        },
                        [](const ClassName& name) {
                          return (name.package.empty() ? "" : name.package + ".") +
                                 binding::join(name.names, ".");
                        },
                        [](const ClassRequest& request) { return wantedName(request.name); },
                        [](const Array& array) { return describe(array.element) + "[]"; },
                        [](const Generic& type) {
                          return describe(type.raw) + "<" +
                                 binding::join(binding::mapped(type.arguments, describe)) + ">";
                        },
                        [](NullType) { return std::string("null"); },
                    },
                    type.value());
}

}  // namespace sunda::java
