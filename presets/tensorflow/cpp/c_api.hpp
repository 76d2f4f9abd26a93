// The C functions through which a tensor enters or leaves TensorFlow, with strings laid out as in TensorFlow 1.
#pragma once

#include <algorithm>

#include "string_table.hpp"
#include "tensorflow/c/eager/c_api.h"

namespace checks {

/// TF_GraphOperationByName gives null for a wrong name, which TensorFlow would follow.
inline bool haveOperations(const TF_Output* inputs, int ninputs, const TF_Output* outputs, int noutputs,
                           const TF_Operation* const* targets, int ntargets, TF_Status* status) {
  const auto all = [](const auto* each, int count, auto exists) {
    return count <= 0 || (each != nullptr && std::all_of(each, each + count, exists));
  };
  const auto hasOperation = [](const TF_Output& output) { return output.oper != nullptr; };
  const auto exists = [](const TF_Operation* operation) { return operation != nullptr; };
  if (all(inputs, ninputs, hasOperation) && all(outputs, noutputs, hasOperation) && all(targets, ntargets, exists))
    return true;
  TF_SetStatus(status, TF_INVALID_ARGUMENT, "An operation is null. Check the names given to TF_GraphOperationByName.");
  return false;
}

}  // namespace checks

namespace published {

/// Makes a tensor with `len` bytes of its own, which the caller must delete.
inline TF_Tensor* TF_AllocateTensor(TF_DataType dtype, const int64_t* dims, int num_dims, size_t len) {
  return dtype == TF_STRING ? string_table::allocate(dims, num_dims, len)
                            : ::TF_AllocateTensor(dtype, dims, num_dims, len);
}

/// The bytes that TF_StringEncode writes for a string of this length.
inline size_t TF_StringEncodedSize(size_t len) { return string_table::encodedSize(len); }

/// Writes one string of a TF_STRING tensor, and returns the bytes written.
inline size_t TF_StringEncode(const char* src, size_t src_len, char* dst, size_t dst_len, TF_Status* status) {
  const size_t size = TF_StringEncodedSize(src_len);
  if (size < src_len || size > dst_len) {
    TF_SetStatus(status, TF_INVALID_ARGUMENT, "The string does not fit. Make room for TF_StringEncodedSize bytes.");
    return 0;
  }
  string_table::encode({src, src_len}, dst);
  TF_SetStatus(status, TF_OK, "");
  return size;
}

/// Points at one string of a TF_STRING tensor, and returns the bytes read.
inline size_t TF_StringDecode(const char* src, size_t src_len, const char** dst, size_t* dst_len, TF_Status* status) {
  const auto string = string_table::decode({src, src_len});
  if (!string) {
    TF_SetStatus(status, TF_INVALID_ARGUMENT, "The encoded string is cut short, or TF_StringEncode did not write it.");
    return 0;
  }
  *dst = string->data();
  *dst_len = string->size();
  TF_SetStatus(status, TF_OK, "");
  return string->data() + string->size() - src;
}

/// Feeds the inputs, runs the targets, and fetches the outputs as tensors that the caller must delete.
inline void TF_SessionRun(TF_Session* session, const TF_Buffer* run_options, const TF_Output* inputs,
                          TF_Tensor* const* input_values, int ninputs, const TF_Output* outputs,
                          TF_Tensor** output_values, int noutputs, const TF_Operation* const* target_opers,
                          int ntargets, TF_Buffer* run_metadata, TF_Status* status) {
  const string_table::Unpacked fed(input_values, ninputs, status);
  if (!fed || !checks::haveOperations(inputs, ninputs, outputs, noutputs, target_opers, ntargets, status)) return;
  ::TF_SessionRun(session, run_options, inputs, fed.all(), ninputs, outputs, output_values, noutputs, target_opers,
                  ntargets, run_metadata, status);
  string_table::packAll(output_values, noutputs, status);
}

/// Continues the partial run that TF_SessionPRunSetup began.
inline void TF_SessionPRun(TF_Session* session, const char* handle, const TF_Output* inputs,
                           TF_Tensor* const* input_values, int ninputs, const TF_Output* outputs,
                           TF_Tensor** output_values, int noutputs, const TF_Operation* const* target_opers,
                           int ntargets, TF_Status* status) {
  const string_table::Unpacked fed(input_values, ninputs, status);
  if (!fed || !checks::haveOperations(inputs, ninputs, outputs, noutputs, target_opers, ntargets, status)) return;
  ::TF_SessionPRun(session, handle, inputs, fed.all(), ninputs, outputs, output_values, noutputs, target_opers,
                   ntargets, status);
  string_table::packAll(output_values, noutputs, status);
}

/// Sets an attribute to a copy of a tensor.
inline void TF_SetAttrTensor(TF_OperationDescription* desc, const char* attr_name, TF_Tensor* value,
                             TF_Status* status) {
  if (const string_table::Unpacked given(&value, 1, status); given)
    ::TF_SetAttrTensor(desc, attr_name, given.only(), status);
}

/// Sets an attribute to copies of tensors.
inline void TF_SetAttrTensorList(TF_OperationDescription* desc, const char* attr_name, TF_Tensor* const* values,
                                 int num_values, TF_Status* status) {
  if (const string_table::Unpacked given(values, num_values, status); given)
    ::TF_SetAttrTensorList(desc, attr_name, given.all(), num_values, status);
}

/// Gives an attribute as a tensor that the caller must delete.
inline void TF_OperationGetAttrTensor(TF_Operation* oper, const char* attr_name, TF_Tensor** value, TF_Status* status) {
  ::TF_OperationGetAttrTensor(oper, attr_name, value, status);
  string_table::packAll(value, 1, status);
}

/// Gives an attribute as tensors that the caller must delete.
inline void TF_OperationGetAttrTensorList(TF_Operation* oper, const char* attr_name, TF_Tensor** values, int max_values,
                                          TF_Status* status) {
  std::fill_n(values, max_values, nullptr);
  ::TF_OperationGetAttrTensorList(oper, attr_name, values, max_values, status);
  string_table::packAll(values, max_values, status);
}

/// If an output is constant, gives it as a tensor that the caller must delete.
inline unsigned char TF_TryEvaluateConstant(TF_Graph* graph, TF_Output output, TF_Tensor** result, TF_Status* status) {
  const unsigned char isConstant = ::TF_TryEvaluateConstant(graph, output, result, status);
  string_table::packAll(result, isConstant, status);
  return isConstant;
}

/// Makes a handle for eager execution, which the caller must delete.
inline TFE_TensorHandle* TFE_NewTensorHandle(const TF_Tensor* t, TF_Status* status) {
  const string_table::Unpacked given(&t, 1, status);
  return given ? ::TFE_NewTensorHandle(given.only(), status) : nullptr;
}

/// Waits for a handle's value, and gives it as a tensor that the caller must delete.
inline TF_Tensor* TFE_TensorHandleResolve(TFE_TensorHandle* h, TF_Status* status) {
  return string_table::packed(::TFE_TensorHandleResolve(h, status));
}

/// Sets an attribute to a copy of a tensor.
inline void TFE_OpSetAttrTensor(TFE_Op* op, const char* attr_name, TF_Tensor* tensor, TF_Status* status) {
  if (const string_table::Unpacked given(&tensor, 1, status); given)
    ::TFE_OpSetAttrTensor(op, attr_name, given.only(), status);
}

}  // namespace published
