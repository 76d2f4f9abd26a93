// Walks the stack on Windows, with the system's unwinder. MinGW's `_Unwind_Backtrace` gives no exception tables.

#include <windows.h>

#include "../unwinding.hpp"
#include "sunda/services.hpp"

namespace sunda {

/// Each library may have its own copy of the handler for C++, so only a function's data tells GCC's and Clang's tables
/// from those of MSVC, which let their exceptions pass.
static bool isItaniumTable(word data) {
  constexpr int kLeb128 = 0x01;
  Reader table(data);
  if (table.byte() != kOmitted) return false;
  if (table.byte() != kOmitted && table.leb128() == 0) return false;
  return table.byte() == kLeb128;
}

/// The JVM gives all of Java's code one unwind entry, which describes no real frame.
static bool isLibrary(DWORD64 base) {
  MEMORY_BASIC_INFORMATION region;
  return VirtualQuery(to<void*>(from(base)), &region, sizeof region) != 0 && region.Type == MEM_IMAGE;
}

Fate findFate() {
  CONTEXT context;
  RtlCaptureContext(&context);
  for (DWORD64 lastBase = 0;;) {
    const DWORD64 counter = context.Rip;
    DWORD64 base = 0;
    RUNTIME_FUNCTION* function = RtlLookupFunctionEntry(counter, &base, nullptr);
    if (function == nullptr || (base != lastBase && !isLibrary(base))) return Fate::Passes;
    lastBase = base;
    void* data = nullptr;
    DWORD64 frame = 0;
    const auto handler = RtlVirtualUnwind(UNW_FLAG_EHANDLER, base, counter, function, &context, &data, &frame, nullptr);
    if (handler == nullptr || !isItaniumTable(from(data))) continue;
    const Fate fate = fateInFrame(from(data), from(base + function->BeginAddress), from(counter) - 1);
    if (fate != Fate::Passes) return fate;
  }
}

/// libsunda_rt needs no help here, as it has the system's unwinder too.
void walkStack(StackEnd* /*end*/) noexcept {}

}  // namespace sunda
