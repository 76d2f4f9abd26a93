#include "plan/phases.hpp"
#include "plan/settle/parts.hpp"

namespace sunda::plan {

binding::Binding settle(binding::Binding candidates, const binding::Verdicts& verdicts) {
  awardSignatures(candidates, verdicts);
  // A conversion must not lead to an overload that is then dropped, and is itself an extra.
  dropCapturingExtras(candidates);
  addConversions(candidates);
  dropCapturingExtras(candidates);
  splitGlobalClass(candidates);
  return candidates;
}

}  // namespace sunda::plan
