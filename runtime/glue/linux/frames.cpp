// Walks the stack on Linux, with the unwinder of the binding's C++ library.

#include <unwind.h>

#include "../unwinding.hpp"
#include "sunda/services.hpp"

namespace sunda {

Fate findFate() {
  const auto visit = [](_Unwind_Context* frame, void* found) {
    Fate& fate = *static_cast<Fate*>(found);
    const word table = from(_Unwind_GetLanguageSpecificData(frame));
    if (table != 0) fate = fateInFrame(table, from(_Unwind_GetRegionStart(frame)), from(_Unwind_GetIP(frame)) - 1);
    return fate == Fate::Passes ? _URC_NO_REASON : _URC_NORMAL_STOP;
  };
  Fate fate = Fate::Passes;
  _Unwind_Backtrace(visit, &fate);
  return fate;
}

static _Unwind_Reason_Code noteFrame(_Unwind_Context* frame, void* found) {
  StackEnd& end = *static_cast<StackEnd*>(found);
  int wasInterrupted = 0;
  end.returnAddress = from(_Unwind_GetIPInfo(frame, &wasInterrupted));
  end.isPastHandler |= wasInterrupted;
  if (end.isPastHandler == 0) return _URC_NO_REASON;
  end.stackPointer = from(_Unwind_GetCFA(frame));
  for (int i = 0; end.registerNumbers[i] >= 0; ++i)
    end.registers[i] = from(_Unwind_GetGR(frame, end.registerNumbers[i]));
  if (void* function = _Unwind_FindEnclosingFunction(to<void*>(end.returnAddress + wasInterrupted)))
    end.visit(&end, from(function));
  return _URC_NO_REASON;
}

void walkStack(StackEnd* end) noexcept { _Unwind_Backtrace(noteFrame, end); }

}  // namespace sunda
