// What a Java pointer into a tensor has, so that it knows its bounds, and whether resize_ has moved the memory.
#pragma once

#include <ATen/core/TensorBase.h>
#include <c10/core/impl/COW.h>

#include <cstdint>
#include <functional>
#include <memory>
#include <mutex>
#include <utility>
#include <vector>

namespace torch_java {
namespace detail {

using MoveListener = std::function<void()>;

/// Stands in for a storage's own deleter, which is the only code that learns of a move.
struct WatchedMemory {
  using Context = std::shared_ptr<WatchedMemory>;

  c10::DataPtr original;
  std::vector<std::weak_ptr<MoveListener>> listeners;

  static std::mutex& mutex() {
    static auto* mutex = new std::mutex;
    return *mutex;
  }

  static void release(void* context) {
    const std::unique_ptr<Context> self(static_cast<Context*>(context));
    std::unique_lock lock(mutex());
    const auto waiting = std::move((*self)->listeners);
    lock.unlock();
    for (const auto& each : waiting) {
      if (const auto listener = each.lock()) (*listener)();
    }
  }

  /// Call this with the mutex.
  static Context of(c10::StorageImpl& storage) {
    c10::DataPtr& current = storage._mutable_data_ptr_no_checks();
    if (const auto* known = current.cast_context<Context>(&release)) return *known;
    auto watched = std::make_shared<WatchedMemory>();
    watched->original = std::exchange(current, {current.get(), new Context(watched), &release, current.device()});
    return watched;
  }
};

inline const void* dataOf(const at::TensorBase& tensor, c10::ScalarType type) {
  switch (type) {
    case c10::kBool: return tensor.data_ptr<bool>();
    case c10::kChar: return tensor.data_ptr<std::int8_t>();
    case c10::kByte: return tensor.data_ptr<std::uint8_t>();
    case c10::kShort: return tensor.data_ptr<std::int16_t>();
    case c10::kInt: return tensor.data_ptr<int>();
    case c10::kLong: return tensor.data_ptr<std::int64_t>();
    case c10::kFloat: return tensor.data_ptr<float>();
    case c10::kDouble: return tensor.data_ptr<double>();
    default: return tensor.mutable_data_ptr();
  }
}

inline std::int64_t numberOf(const void* address) { return reinterpret_cast<std::int64_t>(address); }

}  // namespace detail

/// A share of a tensor's storage.
class StorageHold {
 public:
  /// @param type what the elements must be, or Undefined for any
  StorageHold(const at::TensorBase& tensor, c10::ScalarType type, bool isConst)
      : first(detail::numberOf(isConst ? tensor.const_data_ptr() : detail::dataOf(tensor, type))) {
    if (first == 0) return;
    storage_ = tensor.storage();
    start = detail::numberOf(storage_.data());
    bytes = static_cast<std::int64_t>(storage_.nbytes());
    const c10::DataPtr& current = storage_.data_ptr();
    TORCH_INTERNAL_ASSERT(*reinterpret_cast<void* const*>(&current) == current.get());
    startIsAt = detail::numberOf(&current);
  }
  StorageHold(const StorageHold&) = delete;
  StorageHold& operator=(const StorageHold&) = delete;

  /// Has the listener called once the storage has left its memory, which then lasts as long as this.
  void onMove(std::function<void()> listener) {
    // Other memory cannot move, or its allocator must know it by its deleter.
    if (!storage_.resizable() || !storage_.device().is_cpu() || c10::impl::cow::is_cow_data_ptr(storage_.data_ptr()))
      return;
    const std::lock_guard lock(detail::WatchedMemory::mutex());
    if (listener_ != nullptr) return;
    memory_ = detail::WatchedMemory::of(*storage_.unsafeGetStorageImpl());
    listener_ = std::make_shared<detail::MoveListener>(std::move(listener));
    auto& all = memory_->listeners;
    if (all.size() == all.capacity()) {
      std::erase_if(all, [](const auto& each) { return each.expired(); });
      all.reserve(2 * all.size());
    }
    all.push_back(listener_);
  }

  /// The address of the tensor's first element, or zero if it has none.
  std::int64_t first;
  std::int64_t start = 0;
  std::int64_t bytes = 0;
  /// Where the storage keeps its start.
  std::int64_t startIsAt = 0;

 private:
  c10::Storage storage_;
  std::shared_ptr<detail::WatchedMemory> memory_;
  std::shared_ptr<detail::MoveListener> listener_;
};

}  // namespace torch_java
