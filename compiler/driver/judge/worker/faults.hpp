#pragma once

#include <llvm/IR/InstrTypes.h>

#include <set>
#include <string>

/// A fault is a failed `assert`, a division by zero, or the use of a null parameter. Each calls a function of
/// runtime/glue/faults.cpp, which throws. guards.hpp adds those calls, and this finishes the job in unoptimised IR.
namespace sunda::driver {

inline constexpr llvm::StringLiteral kFailAssertion = "sunda_fail_assertion";
inline constexpr llvm::StringLiteral kFailWideAssertion = "sunda_fail_wide_assertion";
inline constexpr llvm::StringLiteral kFailDivision = "sunda_fail_division";
inline constexpr llvm::StringLiteral kFailNull = "sunda_fail_null";
inline constexpr llvm::StringLiteral kFailIndex = "sunda_fail_index";
/// No function. A call of it goes before one of a `noexcept` function, and has that one's symbol as its argument.
inline constexpr llvm::StringLiteral kMark = "sunda_mark";

bool raisesFault(const llvm::CallBase& call);

/// Makes a fault of dividing the least integer by -1, on which the processor would trap too.
void guardDivisionOverflow(llvm::Module& module);

/// Lets faults, and no other exception, leave `noexcept` functions and reach the thunks.
/// `hasSources` says that functions which are only declared here may raise them too.
void letFaultsUnwind(llvm::Module& module, const std::set<std::string>& thunks, bool hasSources);

}  // namespace sunda::driver
