// The same operations with no Java. A row's name ends in how many of them one iteration does.
#include <benchmark/benchmark.h>

#include <memory>
#include <numeric>

#include "api.hpp"

namespace {

constexpr int kBatch = 100;

/// Hides a value from the optimiser.
template <class T>
T& opaque(T& value) {
  benchmark::DoNotOptimize(value);
  return value;
}

template <class Operation>
auto* row(const char* name, Operation operation, int count = 1) {
  return benchmark::RegisterBenchmark(name,
                                      [=](benchmark::State& state) {
                                        for ([[maybe_unused]] auto iteration : state) {
                                          auto result = operation();
                                          benchmark::DoNotOptimize(result);
                                        }
                                      })
      ->Arg(count);
}

struct Counter final : api::Walker {
  int step(int value) override { return value + 1; }
};

}  // namespace

int main(int count, char** arguments) {
  int first = 3;
  int second = 4;
  api::Point point(1, 2);
  api::Point other(3, 4);
  const char* text = "thirty-two characters of a label";
  const std::vector<double> values = api::ramp(4096);
  const std::vector<double> ramp = api::ramp(1'000'000);
  Counter counter;

  row("staticCall", [&] { return api::add(opaque(first), second); });
  row("staticCompiled", [&] { return api::addCompiled(first, second); });
  row("objectArgument", [&] { return opaque(point).dot(other); });
  row("objectCompiled", [&] { return point.dotCompiled(other); });
  row("field", [&] { return point.x; });
  row("getter", [&] { return point.y(); });
  row("constructAndClose", [&] { return std::make_unique<api::Point>(first, second); });
  row("resultInScope", [&] { return opaque(point).plus(other); });
  row("destructorClosed", [&] { return std::make_unique<api::Label>(); });
  row("string", [&] { return api::measure(text); });
  row("callbackPointer", [&] { return api::repeat([](int value) { return value + 1; }, kBatch); }, kBatch);
  row("callbackVirtual", [&] { return api::walk(counter, kBatch); }, kBatch);
  row("array", [&] { return api::ends(values.data(), static_cast<int>(values.size())); });
  row("vectorSum", [&] { return std::accumulate(ramp.begin(), ramp.end(), 0.0); });

  benchmark::Initialize(&count, arguments);
  benchmark::RunSpecifiedBenchmarks();
}
