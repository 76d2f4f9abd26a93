#include "read/defaults.hpp"

#include <clang/AST/ExprCXX.h>
#include <fmt/format.h>
#include <llvm/ADT/StringExtras.h>

namespace sunda::read {
namespace {

using llvm::dyn_cast;
using llvm::isa;
using Text = Speller::Text;

/// Takes over from Clang's printer wherever an expression names a declaration or a type.
class Reprinter : public clang::PrinterHelper {
 public:
  Reprinter(Speller& source, const clang::ASTContext& context) : source_(source), context_(context) {}

  Text reprint(const clang::Expr& value) {
    std::string text = print(value);
    return hasFailed_ ? std::nullopt : Text(std::move(text));
  }

  bool handledStmt(clang::Stmt* statement, llvm::raw_ostream& out) override {
    const auto* expression = dyn_cast<clang::Expr>(statement);
    const Text text = expression != nullptr ? replace(*expression) : std::nullopt;
    if (text) out << *text;
    return text.has_value();
  }

 private:
  std::string print(const clang::Expr& expression) {
    std::string text;
    llvm::raw_string_ostream out(text);
    expression.printPretty(out, this, writtenPolicy(context_), 0, " ", &context_);
    return text;
  }

  std::string need(Text text) {
    hasFailed_ |= !text;
    return std::move(text).value_or("");
  }

  std::string list(llvm::ArrayRef<const clang::Expr*> arguments) {
    std::vector<std::string> texts;
    for (const clang::Expr* argument : arguments) {
      if (argument->isDefaultArgument()) break;
      texts.push_back(print(*argument));
    }
    return llvm::join(texts, ", ");
  }

  /// Nothing where Clang's own printing will do.
  Text replace(const clang::Expr& expression) {
    if (const auto* reference = dyn_cast<clang::DeclRefExpr>(&expression)) return replaceName(*reference);
    if (const auto* literal = dyn_cast<clang::UserDefinedLiteral>(&expression)) {
      return print(*literal->getCallee()) + "(" + list({literal->getArgs(), literal->getNumArgs()}) + ")";
    }
    if (const auto* construction = dyn_cast<clang::CXXConstructExpr>(&expression)) return replaceObject(*construction);
    if (const auto* cast = dyn_cast<clang::ExplicitCastExpr>(&expression)) return replaceCast(*cast);
    if (isa<clang::CXXScalarValueInitExpr>(expression)) return need(source_.simpleType(expression.getType())) + "()";
    if (const auto* creation = dyn_cast<clang::CXXNewExpr>(&expression)) return replaceNew(*creation);
    if (isa<clang::UnaryExprOrTypeTraitExpr, clang::SizeOfPackExpr, clang::TypeTraitExpr, clang::OffsetOfExpr,
            clang::CXXNoexceptExpr>(expression)) {
      return need(valueOf(expression));
    }
    if (const auto* identity = dyn_cast<clang::CXXTypeidExpr>(&expression); identity && identity->isTypeOperand()) {
      return "typeid(" + need(source_.type(identity->getTypeOperand(context_))) + ")";
    }
    if (const auto* member = dyn_cast<clang::MemberExpr>(&expression)) {
      hasFailed_ |= !isPublic(*member->getMemberDecl());
    }
    hasFailed_ |= isa<clang::LambdaExpr, clang::StmtExpr, clang::CXXThisExpr, clang::RecoveryExpr>(expression);
    return std::nullopt;
  }

  std::string replaceName(const clang::DeclRefExpr& reference) {
    const clang::ValueDecl& named = *reference.getDecl();
    Text text = source_.name(named);
    if (!text) return need(valueOf(reference));  // A private constant still has a value.

    const auto* function = dyn_cast<clang::FunctionDecl>(&named);
    if (function == nullptr) return *text;
    if (!function->isCXXClassMember() &&
        !function->getMostRecentDecl()->isInIdentifierNamespace(clang::Decl::IDNS_Ordinary)) {
      text = named.getNameAsString();
    }
    const clang::TemplateArgumentList* arguments = function->getTemplateSpecializationArgs();
    if (arguments == nullptr) return *text;
    std::vector<clang::TemplateArgument> all = flatten(arguments->asArray());
    if (function->getLiteralIdentifier() == nullptr) {
      if (!reference.hasExplicitTemplateArgs()) return *text;
      all.resize(std::min<std::size_t>(all.size(), reference.getNumTemplateArgs()));
    }
    return *text + need(source_.arguments(all));
  }

