#include <cxxabi.h>

#include "sunda/services.hpp"

namespace sunda {

word dynamicCast(word object, word source, word target) noexcept {
  const word vtable = wordAt(object, 0);
  if (to<const word*>(vtable)[-1] == 0) return -1;
  using Info = const abi::__class_type_info*;
  return from(abi::__dynamic_cast(to<const void*>(object), to<Info>(source), to<Info>(target), -1));
}

}  // namespace sunda
