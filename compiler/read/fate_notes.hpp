#pragma once

#include <clang/AST/Expr.h>

#include <optional>
#include <sunda/protocol/handovers.hpp>
#include <vector>

namespace sunda::read {

/// Something that happens to an object when one expression is evaluated.
struct FateNote {
  const clang::Expr* place = nullptr;  ///< Null for the start of the body.
  Note note = Note::Entered;
  bool isIfRefused = false;  ///< The place inserts into a map or set, and this happens only if that has the key.
};

/// What a definition must say as it runs, for Java to know what became of one parameter's object, or with no index of
/// `this`. Nothing if it neither frees nor adopts that.
std::vector<FateNote> fateNotesOf(const clang::FunctionDecl& definition, std::optional<unsigned> parameter);

}  // namespace sunda::read
