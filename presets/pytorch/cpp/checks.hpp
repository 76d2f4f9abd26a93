// What libtorch only asserts, or takes on trust. Each overload is called before the members that it fits.
#pragma once

#include <ATen/core/Generator.h>
#include <c10/core/Storage.h>
#include <c10/util/Exception.h>
#include <torch/nn/module.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <utility>
#include <vector>

namespace torch_java::detail {

template <class Container>
void check(const Container& container, std::size_t index) {
  TORCH_CHECK_INDEX(index < container.size(), "Index ", static_cast<std::ptrdiff_t>(index),
                    " out of bounds for length ", container.size());
}

template <class Container>
void check(const Container& container) {
  TORCH_CHECK_INDEX(container.size() > 0, "The container is empty");
}

inline void check(const at::Generator& generator) {
  TORCH_CHECK_VALUE(generator.defined(), "This Generator is empty. Make one with make_generator_cpu().");
}

inline void check(const at::Generator& generator, std::uint64_t /*value*/) { detail::check(generator); }
inline void check(const at::Generator& generator, const at::Tensor& /*state*/) { detail::check(generator); }

template <class Module>
void check(const std::shared_ptr<Module>& module) {
  TORCH_CHECK_VALUE(module != nullptr, "The module is null. Make it before you add it.");
}

template <class Container, class Module>
void check(const Container& /*container*/, const std::shared_ptr<Module>& module) {
  detail::check(module);
}

template <class Container, class Key, class Module>
void check(const Container& /*container*/, const Key& /*key*/, const std::shared_ptr<Module>& module) {
  detail::check(module);
}

// Each of these is for one argument, and `checkEach` goes through them.

template <class Harmless>
void checkOne(const Harmless& /*argument*/) {}

inline void checkOne(const c10::Storage& storage) {
  TORCH_CHECK_VALUE(static_cast<bool>(storage), "This Storage is empty. Get one from a tensor's storage().");
}

inline void checkOne(const std::vector<std::pair<std::string, std::shared_ptr<torch::nn::Module>>>& modules) {
  for (const auto& each : modules) detail::check(each.second);
}

inline void checkOne(const torch::OrderedDict<std::string, std::shared_ptr<torch::nn::Module>>& modules) {
  for (const auto& each : modules) detail::check(each.value());
}

template <class... Arguments>
void checkEach(const Arguments&... arguments) {
  (detail::checkOne(arguments), ...);
}

/// For a constructor whose second argument libtorch divides by.
template <class First, class Count, class... Rest>
void checkDivisor(const First& /*first*/, Count count, const Rest&... /*rest*/) {
  TORCH_CHECK_VALUE(count > 0, "A number of heads, steps or replicas must be positive, but is ", count);
}

template <class Options>
void checkDivisor(const Options& options) {
  if constexpr (requires { options.nhead(); }) detail::checkDivisor(options, options.nhead());
  if constexpr (requires { options.num_heads(); }) detail::checkDivisor(options, options.num_heads());
}

template <class Shape>
void checkNormalizedShape(const Shape& shape) {
  if constexpr (std::is_same_v<Shape, std::vector<std::int64_t>>) {
    TORCH_CHECK_VALUE(shape.empty() || std::ranges::any_of(shape, [](std::int64_t size) { return size != 0; }),
                      "The shape is ", shape.size(), " zeros, as from new LongVector(", shape.size(),
                      "). Give the sizes themselves.");
  }
}

}  // namespace torch_java::detail
