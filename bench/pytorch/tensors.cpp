// Tensors.java, in C++.
#include "tensors.hpp"

#include <torch/torch.h>

namespace {

struct Net : torch::nn::Module {
  torch::nn::Linear first = register_module("first", torch::nn::Linear(64, 64));
  torch::nn::Linear second = register_module("second", torch::nn::Linear(64, 32));
  torch::nn::Linear last = register_module("last", torch::nn::Linear(32, 10));

  torch::Tensor forward(const torch::Tensor& inputs) { return last(relu(second(relu(first(inputs))))); }
};

struct Work {
  torch::Tensor left = torch::ones(4);
  torch::Tensor right = torch::ones(4);
  torch::Tensor inputs = torch::randn({32, 64});
  torch::Tensor labels = torch::randint(10, {32});
  Net net;
  torch::optim::SGD optimiser{net.parameters(), 1e-4};
};

Work& work() {
  static Work* const made = [] {
    torch::set_num_threads(1);
    torch::manual_seed(1);
    return new Work;
  }();
  return *made;
}

}  // namespace

void tensorAdd(int times) {
  const Work& state = work();
  for (int i = 0; i < times; ++i) state.left.add(state.right);
}

void trainingStep(int times) {
  Work& state = work();
  for (int i = 0; i < times; ++i) {
    state.optimiser.zero_grad();
    const torch::Tensor loss = torch::nn::functional::cross_entropy(state.net.forward(state.inputs), state.labels);
    loss.backward();
    state.optimiser.step();
    loss.item<float>();
  }
}
