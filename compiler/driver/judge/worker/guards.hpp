#pragma once

#include <clang/AST/ASTConsumer.h>

#include <memory>

namespace sunda::driver {

/// Has `consumer` see each function only once it throws where it would have ended the process.
std::unique_ptr<clang::ASTConsumer> withGuards(std::unique_ptr<clang::ASTConsumer> consumer);

}  // namespace sunda::driver
