#pragma once

#include <set>
#include <string>
#include <vector>

#include "driver/link/initializer.hpp"

namespace llvm {
class Module;
}

/// Every shard includes the headers, yet the library must behave as if one file did. These edit unoptimised IR.
namespace sunda::driver {

/// What a header marks `dllexport` would stay in the library, with all that it needs, whether Java uses it or not.
void dropExports(llvm::Module& module);

/// Lets the linker merge the shards' copies of `static` variables, and of definitions that are not `inline`.
void shareDefinitions(llvm::Module& module, const std::set<std::string>& thunks);

/// Stops the module's initialisers from running by themselves, and names them alike in all shards.
/// The link then runs each once, and only if it can.
std::vector<Initializer> extractInitializers(llvm::Module& module);

}  // namespace sunda::driver
