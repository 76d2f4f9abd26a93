#include "plan/settle/inherited.hpp"

#include <unordered_set>

namespace sunda::plan {

using Signatures = std::unordered_set<binding::Signature>;

bool isObjectMethod(const binding::Signature& signature) {
  static const Signatures methods{{"clone"}, {"finalize"}, {"toString"}};
  return methods.contains(signature);
}

bool isPointerMethod(const binding::Signature& signature) {
  using enum java::Primitive;
  using java::kPointer;
  using java::kString;
  static const Signatures methods{
      {"asBuffer"},
      {"asByteBuffer"},
      {"availablePhysicalBytes"},
      {"calloc", {Long, Long}},
      {"deallocateReferences"},
      {"deallocator"},
      {"formatBytes", {Long}},
      {"getPointer"},
      {"getPointer", {Long}},
      {"interruptDeallocatorThread"},
      {"isNull"},
      {"isNull", {kPointer}},
      {"malloc", {Long}},
      {"maxBytes"},
      {"maxPhysicalBytes"},
      {"memchr", {kPointer, Int, Long}},
      {"memcmp", {kPointer, kPointer, Long}},
      {"memcpy", {kPointer, kPointer, Long}},
      {"memmove", {kPointer, kPointer, Long}},
      {"memset", {kPointer, Int, Long}},
      {"offsetAddress", {Long}},
      {"offsetof", {kString}},
      {"parseBytes", {kString, Long}},
      {"physicalBytes"},
      {"physicalBytesInaccurate", {Long}},
      {"put", {kPointer}},
      {"realloc", {kPointer, Long}},
      {"referenceCount"},
      {"releaseReference"},
      {"retainReference"},
      {"setNull"},
      {"sizeof"},
      {"totalBytes"},
      {"totalCount"},
      {"totalPhysicalBytes"},
      {"withDeallocator", {kPointer}},
  };
  return methods.contains(signature);
}

}  // namespace sunda::plan
