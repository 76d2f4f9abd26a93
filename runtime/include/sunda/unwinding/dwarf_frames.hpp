// Walks the stack on Linux, with the unwinder of the binding's C++ library.
#pragma once

#include <unwind.h>

#include "../protocol/runtime.hpp"
#include "reader.hpp"

namespace sunda::unwinding {

/// Gives `visit` each GuardedFrame from here outwards, while it returns true.
template <class Visit>
void visitGuardedFrames(Visit visit) {
  const auto step = [](_Unwind_Context* frame, void* visitor) {
    const word table = from(_Unwind_GetLanguageSpecificData(frame));
    if (table == 0) return _URC_NO_REASON;
    const GuardedFrame guarded{table, from(_Unwind_GetRegionStart(frame)), from(_Unwind_GetIP(frame)) - 1};
    return (*static_cast<Visit*>(visitor))(guarded) ? _URC_NO_REASON : _URC_NORMAL_STOP;
  };
  _Unwind_Backtrace(step, &visit);
}

inline _Unwind_Reason_Code noteFrame(_Unwind_Context* frame, void* found) {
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

inline void walkToEnd(StackEnd* end) { _Unwind_Backtrace(noteFrame, end); }

}  // namespace sunda::unwinding
