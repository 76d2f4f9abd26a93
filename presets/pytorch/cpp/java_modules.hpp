// Lets a module whose `forward` is written in Java go wherever an AnyModule does.
#pragma once

#include <torch/nn.h>

#include <functional>
#include <memory>
#include <utility>

namespace torch_java::detail {

struct JavaForward : torch::nn::Module {
  std::shared_ptr<Module> module;
  std::function<at::Tensor(const at::Tensor&)> function;

  at::Tensor forward(const at::Tensor& input) { return function(input); }
};

}  // namespace torch_java::detail

/// Gives out the Java module itself, so that a container has its parameters under their own names.
template <>
struct torch::nn::AnyModuleHolder<torch_java::detail::JavaForward, const at::Tensor&> : AnyModulePlaceholder {
  explicit AnyModuleHolder(std::shared_ptr<torch_java::detail::JavaForward>&& held)
      : AnyModulePlaceholder(typeid(torch_java::detail::JavaForward)), held_(std::move(held)) {}

  AnyValue forward(std::vector<AnyValue>&& arguments) override {
    TORCH_CHECK(arguments.size() == 1, "A Java module's forward() takes one tensor, but got ", arguments.size());
    return AnyValue(held_->forward(arguments.front().get<at::Tensor>()));
  }

  std::shared_ptr<Module> ptr() override { return held_->module; }

  [[nodiscard]] std::unique_ptr<AnyModulePlaceholder> copy() const override {
    return std::make_unique<AnyModuleHolder>(*this);
  }

  [[nodiscard]] std::unique_ptr<AnyModulePlaceholder> clone_module(std::optional<Device> /*device*/) const override {
    TORCH_CHECK(false, "A container of Java modules cannot be cloned. Make another, and copy the parameters.");
  }

 private:
  std::shared_ptr<torch_java::detail::JavaForward> held_;
};

namespace torch_java {

inline torch::nn::AnyModule anyModuleOf(std::shared_ptr<torch::nn::Module> module,
                                        std::function<at::Tensor(const at::Tensor&)> forward) {
  auto held = std::make_shared<detail::JavaForward>();
  held->module = std::move(module);
  held->function = std::move(forward);
  return torch::nn::AnyModule(std::move(held));
}

}  // namespace torch_java
