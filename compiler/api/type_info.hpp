#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace sunda::api {

/// A direct base, as a class's `std::type_info` lists it.
struct TypeInfoBase {
  std::string symbol;  ///< Of its own `std::type_info`.
  /// Bytes into the object. For a virtual base, bytes into the virtual table, which has that offset.
  std::int64_t offset = 0;
  bool isVirtual = false;
  bool isPublic = false;
};

/// The bases of each class whose `std::type_info` no library defines, by that symbol.
using TypeInfos = std::map<std::string, std::vector<TypeInfoBase>>;

}  // namespace sunda::api
