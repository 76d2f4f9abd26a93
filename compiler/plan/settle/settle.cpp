#include "plan/phases.hpp"
#include "plan/settle/arities.hpp"
#include "plan/settle/parts.hpp"
#include "plan/settle/streams.hpp"
#include "plan/settle/uncallable.hpp"

namespace sunda::plan {

binding::Binding settle(binding::Binding candidates, const binding::Verdicts& verdicts,
                        std::span<const binding::Binding> earlier, const std::string& suffix) {
  const Arities offered(candidates);
  LastResorts lastResorts = takeLastResorts(candidates);
  awardSignatures(candidates, verdicts, EarlierMethods(earlier), suffix);
  widenStreamOverloads(candidates);
  // A conversion must not lead to an overload that is then dropped, and is itself an extra.
  dropCapturingExtras(candidates);
  addConversions(candidates);
  dropCapturingExtras(candidates);
  if (!candidates.hasNameTable) {
    addLastResorts(candidates, std::move(lastResorts));
    addOperatorMethods(candidates);
    addImplicitConversions(candidates);
  }
  offered.reportLost(candidates);
  reportUncallable(candidates);
  return candidates;
}

}  // namespace sunda::plan
