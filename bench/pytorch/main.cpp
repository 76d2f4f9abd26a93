// Measures tensors.cpp in a process with no JVM.
#include <benchmark/benchmark.h>

#include <thread>

#include "tensors.hpp"

namespace {

template <void (*Work)(int)>
void measure(benchmark::State& state) {
  Work(1);
  for ([[maybe_unused]] auto iteration : state) Work(static_cast<int>(state.range()));
}

BENCHMARK(measure<tensorAdd>)->Name("tensorAdd")->Arg(100);
BENCHMARK(measure<trainingStep>)->Name("trainingStep")->Arg(1);

}  // namespace

int main(int count, char** arguments) {
  benchmark::Initialize(&count, arguments);
  // As in JMH. Until a process has a second thread, malloc and shared_ptr also skip their atomic operations.
  std::thread([] { benchmark::RunSpecifiedBenchmarks(); }).join();
}
