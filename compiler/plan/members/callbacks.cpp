#include "plan/members/callbacks.hpp"

#include "types/calls/upcall.hpp"

namespace sunda::plan {

void planCallbacks(types::Callable& callable, const api::Function& function,
                   const config::Rule& rule, Assembly&) {
  std::vector<api::Clause>& contract = callable.method.doc.contract;
  callable.keepsErrno = function.errnoUse != api::ErrnoUse::None;
  if (function.errnoUse == api::ErrnoUse::Seen)
    contract.push_back({"errno", "is kept from one call to the next", api::Evidence::Proof});

  callable.onError = rule.onError;
  if (!rule.onError) return;
  const std::string when = " throws where C++ cannot unwind";
  for (const api::Parameter& parameter : function.parameters) {
    if (types::takesOnError(parameter.type)) {
      contract.push_back(
          {parameter.name, "gives " + *rule.onError + " if it" + when, api::Evidence::Rule});
    }
  }
  if (function.isVirtual && !function.result.is(api::Type::Kind::Void)) {
    contract.push_back(
        {"result", "is " + *rule.onError + " if an override" + when, api::Evidence::Rule});
  }
}

}  // namespace sunda::plan
