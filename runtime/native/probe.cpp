#include "probe.hpp"

#include "exports.hpp"
#include "system.hpp"

namespace sunda::rt {

bool areProbesHandled = false;

word probe(word address) noexcept {
  if (areProbesHandled) return loadWithMark(address);
  word value = 0;
  return readSafely(address, &value, sizeof value) ? value : -1;
}

}  // namespace sunda::rt