  Text replaceObject(const clang::CXXConstructExpr& construction) {
    hasFailed_ |= !isPublic(*construction.getConstructor());
    if (!isa<clang::CXXTemporaryObjectExpr>(construction)) return std::nullopt;
    const std::string type = need(source_.simpleType(construction.getType()));
    const std::string arguments = list({construction.getArgs(), construction.getNumArgs()});
    if (construction.isStdInitListInitialization()) return type + arguments;
    return construction.isListInitialization() ? type + "{" + arguments + "}" : type + "(" + arguments + ")";
  }

  std::string replaceCast(const clang::ExplicitCastExpr& cast) {
    const std::string operand = print(*cast.getSubExpr());
    if (const auto* named = dyn_cast<clang::CXXNamedCastExpr>(&cast)) {
      return fmt::format("{}<{}>({})", named->getCastName(), need(source_.type(cast.getTypeAsWritten())), operand);
    }
    const auto* functional = dyn_cast<clang::CXXFunctionalCastExpr>(&cast);
    if (functional == nullptr) return "(" + need(source_.type(cast.getTypeAsWritten())) + ")" + operand;
    const std::string type = need(source_.simpleType(cast.getType()));
    return functional->isListInitialization() ? type + operand : type + "(" + operand + ")";
  }

  std::string replaceNew(const clang::CXXNewExpr& creation) {
    hasFailed_ |= creation.isArray() || creation.getNumPlacementArgs() > 0;
    const std::string type = "new " + need(source_.simpleType(creation.getAllocatedType()));
    const std::string arguments = creation.hasInitializer() ? print(*creation.getInitializer()) : "";
    return creation.getInitializationStyle() == clang::CXXNewInitializationStyle::Braces ? type + arguments
                                                                                         : type + "(" + arguments + ")";
  }

  Text valueOf(const clang::Expr& expression) {
    const clang::QualType type = expression.getType().getUnqualifiedType();
    clang::Expr::EvalResult result;
    if (expression.isValueDependent() || !expression.EvaluateAsRValue(result, context_)) return std::nullopt;
    if (result.Val.isInt()) {
      const Text text = source_.integer(result.Val.getInt(), type);
      if (!text && type->isUnscopedEnumerationType()) return source_.integer(result.Val.getInt(), context_.LongLongTy);
      return text && result.Val.getInt().isNegative() ? Text("(" + *text + ")") : text;
    }
    return result.Val.isFloat() ? source_.value(result.Val, type) : std::nullopt;
  }

  Speller& source_;
  const clang::ASTContext& context_;
  bool hasFailed_ = false;
};

/// Whether the default is a braced list, which has no type of its own.
bool isBareBraces(const clang::Expr& value) {
  const clang::Expr* inner = value.IgnoreImplicit();
  const auto* construction = dyn_cast<clang::CXXConstructExpr>(inner);
  if (construction == nullptr) return isa<clang::InitListExpr, clang::CXXStdInitializerListExpr>(inner);
  return construction->isListInitialization() && !isa<clang::CXXTemporaryObjectExpr>(construction);
}

}  // namespace

std::string reprintDefault(Speller& source, const clang::Expr& value, const clang::ParmVarDecl& parameter) {
  const Text text = Reprinter(source, parameter.getASTContext()).reprint(value);
  if (!text || !isBareBraces(value)) return text.value_or("");
  const Text type = source.simpleType(parameter.getType().getNonReferenceType().getUnqualifiedType());
  return type ? *type + *text : "";
}

}  // namespace sunda::read
