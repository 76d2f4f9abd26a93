#pragma once

#include "read/catalog.hpp"

/// A matrix class has hundreds of members, and some are whole numerical libraries. If the bound headers only mention
/// such a class, it gets those of its own members that are quick to compile, and nothing else.
namespace sunda::read {

/// Whether a template instance from outside the bound headers starts this lineage, and has that many members.
bool isOversized(const Catalog& catalog, const Lineage& lineage);

/// How many template functions the const members of such classes may call in all, beyond what each may.
inline constexpr std::size_t spareCallees = 1500;

/// The reason to leave out a member of such a class, if it does not compile or needs too much code. It draws on
/// `spare`.
std::optional<std::string> excessOfBody(TranslationUnit& unit, const clang::FunctionDecl& member, std::size_t& spare);

}  // namespace sunda::read
