// Adds the calls that tell Java what became of an object. read/fate_notes.cpp says where they go.
//
//     if (isBad) delete part;        if (isBad) delete (sunda_note(part, Freed), part);
//
// runtime/glue/handovers.cpp receives them.

#include "driver/judge/worker/notes.hpp"

#include <clang/AST/ExprCXX.h>

#include "driver/judge/worker/syntax.hpp"
#include "read/bodies.hpp"
#include "read/fate_notes.hpp"

namespace sunda::driver {
namespace {

using clang::Expr;

/// One function's notes on one of its objects.
struct Subject {
  clang::FunctionDecl* function = nullptr;
  clang::ParmVarDecl* parameter = nullptr;  ///< Null for `this`.
  std::vector<read::FateNote> notes;
};

class NoteWriter {
 public:
  explicit NoteWriter(clang::ASTContext& context) : context_(context), syntax_(context) {}

  void write(const Subject& subject) {
    llvm::DenseMap<const clang::Stmt*, read::FateNote> byPlace;
    for (const read::FateNote& each : subject.notes) byPlace[each.place] = each;
    for (const clang::Stmt* node : read::nodesOf(*subject.function)) {
      // NOLINTNEXTLINE(cppcoreguidelines-pro-type-const-cast): the analysis only reads what is ours to change.
      for (clang::Stmt*& child : const_cast<clang::Stmt*>(node)->children()) {
        const auto found = child != nullptr ? byPlace.find(child) : byPlace.end();
        if (found == byPlace.end()) continue;
        Expr* note = call(subject, found->second.note);
        Expr& place = *llvm::cast<Expr>(child);
        child = found->second.isIfRefused ? ifRefused(place, note) : syntax_.after(note, place);
      }
    }
    clang::Stmt* body = subject.function->getBody();
    subject.function->setBody(clang::CompoundStmt::Create(context_, {call(subject, byPlace.at(nullptr).note), body}, {},
                                                          body->getBeginLoc(), body->getEndLoc()));
  }

 private:
  Expr* call(const Subject& subject, Note note) {
    const llvm::APInt number(context_.getIntWidth(context_.IntTy), static_cast<std::uint64_t>(note));
    return syntax_.call("sunda_note", {convert(pointerOf(subject), context_.VoidPtrTy, clang::CK_BitCast),
                                       clang::IntegerLiteral::Create(context_, number, context_.IntTy, {})});
  }

  /// `result.second ? result : (note, result)`, where `result` is the insertion, evaluated once.
  Expr* ifRefused(Expr& insertion, Expr* note) {
    const clang::SourceLocation location = insertion.getExprLoc();
    const clang::QualType pair = insertion.getType();
    auto* result =
        new (context_) clang::OpaqueValueExpr(location, pair, clang::VK_PRValue, clang::OK_Ordinary, &insertion);
    auto* second = pair->getAsCXXRecordDecl()->lookup(&context_.Idents.get("second")).find_first<clang::FieldDecl>();
    Expr* flag = clang::MemberExpr::CreateImplicit(context_, result, /*IsArrow=*/false, second, context_.BoolTy,
                                                   clang::VK_XValue, clang::OK_Ordinary);
    return new (context_) clang::BinaryConditionalOperator(
        &insertion, result, convert(flag, context_.BoolTy, clang::CK_LValueToRValue), result,
        syntax_.after(note, *result), location, location, pair, clang::VK_PRValue, clang::OK_Ordinary);
  }

  Expr* pointerOf(const Subject& subject) {
    const clang::SourceLocation location = subject.function->getLocation();
    if (subject.parameter == nullptr) {
      const clang::QualType type = llvm::cast<clang::CXXMethodDecl>(subject.function)->getThisType();
      return clang::CXXThisExpr::Create(context_, location, type, /*IsImplicit=*/false);
    }
    const clang::QualType type = subject.parameter->getType();
    Expr* name =
        clang::DeclRefExpr::Create(context_, {}, {}, subject.parameter, false, location, type, clang::VK_LValue);
    return convert(name, type.getUnqualifiedType(), clang::CK_LValueToRValue);
  }

  Expr* convert(Expr* value, clang::QualType type, clang::CastKind kind) {
    return clang::ImplicitCastExpr::Create(context_, type, kind, value, nullptr, clang::VK_PRValue, {});
  }

  clang::ASTContext& context_;
  Syntax syntax_;
};

bool hasReceiver(const clang::FunctionDecl& function) {
  const auto* method = llvm::dyn_cast<clang::CXXMethodDecl>(&function);
  return method != nullptr && method->isImplicitObjectMemberFunction() && !method->getParent()->isLambda() &&
         !llvm::isa<clang::CXXConstructorDecl, clang::CXXDestructorDecl>(method);
}

}  // namespace

void addFateNotes(clang::ASTContext& context, llvm::ArrayRef<clang::FunctionDecl*> definitions) {
  std::vector<Subject> subjects;
  for (clang::FunctionDecl* function : definitions) {
    const auto add = [&](clang::ParmVarDecl* parameter, std::optional<unsigned> index) {
      std::vector<read::FateNote> notes = read::fateNotesOf(*function, index);
      if (!notes.empty()) subjects.push_back({function, parameter, std::move(notes)});
    };
    if (hasReceiver(*function)) add(nullptr, std::nullopt);
    for (const auto& [index, parameter] : llvm::enumerate(function->parameters())) add(parameter, index);
  }
  NoteWriter writer(context);
  for (const Subject& subject : subjects) writer.write(subject);
}

}  // namespace sunda::driver
