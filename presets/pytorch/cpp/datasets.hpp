// Datasets for Java to extend, and their loaders. libtorch copies a dataset into each worker, and a Java object cannot
// be copied, so the workers share it.
#pragma once

#include <torch/data.h>

#include <memory>
#include <utility>

namespace torch_java {

namespace datasets = torch::data::datasets;
namespace samplers = torch::data::samplers;
using torch::data::DataLoaderOptions;
using torch::data::TensorExample;
using Example = torch::data::Example<>;

/// Override `get` and `size`. With workers, they are called from several threads at once.
template <class E>
struct Dataset : datasets::Dataset<Dataset<E>, E> {
  E get(size_t index) override = 0;
  [[nodiscard]] std::optional<size_t> size() const override = 0;
};

/// Override `get_batch` and `size`.
template <class E>
struct StreamDataset : datasets::StreamDataset<StreamDataset<E>, std::vector<E>> {
  std::vector<E> get_batch(size_t size) override = 0;
  [[nodiscard]] std::optional<size_t> size() const override = 0;
};

/// Override `get_batch`, `size`, `reset`, `save` and `load`.
template <class E>
struct StatefulDataset : datasets::StatefulDataset<StatefulDataset<E>, std::vector<E>> {
  std::optional<std::vector<E>> get_batch(size_t size) override = 0;
  [[nodiscard]] std::optional<size_t> size() const override = 0;
};

namespace detail {

template <class E>
class SharedChunkReader : public datasets::ChunkDataReader<E> {
 public:
  using BatchType = std::vector<E>;

  explicit SharedChunkReader(std::shared_ptr<datasets::ChunkDataReader<E>> reader) : reader_(std::move(reader)) {}

  std::vector<E> read_chunk(size_t index) override { return reader_->read_chunk(index); }
  size_t chunk_count() override { return reader_->chunk_count(); }
  void reset() override { reader_->reset(); }

 private:
  std::shared_ptr<datasets::ChunkDataReader<E>> reader_;
};

template <class T>
std::shared_ptr<T> present(std::shared_ptr<T> pointer) {
  TORCH_CHECK(pointer != nullptr, "The dataset or reader is null");
  return pointer;
}

}  // namespace detail

/// Reads chunks ahead on threads of its own, and shuffles their examples.
template <class E>
class ChunkDataset : public datasets::StatefulDataset<ChunkDataset<E>, std::vector<E>> {
 public:
  ChunkDataset(std::shared_ptr<datasets::ChunkDataReader<E>> chunk_reader, samplers::RandomSampler chunk_sampler,
               samplers::RandomSampler example_sampler, datasets::ChunkDatasetOptions options,
               std::function<void(std::vector<E>&)> preprocessing_policy = {})
      : chunks_(detail::SharedChunkReader<E>(detail::present(std::move(chunk_reader))), std::move(chunk_sampler),
                std::move(example_sampler), options, std::move(preprocessing_policy)) {}

  std::optional<std::vector<E>> get_batch(size_t batch_size) override { return chunks_.get_batch(batch_size); }
  std::optional<std::vector<E>> get_batch() { return chunks_.get_batch(); }
  [[nodiscard]] std::optional<size_t> size() const override { return chunks_.size(); }
  void reset() override { chunks_.reset(); }
  void save(torch::serialize::OutputArchive& archive) const override { chunks_.save(archive); }
  void load(torch::serialize::InputArchive& archive) override { chunks_.load(archive); }
  samplers::RandomSampler& chunk_sampler() { return chunks_.chunk_sampler(); }

 private:
  datasets::ChunkDataset<detail::SharedChunkReader<E>> chunks_;
};

/// `Self` only names the Java class.
template <class Self, class Loader>
class LoaderBase {
 public:
  /// Starts an epoch. The one before must have reached its end.
  auto begin() { return loader_.begin(); }
  auto end() { return loader_.end(); }
  void join() { loader_.join(); }
  [[nodiscard]] const torch::data::FullDataLoaderOptions& options() const { return loader_.options(); }

