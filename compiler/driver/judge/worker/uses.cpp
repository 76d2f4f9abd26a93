#include "driver/judge/worker/uses.hpp"

#include <clang/AST/DeclCXX.h>
#include <clang/AST/ExprCXX.h>
#include <clang/AST/ExprConcepts.h>

namespace sunda::driver {
namespace {

using llvm::dyn_cast;
using llvm::isa;

bool isUnevaluated(const clang::Stmt& statement) {
  if (const auto* typeId = dyn_cast<clang::CXXTypeidExpr>(&statement)) return !typeId->isPotentiallyEvaluated();
  return isa<clang::UnaryExprOrTypeTraitExpr, clang::CXXNoexceptExpr, clang::RequiresExpr>(statement);
}

class UseCollector {
 public:
  std::vector<const clang::Decl*> uses;

  void addFunction(const clang::FunctionDecl& declaration) {
    const clang::FunctionDecl* function = nullptr;
    addCode(declaration.getBody(function));
    if (const auto* constructor = llvm::dyn_cast_if_present<clang::CXXConstructorDecl>(function)) {
      for (const clang::CXXCtorInitializer* initializer : constructor->inits()) addCode(initializer->getInit());
      addVirtualTable(*constructor->getParent());
    } else if (const auto* destructor = llvm::dyn_cast_if_present<clang::CXXDestructorDecl>(function)) {
      addDestructorsOfParts(*destructor->getParent());
      addVirtualTable(*destructor->getParent());
    }
  }

  void addGlobalVariable(const clang::VarDecl& variable) {
    if (!variable.hasGlobalStorage() || variable.getDefinition() == nullptr) return;
    addCode(variable.getAnyInitializer());
    addDestructor(variable.getType());
  }

 private:
  void add(const clang::Decl* declaration) {
    if (declaration != nullptr) uses.push_back(declaration->getCanonicalDecl());
  }

  /// A field is broken only by its default initialiser, which naming the field does not use.
  void addNamed(const clang::ValueDecl* declaration) {
    if (!isa<clang::FieldDecl, clang::ParmVarDecl>(declaration)) add(declaration);
  }

  void addDestructor(clang::QualType type) {
    if (type.isNull()) return;
    const clang::CXXRecordDecl* record = type->getBaseElementTypeUnsafe()->getAsCXXRecordDecl();
    if (record != nullptr && record->hasDefinition()) add(record->getDestructor());
  }

  void addDestructorsOfParts(const clang::CXXRecordDecl& record) {
    if (record.isUnion()) return;
    for (const clang::FieldDecl* field : record.fields()) addDestructor(field->getType());
    for (const clang::CXXBaseSpecifier& base : record.bases()) addDestructor(base.getType());
  }

  void addVirtualTable(const clang::CXXRecordDecl& record) {
    if (!record.isDynamicClass()) return;
    for (const clang::CXXMethodDecl* method : record.methods()) {
      if (method->isVirtual() && !method->isPureVirtual()) add(method);
    }
  }

  void addCode(const clang::Stmt* code) {
    if (code == nullptr || isUnevaluated(*code)) return;
    if (const auto* lambda = dyn_cast<clang::LambdaExpr>(code)) {
      for (const clang::Expr* capture : lambda->capture_inits()) addCode(capture);
      if (!lambda->isGenericLambda()) add(lambda->getCallOperator());
      return;
    }
    if (const auto* branch = dyn_cast<clang::IfStmt>(code); branch != nullptr && branch->isConstexpr()) {
      addCode(branch->getCond());
      const auto* condition = dyn_cast<clang::ConstantExpr>(branch->getCond());
      if (condition != nullptr && condition->getResultStorageKind() == clang::ConstantResultStorageKind::Int64) {
        addCode(condition->getResultAsAPSInt().isZero() ? branch->getElse() : branch->getThen());
      }
      return;
    }
    addDirectUses(*code);
    for (const clang::Stmt* child : code->children()) addCode(child);
  }

  void addDirectUses(const clang::Stmt& code) {
    if (const auto* name = dyn_cast<clang::DeclRefExpr>(&code)) {
      addNamed(name->getDecl());
    } else if (const auto* member = dyn_cast<clang::MemberExpr>(&code)) {
      addNamed(member->getMemberDecl());
    } else if (const auto* construction = dyn_cast<clang::CXXConstructExpr>(&code)) {
      add(construction->getConstructor());
    } else if (const auto* inherited = dyn_cast<clang::CXXInheritedCtorInitExpr>(&code)) {
      add(inherited->getConstructor());
    } else if (const auto* temporary = dyn_cast<clang::CXXBindTemporaryExpr>(&code)) {
      add(temporary->getTemporary()->getDestructor());
    } else if (const auto* allocation = dyn_cast<clang::CXXNewExpr>(&code)) {
      add(allocation->getOperatorNew());
      if (allocation->isArray()) addDestructor(allocation->getAllocatedType());
    } else if (const auto* deletion = dyn_cast<clang::CXXDeleteExpr>(&code)) {
      add(deletion->getOperatorDelete());
      if (!deletion->getArgument()->isTypeDependent()) addDestructor(deletion->getDestroyedType());
    } else if (const auto* argument = dyn_cast<clang::CXXDefaultArgExpr>(&code)) {
      add(argument->getParam());
      addCode(argument->getExpr());
    } else if (const auto* initializer = dyn_cast<clang::CXXDefaultInitExpr>(&code)) {
      add(initializer->getField());
      addCode(initializer->getExpr());
    } else if (const auto* list = dyn_cast<clang::InitListExpr>(&code)) {
      addCode(list->getArrayFiller());
    } else if (const auto* declarations = dyn_cast<clang::DeclStmt>(&code)) {
      for (const clang::Decl* declaration : declarations->decls()) {
        if (const auto* variable = dyn_cast<clang::VarDecl>(declaration)) addDestructor(variable->getType());
      }
    }
  }
};

}  // namespace

std::vector<const clang::Decl*> declarationsUsedBy(const clang::Decl* declaration) {
  UseCollector collector;
  if (const auto* function = dyn_cast<clang::FunctionDecl>(declaration)) collector.addFunction(*function);
  if (const auto* variable = dyn_cast<clang::VarDecl>(declaration)) collector.addGlobalVariable(*variable);
  return std::move(collector.uses);
}

}  // namespace sunda::driver
