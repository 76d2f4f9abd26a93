// Free functions that C++ has only as macros or implicit conversions.
#pragma once

#include <stdexcept>

#include "tensorflow/cc/ops/const_op.h"

namespace published {

/// Throws unless the status is OK. The macro of this name would end the process.
inline void(TF_CHECK_OK)(const absl::Status& status) {
  if (!status.ok()) throw std::runtime_error(status.ToString());
}

/// The same as TF_CHECK_OK.
inline void(TF_QCHECK_OK)(const absl::Status& status) { (TF_CHECK_OK)(status); }

/// Adds a constant with the tensor's contents.
inline tensorflow::Output Const(const tensorflow::Scope& scope, const tensorflow::Tensor& val) {
  return tensorflow::ops::Const(scope, val);
}

/// Adds a scalar constant.
template <class T>
tensorflow::Output Const(const tensorflow::Scope& scope, const T& val) {
  return tensorflow::ops::Const(scope, tensorflow::Input::Initializer(val));
}

/// Adds a constant whose elements are all the same.
template <class T>
tensorflow::Output Const(const tensorflow::Scope& scope, const T& v, const tensorflow::TensorShape& shape) {
  return tensorflow::ops::Const(scope, tensorflow::Input::Initializer(v, shape));
}

}  // namespace published
