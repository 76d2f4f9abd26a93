// Members of optimisers and their options, where libtorch's own have types that Java could misuse.
#pragma once

#include <torch/optim.h>

#include <memory>

namespace torch_java {

using torch::optim::Optimizer;
using torch::optim::OptimizerParamState;

/// What this optimiser keeps for a parameter, such as an AdamParamState, or null before its first step.
/// It is a copy that shares the optimiser's tensors.
inline std::unique_ptr<OptimizerParamState> state(const Optimizer& self, const at::Tensor& parameter) {
  const auto found = self.state().find(parameter.unsafeGetTensorImpl());
  return found == self.state().end() ? nullptr : found->second->clone();
}

namespace detail {

template <class Kind, class State>
bool fits(const Optimizer& optimizer, const OptimizerParamState& state) {
  return dynamic_cast<const Kind*>(&optimizer) == nullptr || dynamic_cast<const State*>(&state) != nullptr;
}

}  // namespace detail

/// Replaces what this optimiser keeps for a parameter.
inline void set_state(Optimizer& self, const at::Tensor& parameter, const OptimizerParamState& state) {
  using namespace torch::optim;
  // Each optimiser casts its states without a check.
  TORCH_CHECK((torch_java::detail::fits<Adagrad, AdagradParamState>(self, state) &&
               torch_java::detail::fits<Adam, AdamParamState>(self, state) &&
               torch_java::detail::fits<AdamW, AdamWParamState>(self, state) &&
               torch_java::detail::fits<LBFGS, LBFGSParamState>(self, state) &&
               torch_java::detail::fits<RMSprop, RMSpropParamState>(self, state) &&
               torch_java::detail::fits<SGD, SGDParamState>(self, state)),
              "This state is another kind of optimiser's");
  self.state()[parameter.unsafeGetTensorImpl()] = state.clone();
}

/// The decay rates of the running averages of the gradient and of its square.
inline torch::optim::AdamOptions& betas(torch::optim::AdamOptions& self, double beta1, double beta2) {
  return self.betas({beta1, beta2});
}

/// The decay rates of the running averages of the gradient and of its square.
inline torch::optim::AdamWOptions& betas(torch::optim::AdamWOptions& self, double beta1, double beta2) {
  return self.betas({beta1, beta2});
}

}  // namespace torch_java
