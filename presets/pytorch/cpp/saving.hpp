// torch::save and torch::load, whose templates take any number of arguments.
#pragma once

#include <torch/nn/module.h>
#include <torch/optim/optimizer.h>
#include <torch/serialize.h>

#include <string>

namespace torch_java {

/// Writes an optimiser's options and state, in libtorch's own format.
inline void save(const torch::optim::Optimizer& optimizer, const std::string& path) { torch::save(optimizer, path); }

/// Reads what `save` wrote into an optimiser of the same kind, with parameters in the same order.
inline void load(torch::optim::Optimizer& optimizer, const std::string& path) { torch::load(optimizer, path); }

}  // namespace torch_java
