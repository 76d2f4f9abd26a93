// The variadic `forward` of SequentialImpl and AnyModule, for the argument lists that the built-in modules take.
// A module is found by the exact types of its arguments, so each is passed as the type that it declares.
#pragma once

#include <torch/nn.h>

namespace torch_java {

using torch::Tensor;
using TensorPair = std::tuple<Tensor, Tensor>;
using LstmOutput = std::tuple<Tensor, TensorPair>;

#define TORCH_JAVA_PARAMETERS(...) __VA_ARGS__
#define TORCH_JAVA_FORWARD(Result, name, parameters, ...)                                 \
  inline Result name(torch::nn::SequentialImpl& self, TORCH_JAVA_PARAMETERS parameters) { \
    return self.forward<Result>(__VA_ARGS__);                                             \
  }                                                                                       \
  inline Result name(torch::nn::AnyModule& self, TORCH_JAVA_PARAMETERS parameters) {      \
    return self.forward<Result>(__VA_ARGS__);                                             \
  }
#define TORCH_JAVA_ANY_FORWARD(Result, name, parameters, ...)                                            \
  TORCH_JAVA_FORWARD(Result, name, parameters, __VA_ARGS__)                                              \
  inline torch::nn::AnyValue any_forward(torch::nn::AnyModule& self, TORCH_JAVA_PARAMETERS parameters) { \
    return self.any_forward(__VA_ARGS__);                                                                \
  }

// clang-format off
TORCH_JAVA_ANY_FORWARD(Tensor, forward, (const Tensor& input), input)
TORCH_JAVA_ANY_FORWARD(Tensor, forward, (const Tensor& a, const Tensor& b), a, b)
TORCH_JAVA_ANY_FORWARD(Tensor, forward, (const Tensor& a, const Tensor& b, const Tensor& c), a, b, c)
TORCH_JAVA_ANY_FORWARD(Tensor, forward, (const Tensor& a, const Tensor& b, const Tensor& c, const Tensor& d), a, b, c, d)
TORCH_JAVA_ANY_FORWARD(Tensor, forward,
    (const Tensor& a, const Tensor& b, const Tensor& c, const Tensor& d, const Tensor& e, const Tensor& f),
    a, b, c, d, e, f)
TORCH_JAVA_ANY_FORWARD(Tensor, forward,
    (const Tensor& a, const Tensor& b, const Tensor& c, const Tensor& d, const Tensor& e, const Tensor& f,
     const Tensor& g, const Tensor& h),
    a, b, c, d, e, f, g, h)
TORCH_JAVA_ANY_FORWARD(Tensor, forward, (const Tensor& input, const std::optional<at::IntArrayRef>& output_size),
    input, output_size)
TORCH_JAVA_ANY_FORWARD(Tensor, forward,
    (const Tensor& input, const Tensor& indices, const std::optional<std::vector<int64_t>>& output_size),
    input, indices, output_size)
TORCH_JAVA_ANY_FORWARD(TensorPair, forwardT_TensorTensor_T, (const Tensor& input, const std::optional<TensorPair>& hx),
    input, hx)
TORCH_JAVA_ANY_FORWARD(TensorPair, forwardT_TensorTensor_T,
    (const Tensor& query, const Tensor& key, const Tensor& value, const Tensor& key_padding_mask, bool need_weights,
     const Tensor& attn_mask, bool average_attn_weights),
    query, key, value, key_padding_mask, need_weights, attn_mask, average_attn_weights)
TORCH_JAVA_FORWARD(TensorPair, forwardT_TensorTensor_T, (const Tensor& input), input)
TORCH_JAVA_FORWARD(TensorPair, forwardT_TensorTensor_T, (const Tensor& a, const Tensor& b), a, b)
TORCH_JAVA_FORWARD(TensorPair, forwardT_TensorTensor_T, (const Tensor& a, const Tensor& b, const Tensor& c), a, b, c)
TORCH_JAVA_FORWARD(LstmOutput, forwardT_TensorT_TensorTensor_T_T, (const Tensor& input), input)
TORCH_JAVA_FORWARD(LstmOutput, forwardT_TensorT_TensorTensor_T_T,
    (const Tensor& input, const std::optional<TensorPair>& hx), input, hx)
TORCH_JAVA_FORWARD(torch::nn::ASMoutput, forwardASMoutput, (const Tensor& input, const Tensor& target), input, target)
// clang-format on

#undef TORCH_JAVA_ANY_FORWARD
#undef TORCH_JAVA_FORWARD
#undef TORCH_JAVA_PARAMETERS

}  // namespace torch_java
