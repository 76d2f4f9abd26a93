// What libtorch only asserts, or takes on trust. Each overload is called before the members that it fits.
#pragma once

#include <ATen/core/Generator.h>
#include <c10/util/Exception.h>

#include <cstddef>
#include <cstdint>
#include <memory>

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

}  // namespace torch_java::detail
