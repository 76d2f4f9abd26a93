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
    return argument;
  }

  std::optional<Result> result(const api::Type& type, const Use& use, Context& context) const override {
    if (!has(type, context)) return std::nullopt;
    return viewResult("`Pointer`", type, use);
  }
};

}  // namespace

const Family& opaqueFamily() {
  static const OpaqueFamily family;
  return family;
}

}  // namespace sunda::types
