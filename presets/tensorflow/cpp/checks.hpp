// Refuses the arguments on which TensorFlow would end the process. Each check has the name of what it guards.
#pragma once

#include <algorithm>
#include <cstdint>
#include <stdexcept>
#include <string>
#include <type_traits>
#include <vector>

#include "tensorflow/c/c_api.h"
#include "tensorflow/cc/client/client_session.h"
#include "tensorflow/core/common_runtime/session_factory.h"
#include "tensorflow/core/framework/graph.pb.h"

namespace checks {

namespace tf = tensorflow;

inline void require(const absl::Status& status) {
  if (!status.ok()) throw std::invalid_argument(std::string(status.message()));
}

inline void requireIndex(const char* what, std::int64_t index, std::int64_t count) {
  if (index >= 0 && index < count) return;
  throw std::out_of_range(
      absl::StrCat(what, " ", index, " is out of range: there are ", std::max<std::int64_t>(count, 0)));
}

// Shapes. TensorFlow has a form of each change that gives a status, which is tried on a copy.

template <class Shape, class Dimensions>
void requireShape(const Dimensions& dimensions) {
  Shape shape;
  require(Shape::BuildTensorShapeBase(dimensions, &shape));
}

template <class Dimensions>
void TensorShape(const Dimensions& dimensions) {
  requireShape<tf::TensorShape>(dimensions);
}

template <class Dimensions>
void PartialTensorShape(const Dimensions& dimensions) {
  requireShape<tf::PartialTensorShape>(dimensions);
}

template <class Shaped>
void dim_size(const Shaped& shaped, int dimension) {
  requireIndex("Dimension", dimension, shaped.dims());
}

template <class Shape>
void AddDim(Shape copy, std::int64_t size) {
  require(copy.AddDimWithStatus(size));
}

template <class Shape>
void AppendShape(Shape copy, const Shape& other) {
  require(copy.AppendShapeWithStatus(other));
}

template <class Shape>
void InsertDim(Shape copy, int dimension, std::int64_t size) {
  require(copy.InsertDimWithStatus(dimension, size));
}

template <class Shape>
void set_dim(Shape copy, int dimension, std::int64_t size) {
  require(copy.SetDimWithStatus(dimension, size));
}

template <class Shape>
void RemoveDim(const Shape& shape, int dimension) {
  dim_size(shape, dimension);
}

template <class Shape>
void RemoveDimRange(Shape copy, int begin, int end) {
  require(copy.RemoveDimRangeWithStatus(begin, end));
}

template <class Shape>
void RemoveLastDims(Shape copy, int count) {
  require(copy.RemoveLastDimsWithStatus(count));
}

template <class More>
void Concatenate(const tf::PartialTensorShape& shape, const More& more) {
  tf::PartialTensorShape joined;
  require(shape.ConcatenateWithStatus(more, &joined));
}

// Tensors.

inline void requireElementType(int type) {
  if (tf::AllTypes().Contains(static_cast<tf::DataType>(type))) return;
  throw std::invalid_argument(absl::StrCat(type, " is no type of a tensor's elements. Give one such as DT_FLOAT."));
}

inline void Tensor(tf::DataType type, const tf::TensorShape&) { requireElementType(type); }

template <class... Attributes>
void Tensor(tf::Allocator* allocator, tf::DataType type, const tf::TensorShape&, const Attributes&...) {
  if (allocator == nullptr) throw std::invalid_argument("The allocator is null. Give cpu_allocator().");
  requireElementType(type);
}

inline void SubSlice(const tf::Tensor& tensor, std::int64_t row) {
  dim_size(tensor, 0);
  requireIndex("Row", row, tensor.dim_size(0));
}

inline void Slice(const tf::Tensor& tensor, std::int64_t start, std::int64_t limit) {
  dim_size(tensor, 0);
  if (0 <= start && start <= limit && limit <= tensor.dim_size(0)) return;
  throw std::out_of_range(
      absl::StrCat("Rows ", start, " to ", limit, " are out of range: there are ", tensor.dim_size(0)));
}

inline void UnsafeCopyFromInternal(const tf::Tensor&, const tf::Tensor& other, tf::DataType type,
                                   const tf::TensorShape& shape) {
  require(tf::Tensor().BitcastFrom(other, type, shape));
}

inline void TF_Dim(const TF_Tensor* tensor, int dimension) {
  if (tensor == nullptr) throw std::invalid_argument("The tensor is null.");
  requireIndex("Dimension", dimension, TF_NumDims(tensor));
}

inline void TF_AllocateTensor(TF_DataType type, const std::int64_t* dimensions, int rank, std::size_t) {
  requireElementType(type);
  if (rank < 0 || (rank > 0 && dimensions == nullptr))
    throw std::invalid_argument("The tensor's dimensions are missing.");
  TensorShape(absl::MakeConstSpan(dimensions, rank));
}

template <class Deallocator>
void TF_NewTensor(TF_DataType type, const std::int64_t* dimensions, int rank, void*, std::size_t bytes,
                  Deallocator deallocator, void*) {
  if (deallocator == nullptr)
    throw std::invalid_argument("The deallocator is null. Give one, or use TF_Tensor.newTensor.");
  checks::TF_AllocateTensor(type, dimensions, rank, bytes);
}

// Graphs. An op that failed to build has no node, and only its scope's status says so.

inline const tf::Node& built(const tf::Node* node) {
  if (node == nullptr) throw std::invalid_argument("The op was not built. Its scope's status() says why.");
  return *node;
}

inline const tf::Node& built(const tf::Node& node) { return node; }
inline const tf::Node& built(const tf::Operation& operation) { return built(operation.node()); }

inline void requireBuilt(const tf::Operation& operation) { built(operation); }
inline void requireBuilt(const tf::Output& output) { built(output.op()); }

inline void requireBuilt(const tf::ClientSession::FeedType& feeds) {
  for (const auto& feed : feeds) requireBuilt(feed.first);
}

inline void requireBuilt(const std::vector<tf::Output>& outputs) {
  for (const tf::Output& output : outputs) requireBuilt(output);
}

inline void requireBuilt(absl::Span<const tf::Operation> operations) {
  for (const tf::Operation& operation : operations) requireBuilt(operation);
}

inline void requireBuilt(const std::vector<tf::Operation>& operations) {
  requireBuilt(absl::MakeConstSpan(operations));
}

template <class Other>
void requireBuilt(const Other&) {}

/// For any call that follows its receiver or arguments to their nodes.
template <class... Given>
void nodes(const Given&... given) {
  (requireBuilt(given), ...);
}

template <class Op>
void input_type(const Op& op, int index) {
  requireIndex("Input", index, built(op).num_inputs());
}

template <class Op>
void output_type(const Op& op, int index) {
  requireIndex("Output", index, built(op).num_outputs());
}

inline void input(const tf::Operation& operation, int index) { input_type(operation, index); }
inline void output(const tf::Operation& operation, int index) { output_type(operation, index); }
inline void type(const tf::Output& output) { output_type(output.op(), output.index()); }

/// Each op with an `operator[]` has two fields, of which the second has a name of its own.
template <class Op>
void listed(const Op& op, std::size_t index) {
  const auto& [operation, outputs] = op;
  built(operation);
  requireIndex("Output", static_cast<std::int64_t>(index), static_cast<std::int64_t>(outputs.size()));
}

inline void ClientSession(const tf::Scope&) {}

inline void ClientSession(const tf::Scope&, const tf::SessionOptions& options) {
  tf::SessionFactory* factory = nullptr;
  require(tf::SessionFactory::GetFactory(options, &factory));
}

inline void ClientSession(const tf::Scope& scope, const std::string& target) {
  tf::SessionOptions options;
  options.target = target;
  ClientSession(scope, options);
}

// The C API's inputs and outputs, whose operation is null after a search for a wrong name.

template <class Given>
void requireOperation(const Given& given) {
  if constexpr (std::is_same_v<Given, TF_Input> || std::is_same_v<Given, TF_Output>) {
    if (given.oper == nullptr)
      throw std::invalid_argument("An operation is null. Check the name given to TF_GraphOperationByName.");
  }
}

template <class... Given>
void ports(const Given&... given) {
  (requireOperation(given), ...);
}

}  // namespace checks
