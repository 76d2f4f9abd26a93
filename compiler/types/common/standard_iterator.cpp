#include "types/common/standard_iterator.hpp"

#include <set>

#include "types/calls/callable.hpp"

namespace sunda::types {
namespace {

using Kind = api::Type::Kind;

std::optional<api::Type> elementBehind(const api::Type& iterator) {
  if (iterator.is(Kind::Pointer)) return iterator.target();
  return iterator.is(Kind::Record) ? elementOfStandardIterator(*iterator.record) : std::nullopt;
}

}  // namespace

std::optional<api::Type> elementOfStandardIterator(const api::Record& record) {
  static const std::set<std::string_view> adaptors{"__gnu_cxx::__normal_iterator",
                                                   "std::__wrap_iter", "std::reverse_iterator"};
  static const std::set<std::string_view> writable{"std::_Rb_tree_iterator", "std::_List_iterator",
                                                   "std::_Fwd_list_iterator",
                                                   "std::__detail::_Node_iterator"};
  static const std::set<std::string_view> constant{
      "std::_Rb_tree_const_iterator", "std::_List_const_iterator", "std::_Fwd_list_const_iterator",
      "std::__detail::_Node_const_iterator"};
  if (!record.isStandard) return std::nullopt;
  const std::vector<api::Type>& arguments = record.templateArguments;
  if (adaptors.contains(record.templateName)) return elementBehind(arguments[0]);
  if (record.templateName == "std::_Deque_iterator") return elementBehind(arguments[2]);
  if (writable.contains(record.templateName)) return arguments[0];
  const bool isOverBits = record.qualifiedName == "std::_Bit_iterator" ||
                          record.qualifiedName == "std::_Bit_const_iterator";
  if (!isOverBits && !constant.contains(record.templateName)) return std::nullopt;
  api::Type element = isOverBits ? boolType() : arguments[0];
  element.isConst = record.qualifiedName != "std::_Bit_iterator";
  return element;
}

}  // namespace sunda::types
