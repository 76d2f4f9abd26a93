#include <algorithm>
#include <array>

#include "types/families.hpp"
#include "types/memory.hpp"

namespace sunda::types {
namespace {

using Kind = api::Type::Kind;

constexpr std::array<std::string_view, 14> kOpaqueRecords{
    "std::basic_filebuf",  "std::basic_fstream",   "std::basic_ifstream",      "std::basic_ios",
    "std::basic_iostream", "std::basic_istream",   "std::basic_istringstream", "std::basic_ofstream",
    "std::basic_ostream",  "std::basic_streambuf", "std::basic_ostringstream", "std::basic_stringstream",
    "std::exception",      "std::ios_base",
};

/// `Pointer`, or the class of the library's `typedef void X` that the target was written with.
std::string classFor(const api::Type& target, Context& context) {
  const auto namesIt = [&](const api::Typedef& alias) {
    return alias.type.is(Kind::Void) && alias.name == target.alias;
  };
  if (!target.is(Kind::Void) || target.alias.empty() || std::ranges::none_of(context.api().typedefs, namesIt))
    return "`Pointer`";
  const std::string key = target.alias + " void";
  if (const binding::Class* made = context.madeFor(key)) return made->marker();
  binding::Class& made = makePointerClass(key, target.alias, "`Pointer`", context);
  made.doc.cpp = "typedef void " + target.alias;
  made.annotations = "@`Opaque` ";
  made.methods.push_back({.kind = binding::Method::Kind::Constructor,
                          .body = {"super((`Pointer`) null);"},
                          .rank = binding::Rank::Fixed,
                          .doc = {.note = "A null pointer, for a function to fill in."}});
  return made.marker();
}

/// What Java only holds by address, as a plain Pointer: `void*`, `FILE*`, streams.
class OpaqueFamily final : public Family {
  bool claims(const api::Record& record, Context&) const override {
    const std::string& name = record.templateName.empty() ? record.qualifiedName : record.templateName;
    return record.isStandard && std::ranges::find(kOpaqueRecords, name) != kOpaqueRecords.end();
  }

  bool has(const api::Type& type, Context& context) const {
    if (!type.isIndirect()) return false;
    const api::Type& target = type.target();
    return target.is(Kind::Void) || target.is(Kind::Opaque) ||
           (target.is(Kind::Record) && claims(*target.record, context));
  }

  std::optional<Argument> argument(const api::Type& type, const Use& use, Context& context) const override {
    if (!has(type, context)) return std::nullopt;
    Argument argument = addressArgument(type);
    argument.lends = Argument::Lends::Memory;
    argument.forms = {pointerForm("`Pointer`", type)};
    if (use.isTaken) argument.forms[0].commit = "`Ownership`.give($0, $name);";
    if (const std::string java = classFor(type.target(), context); java != argument.forms[0].type) {
      // C++ takes any pointer here, so Java does too.
      argument.widerForm = argument.forms[0];
      argument.forms[0].type = java;
    }
    return argument;
  }

  std::optional<Result> result(const api::Type& type, const Use& use, Context& context) const override {
    if (!has(type, context)) return std::nullopt;
    return viewResult(classFor(type.target(), context), type, use);
  }
};

}  // namespace

const Family& opaqueFamily() {
  static const OpaqueFamily family;
  return family;
}

}  // namespace sunda::types
