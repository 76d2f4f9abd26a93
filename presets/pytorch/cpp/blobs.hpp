// from_blob, with a share of the memory that it is lent. The storage holds that share, so the memory outlives every
// tensor on it, whatever becomes of the Java pointer.
#pragma once

#include <ATen/EmptyTensor.h>
#include <ATen/ops/from_blob.h>

#include <functional>
#include <memory>
#include <optional>
#include <sunda/shared.hpp>
#include <utility>

namespace torch_java {

using Deleter = std::function<void(void*)>;

namespace detail {

/// `strides` is null for a contiguous tensor.
inline void requireRoom(const std::shared_ptr<void>& data, at::IntArrayRef sizes, const at::IntArrayRef* strides,
                        int64_t offset, const at::TensorOptions& options) {
  at::detail::check_size_nonnegative(sizes);
  TORCH_CHECK_VALUE(offset >= 0, "The storage offset is negative: ", offset);
  const std::size_t unit = options.dtype().itemsize();
  const std::size_t needed = strides == nullptr ? at::detail::computeStorageNbytesContiguous(sizes, unit, offset)
                                                : at::detail::computeStorageNbytes(sizes, *strides, unit, offset);
  TORCH_CHECK_VALUE(data != nullptr || needed == 0 || options.device().is_meta(), "The data is null");
  const auto* lent = std::get_deleter<sunda::LentMemory>(data);
  TORCH_CHECK_INDEX(lent == nullptr || std::cmp_less_equal(needed, lent->bytes), "A ", options.dtype(),
                    " tensor of the shape ", sizes, " needs ", needed, " bytes, but the data has ", lent->bytes);
}

inline Deleter holding(std::shared_ptr<void> data, Deleter deleter) {
  return [data = std::move(data), deleter = std::move(deleter)](void* address) {
    if (deleter) deleter(address);
  };
}

}  // namespace detail

/// A tensor on memory that it keeps alive. `deleter` is called once no tensor uses it.
inline at::Tensor from_blob(const std::shared_ptr<void>& data, at::IntArrayRef sizes, at::IntArrayRef strides,
                            int64_t storage_offset, const Deleter& deleter, const at::TensorOptions& options = {},
                            std::optional<at::Device> target_device = std::nullopt) {
  detail::requireRoom(data, sizes, &strides, storage_offset, options);
  return at::from_blob(data.get(), sizes, strides, storage_offset, detail::holding(data, deleter), options,
                       target_device);
}

/// A tensor on memory that it keeps alive. `deleter` is called once no tensor uses it.
inline at::Tensor from_blob(const std::shared_ptr<void>& data, at::IntArrayRef sizes, at::IntArrayRef strides,
                            const Deleter& deleter, const at::TensorOptions& options = {},
                            std::optional<at::Device> target_device = std::nullopt) {
  detail::requireRoom(data, sizes, &strides, 0, options);
  return at::from_blob(data.get(), sizes, strides, detail::holding(data, deleter), options, target_device);
}

/// A tensor on memory that it keeps alive. `deleter` is called once no tensor uses it.
inline at::Tensor from_blob(const std::shared_ptr<void>& data, at::IntArrayRef sizes, const Deleter& deleter,
                            const at::TensorOptions& options = {},
                            std::optional<at::Device> target_device = std::nullopt) {
  detail::requireRoom(data, sizes, nullptr, 0, options);
  return at::from_blob(data.get(), sizes, detail::holding(data, deleter), options, target_device);
}

/// A tensor on memory that it keeps alive.
inline at::Tensor from_blob(const std::shared_ptr<void>& data, at::IntArrayRef sizes, at::IntArrayRef strides,
                            const at::TensorOptions& options = {}) {
  return torch_java::from_blob(data, sizes, strides, Deleter(), options);
}

/// A tensor on memory that it keeps alive.
inline at::Tensor from_blob(const std::shared_ptr<void>& data, at::IntArrayRef sizes,
                            const at::TensorOptions& options = {}) {
  return torch_java::from_blob(data, sizes, Deleter(), options);
}

// libtorch has these in another namespace too, so in Java their options are the last argument, and may be null.
namespace without_device {

/// A tensor on memory that it keeps alive. `deleter` is called once no tensor uses it.
inline at::Tensor from_blob(const std::shared_ptr<void>& data, at::IntArrayRef sizes, at::IntArrayRef strides,
                            const Deleter& deleter, const at::TensorOptions& options = {}) {
  return torch_java::from_blob(data, sizes, strides, deleter, options);
}

/// A tensor on memory that it keeps alive. `deleter` is called once no tensor uses it.
inline at::Tensor from_blob(const std::shared_ptr<void>& data, at::IntArrayRef sizes, const Deleter& deleter,
                            const at::TensorOptions& options = {}) {
  return torch_java::from_blob(data, sizes, deleter, options);
}

}  // namespace without_device
}  // namespace torch_java
