// IValue's constructors from lists, which are templates in libtorch.
#pragma once

#include <ATen/core/ivalue.h>

namespace torch_java {

inline c10::IValue listValue(at::TensorList tensors) { return tensors.vec(); }
inline c10::IValue listValue(const c10::List<at::Tensor>& tensors) { return tensors; }
inline c10::IValue listValue(at::IntArrayRef numbers) { return numbers.vec(); }
inline c10::IValue listValue(c10::ArrayRef<double> numbers) { return numbers.vec(); }

}  // namespace torch_java
