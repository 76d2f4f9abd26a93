// Tensors.java, in C++.
#include <benchmark/benchmark.h>
#include <torch/torch.h>

#include <thread>

namespace {

struct Net : torch::nn::Module {
  torch::nn::Linear first = register_module("first", torch::nn::Linear(64, 64));
  torch::nn::Linear second = register_module("second", torch::nn::Linear(64, 32));
  torch::nn::Linear last = register_module("last", torch::nn::Linear(32, 10));

  torch::Tensor forward(const torch::Tensor& inputs) { return last(relu(second(relu(first(inputs))))); }
};

void tensorAdd(benchmark::State& state) {
  const torch::Tensor left = torch::ones(4);
  const torch::Tensor right = torch::ones(4);
  for ([[maybe_unused]] auto iteration : state) benchmark::DoNotOptimize(left.add(right));
}

void trainingStep(benchmark::State& state) {
  const torch::Tensor inputs = torch::randn({32, 64});
  const torch::Tensor labels = torch::randint(10, {32});
  Net net;
  torch::optim::SGD optimiser(net.parameters(), 1e-4);
  for ([[maybe_unused]] auto iteration : state) {
    optimiser.zero_grad();
    const torch::Tensor loss = torch::nn::functional::cross_entropy(net.forward(inputs), labels);
    loss.backward();
    optimiser.step();
    benchmark::DoNotOptimize(loss.item<float>());
  }
}

BENCHMARK(tensorAdd)->Arg(1);
BENCHMARK(trainingStep)->Arg(1);

}  // namespace

int main(int count, char** arguments) {
  benchmark::Initialize(&count, arguments);
  // As in JMH. Until a process has a second thread, malloc and shared_ptr also skip their atomic operations.
  std::thread([] {
    torch::set_num_threads(1);
    torch::manual_seed(1);
    benchmark::RunSpecifiedBenchmarks();
  }).join();
}
