// What libtorch's small containers only assert, and so do not check in a release build.
#pragma once

#include <c10/util/Exception.h>

#include <cstddef>

namespace torch_java::detail {

template <class Container>
void hasIndex(const Container& container, std::size_t index) {
  TORCH_CHECK_INDEX(index < container.size(), "Index ", static_cast<std::ptrdiff_t>(index),
                    " out of bounds for length ", container.size());
}

template <class Container>
void hasElements(const Container& container) {
  TORCH_CHECK_INDEX(container.size() > 0, "The container is empty");
}

}  // namespace torch_java::detail
