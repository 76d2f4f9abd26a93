// libtorch's custom functions are templates with static members. This is one whose members Java can override.
#pragma once

#include <torch/autograd.h>

#include <memory>
#include <utility>

namespace torch_java {

using torch::autograd::AutogradContext;
using torch::autograd::variable_list;

/// A differentiable function with a gradient of your own. Override `forward` and `backward`, and call `apply`.
class AutogradFunction {
 public:
  virtual ~AutogradFunction() = default;

  /// Runs with gradients off. Keep what `backward` needs with `context.save_for_backward`.
  virtual variable_list forward(AutogradContext& context, const variable_list& inputs) = 0;
  /// Given a gradient for each output, returns one for each input. An undefined tensor stands for none.
  virtual variable_list backward(AutogradContext& context, const variable_list& gradients) = 0;
};

namespace detail {

/// The graph holds the function for as long as it may call `backward`.
struct HeldFunction : torch::CustomClassHolder {
  HeldFunction(std::shared_ptr<AutogradFunction> held, std::size_t count) : function(std::move(held)), inputs(count) {}

  std::shared_ptr<AutogradFunction> function;
  std::size_t inputs;
};

struct JavaFunction : torch::autograd::Function<JavaFunction> {
  static constexpr const char* kKey = "function";

  static variable_list forward(AutogradContext* context, const std::shared_ptr<AutogradFunction>& function,
                               at::TensorList inputs) {
    context->saved_data[kKey] = c10::IValue::make_capsule(c10::make_intrusive<HeldFunction>(function, inputs.size()));
    return function->forward(*context, inputs.vec());
  }

  static variable_list backward(AutogradContext* context, const variable_list& gradients) {
    const auto held = c10::static_intrusive_pointer_cast<HeldFunction>(context->saved_data.at(kKey).toCapsule());
    variable_list results = held->function->backward(*context, gradients);
    TORCH_CHECK(results.size() == held->inputs, "backward() returned ", results.size(), " gradients for ", held->inputs,
                " inputs");
    results.emplace(results.begin());  // The function was the first argument.
    return results;
  }
};

}  // namespace detail

inline variable_list applyFunction(const std::shared_ptr<AutogradFunction>& function, at::TensorList inputs) {
  return detail::JavaFunction::apply(function, inputs);
}

}  // namespace torch_java
