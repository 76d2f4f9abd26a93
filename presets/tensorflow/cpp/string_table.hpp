// A TF_STRING tensor as programs for TensorFlow 1 lay it out: a 64-bit offset for each string, then each string's
// length as a varint and its bytes. TensorFlow 2 has an array of tstring instead.
#pragma once

#include <cstdint>
#include <cstring>
#include <memory>
#include <optional>
#include <vector>

#include "tensorflow/c/c_api.h"
#include "tensorflow/core/platform/coding.h"
#include "tensorflow/core/platform/tstring.h"

namespace string_table {

using Owned = std::unique_ptr<TF_Tensor, decltype(&TF_DeleteTensor)>;

inline std::size_t encodedSize(std::size_t length) { return tsl::core::VarintLength(length) + length; }

inline char* encode(absl::string_view string, char* into) {
  into = tsl::core::EncodeVarint64(into, string.size());
  return into + string.copy(into, string.size());
}

/// The string at the start of these bytes, if they hold all of it.
inline std::optional<absl::string_view> decode(absl::string_view bytes) {
  std::uint64_t length = 0;
  if (!tsl::core::GetVarint64(&bytes, &length) || length > bytes.size()) return std::nullopt;
  return bytes.substr(0, length);
}

inline bool holdsStrings(const TF_Tensor* tensor) { return tensor != nullptr && TF_TensorType(tensor) == TF_STRING; }

inline std::vector<std::int64_t> shapeOf(const TF_Tensor* tensor) {
  std::vector<std::int64_t> shape(TF_NumDims(tensor));
  for (std::size_t i = 0; i < shape.size(); ++i) shape[i] = TF_Dim(tensor, static_cast<int>(i));
  return shape;
}

/// TF_DeleteTensor would read the table as tstrings if TensorFlow had allocated it.
inline TF_Tensor* allocate(const std::int64_t* shape, int rank, std::size_t bytes) {
  const auto release = [](void* data, std::size_t, void*) { delete[] static_cast<char*>(data); };
  return TF_NewTensor(TF_STRING, shape, rank, new char[bytes](), bytes, release, nullptr);
}

/// A copy that TensorFlow can read, or null if the table is malformed.
inline TF_Tensor* unpacked(const TF_Tensor* table) {
  const auto count = static_cast<std::size_t>(TF_TensorElementCount(table));
  const absl::string_view bytes(static_cast<const char*>(TF_TensorData(table)), TF_TensorByteSize(table));
  if (bytes.size() / sizeof(std::uint64_t) < count) return nullptr;
  const absl::string_view encoded = bytes.substr(count * sizeof(std::uint64_t));
  auto strings = std::make_unique<tsl::tstring[]>(count);
  for (std::size_t i = 0; i < count; ++i) {
    std::uint64_t offset = 0;
    std::memcpy(&offset, bytes.data() + (i * sizeof(offset)), sizeof(offset));
    const auto string = offset < encoded.size() ? decode(encoded.substr(offset)) : std::nullopt;
    if (!string) return nullptr;
    strings[i] = *string;
  }
  const std::vector<std::int64_t> shape = shapeOf(table);
  const auto release = [](void* data, std::size_t, void*) { delete[] static_cast<tsl::tstring*>(data); };
  return TF_NewTensor(TF_STRING, shape.data(), static_cast<int>(shape.size()), strings.release(),
                      count * sizeof(tsl::tstring), release, nullptr);
}

/// Takes a tensor from TensorFlow, and gives the one for Java.
inline TF_Tensor* packed(TF_Tensor* tensor) {
  if (!holdsStrings(tensor)) return tensor;
  const Owned original(tensor, TF_DeleteTensor);
  const auto count = static_cast<std::size_t>(TF_TensorElementCount(tensor));
  const auto* strings = static_cast<const tsl::tstring*>(TF_TensorData(tensor));
  std::size_t size = count * sizeof(std::uint64_t);
  for (std::size_t i = 0; i < count; ++i) size += encodedSize(strings[i].size());
  const std::vector<std::int64_t> shape = shapeOf(tensor);
  TF_Tensor* table = allocate(shape.data(), static_cast<int>(shape.size()), size);
  auto* offsets = static_cast<std::uint64_t*>(TF_TensorData(table));
  char* const start = reinterpret_cast<char*>(offsets + count);
  char* next = start;
  for (std::size_t i = 0; i < count; ++i) {
    offsets[i] = next - start;
    next = encode(strings[i], next);
  }
  return table;
}

inline void packAll(TF_Tensor** tensors, int count, const TF_Status* status) {
  for (int i = 0; i < count && TF_GetCode(status) == TF_OK; ++i) tensors[i] = packed(tensors[i]);
}

/// Tensors from Java, as TensorFlow reads them. It is false, and the status says why, if one is unusable.
class Unpacked {
 public:
  Unpacked(const TF_Tensor* const* tensors, int count, TF_Status* status) {
    for (int i = 0; i < count; ++i) {
      auto* tensor = tensors == nullptr ? nullptr : const_cast<TF_Tensor*>(tensors[i]);
      const bool isTable = holdsStrings(tensor);
      if (isTable) tensor = copies_.emplace_back(unpacked(tensor), TF_DeleteTensor).get();
      tensors_.push_back(tensor);
      if (tensor != nullptr) continue;
      isUsable_ = false;
      TF_SetStatus(status, TF_INVALID_ARGUMENT,
                   isTable ? "A TF_STRING tensor is malformed. It needs a 64-bit offset for each string, then what "
                             "TF_StringEncode writes for each."
                           : "A tensor is null.");
    }
  }

  explicit operator bool() const { return isUsable_; }
  [[nodiscard]] TF_Tensor* const* all() const { return tensors_.data(); }
  [[nodiscard]] TF_Tensor* only() const { return tensors_.front(); }

 private:
  std::vector<TF_Tensor*> tensors_;
  std::vector<Owned> copies_;
  bool isUsable_ = true;
};

}  // namespace string_table
