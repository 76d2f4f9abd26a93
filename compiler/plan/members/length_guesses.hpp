#pragma once

#include <optional>

#include "api/api.hpp"

/// What names say of lengths, where nothing else does. A wrong guess would refuse a good call, so
/// each needs the pointer's name and the count's to agree.
namespace sunda::plan {

/// For `data` in `write(const void* data, size_t size)`.
std::optional<api::Extent> guessLength(const api::Function& function, std::size_t pointer);

/// For the result of `const float* weights(int* count)`.
std::optional<api::Extent> guessResultLength(const api::Function& function);

/// Whether some other parameter may say where this text ends.
bool mayHaveLength(const api::Function& function, std::size_t pointer);

/// The `size()` of a class that is laid out like a vector, if this is its `data()` or `operator[]`.
const api::Function* guessSizeMethod(const api::Function& function);

/// The `items_size()` of a class, if this is its `items(int index)`, or a `mutable_` or `set_` one.
const api::Function* guessCountMethod(const api::Function& function);

}  // namespace sunda::plan