 protected:
  template <class... Arguments>
  explicit LoaderBase(Arguments&&... arguments) : loader_(std::forward<Arguments>(arguments)...) {}

 private:
  Loader loader_;
};

template <class D, class Sampler>
struct Loader
    : LoaderBase<Loader<D, Sampler>, torch::data::StatelessDataLoader<datasets::SharedBatchDataset<D>, Sampler>> {
  Loader(std::shared_ptr<D> dataset, Sampler sampler, DataLoaderOptions options)
      : Loader::LoaderBase(detail::present(std::move(dataset)), std::move(sampler), options) {}
};

template <class D>
struct StatefulLoader
    : LoaderBase<StatefulLoader<D>, torch::data::StatefulDataLoader<datasets::SharedBatchDataset<D>>> {
  StatefulLoader(std::shared_ptr<D> dataset, DataLoaderOptions options)
      : StatefulLoader::LoaderBase(detail::present(std::move(dataset)), options) {}
};

template <class E>
using ChunkBatches =
    datasets::BatchDataset<datasets::SharedBatchDataset<ChunkDataset<E>>, std::optional<std::vector<E>>, size_t>;

// These aliases name the Java classes.
using JavaDataset = Dataset<Example>;
using JavaTensorDataset = Dataset<TensorExample>;
using JavaStreamDataset = StreamDataset<Example>;
using JavaStreamTensorDataset = StreamDataset<TensorExample>;
using JavaStatefulDataset = StatefulDataset<Example>;
using JavaStatefulTensorDataset = StatefulDataset<TensorExample>;
using JavaRandomDataLoader = Loader<JavaDataset, samplers::RandomSampler>;
using JavaRandomTensorDataLoader = Loader<JavaTensorDataset, samplers::RandomSampler>;
using JavaSequentialDataLoader = Loader<JavaDataset, samplers::SequentialSampler>;
using JavaSequentialTensorDataLoader = Loader<JavaTensorDataset, samplers::SequentialSampler>;
using JavaDistributedRandomDataLoader = Loader<JavaDataset, samplers::DistributedRandomSampler>;
using JavaDistributedRandomTensorDataLoader = Loader<JavaTensorDataset, samplers::DistributedRandomSampler>;
using JavaDistributedSequentialDataLoader = Loader<JavaDataset, samplers::DistributedSequentialSampler>;
using JavaDistributedSequentialTensorDataLoader = Loader<JavaTensorDataset, samplers::DistributedSequentialSampler>;
using JavaStreamDataLoader = Loader<JavaStreamDataset, samplers::StreamSampler>;
using JavaStreamTensorDataLoader = Loader<JavaStreamTensorDataset, samplers::StreamSampler>;
using JavaStatefulDataLoader = StatefulLoader<JavaStatefulDataset>;
using JavaStatefulTensorDataLoader = StatefulLoader<JavaStatefulTensorDataset>;

using ExampleStack = torch::data::transforms::Stack<Example>;
using TensorExampleStack = torch::data::transforms::Stack<TensorExample>;
using MNISTMapDataset = datasets::MapDataset<datasets::MNIST, ExampleStack>;
using MNISTRandomDataLoader = torch::data::StatelessDataLoader<MNISTMapDataset, samplers::RandomSampler>;
using ChunkSharedBatchDataset = datasets::SharedBatchDataset<ChunkDataset<Example>>;
using ChunkSharedTensorBatchDataset = datasets::SharedBatchDataset<ChunkDataset<TensorExample>>;
using ChunkMapDataset = datasets::MapDataset<ChunkSharedBatchDataset, ExampleStack>;
using ChunkMapTensorDataset = datasets::MapDataset<ChunkSharedTensorBatchDataset, TensorExampleStack>;
using ChunkRandomDataLoader = torch::data::StatefulDataLoader<ChunkMapDataset>;
using ChunkRandomTensorDataLoader = torch::data::StatefulDataLoader<ChunkMapTensorDataset>;

}  // namespace torch_java
