#include "generate.hpp"

#include "emit/emit.hpp"
#include "plan/plan.hpp"

namespace sunda {

api::Products generate(const api::Api& api, const config::Config& config, const Judge& judge) {
  binding::Binding binding = plan::planBinding(api, config);
  binding.verdicts = judge(binding.thunks);
  plan::settle(binding);
  // Twice, so that no conversion leads to an overload that is dropped.
  plan::dropCapturingExtras(binding);
  plan::addConversions(binding);
  plan::dropCapturingExtras(binding);
  plan::splitGlobalClass(binding);
  return emit::print(binding);
}

}  // namespace sunda
