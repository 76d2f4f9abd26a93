// Compiles one shard of thunks. It is a process of its own so that a crash in Clang costs only that shard, and a
// program of its own so that cached shards outlive changes to the rest of Sunda.

#include <cstdio>
#include <cstdlib>
#include <exception>

#include "driver/judge/worker/frontend.hpp"
#include "support/archive.hpp"
#include "support/files.hpp"
#include "support/threads.hpp"

int main(int argc, char** argv) {
  using namespace sunda;
  if (argc != 3) {
    std::fputs("This program is a part of `sunda build`.\n", stderr);
    return 2;
  }
  try {
    const auto job = archive::unpack<driver::Job>(readFile(argv[1]));
    runOnLargeStack([&] { writeFile(argv[2], archive::pack(driver::runJob(job))); });
    std::_Exit(EXIT_SUCCESS);  // LLVM's destructors only cost time.
  } catch (const std::exception& error) {
    std::fputs(error.what(), stderr);
    return driver::workerFileFailure;
  }
}
