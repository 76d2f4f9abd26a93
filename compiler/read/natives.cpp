// Has Clang choose what each `native` method calls. For `native void add(@Const @ByRef Entry entry)` it parses
//
//     sunda::placeholder<-1, shop::Ledger>().add((*((const shop::Entry*)sunda::placeholder<0, shop::Entry*>())))
//
// and reads the function that overload resolution has picked, with all that its body shows.

#include "read/natives.hpp"

#include <clang/AST/ExprCXX.h>
#include <clang/Sema/Initialization.h>
#include <clang/Sema/Sema.h>
#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "read/functions.hpp"
#include "read/semantics.hpp"
#include "read/types.hpp"
#include "support/error.hpp"

namespace sunda::read {
namespace {

using api::natives::Class;
using api::natives::Method;
using api::natives::Piece;
using api::natives::Value;
using llvm::dyn_cast;
using Role = Method::Role;
using Arguments = std::vector<std::string>;

constexpr const char* includeLine = "#include <sunda/natives.hpp>\n";

std::string placeholder(std::int64_t index, const std::string& type) {
  return fmt::format("sunda::placeholder<{}, {} >()", index, type);
}

std::string filled(const api::natives::Text& text, const std::string& subject, const Arguments& arguments = {}) {
  std::string whole;
  for (const Piece& piece : text) {
    whole += piece.text;
    if (piece.hole == Piece::kSubject) whole += subject;
    if (piece.hole == Piece::kRawCall) whole += "sunda::word()";
    if (piece.hole >= 0) whole += arguments.at(piece.hole);
  }
  return whole;
}

std::optional<std::int64_t> indexOfPlaceholder(const clang::Stmt& statement) {
  const auto* call = dyn_cast<clang::CallExpr>(&statement);
  const clang::FunctionDecl* callee = call != nullptr ? call->getDirectCallee() : nullptr;
  if (callee == nullptr || callee->getPrimaryTemplate() == nullptr ||
      callee->getQualifiedNameAsString() != "sunda::placeholder") {
    return std::nullopt;
  }
  return callee->getTemplateSpecializationArgs()->get(0).getAsIntegral().getExtValue();
}

void collectPlaceholders(const clang::Stmt* statement, std::set<std::int64_t>& found) {
  if (statement == nullptr) return;
  if (const auto index = indexOfPlaceholder(*statement)) found.insert(*index);
  for (const clang::Stmt* child : statement->children()) collectPlaceholders(child, found);
}

bool isReceiver(const clang::Expr* object) {
  return object != nullptr && indexOfPlaceholder(*object->IgnoreParenImpCasts()) == Piece::kSubject;
}

const clang::Expr* withoutWrappers(const clang::Expr* expression) {
  for (const clang::Expr* last = nullptr; last != expression;) {
    last = expression;
    expression = expression->IgnoreImplicit()->IgnoreParens();
  }
  return expression;
}

/// The function, if the expression is nothing but a call of it on the receiver, with the arguments in their order.
const clang::FunctionDecl* plainCallee(const clang::Expr& expression, std::size_t count) {
  const auto* call = dyn_cast<clang::CallExpr>(withoutWrappers(&expression));
  const clang::FunctionDecl* callee = call != nullptr ? call->getDirectCallee() : nullptr;
  if (callee == nullptr || call->getRParenLoc().isMacroID() || indexOfPlaceholder(*call) ||
      callee->hasCXXExplicitFunctionObjectParameter() || count > callee->getNumParams()) {
    return nullptr;
  }
  llvm::ArrayRef<const clang::Expr*> arguments(call->getArgs(), call->getNumArgs());
  if (const auto* member = dyn_cast<clang::MemberExpr>(call->getCallee()->IgnoreParenImpCasts())) {
    // A qualified call is not virtual.
    if (member->hasQualifier() || !isReceiver(member->getBase())) return nullptr;
  } else if (llvm::isa<clang::CXXOperatorCallExpr>(call) && llvm::isa<clang::CXXMethodDecl>(callee)) {
    if (!isReceiver(arguments.front())) return nullptr;
    arguments = arguments.drop_front();
  }
  for (const auto& [index, argument] : llvm::enumerate(arguments)) {
    std::set<std::int64_t> used;
    collectPlaceholders(argument, used);
    const bool fits = index < count ? used == std::set{static_cast<std::int64_t>(index)}
                                    : llvm::isa<clang::CXXDefaultArgExpr>(argument);
    if (!fits) return nullptr;
  }
  return arguments.size() >= count ? callee : nullptr;
}

const clang::Expr* assignedPlace(const clang::Expr& expression) {
  const clang::Expr* whole = withoutWrappers(&expression);
  if (const auto* plain = dyn_cast<clang::BinaryOperator>(whole); plain != nullptr && plain->isAssignmentOp()) {
    return plain->getLHS();
  }
  const auto* call = dyn_cast<clang::CXXOperatorCallExpr>(whole);
  return call != nullptr && call->isAssignmentOp() ? call->getArg(0) : nullptr;
}

class NativeReader {
 public:
  NativeReader(Catalog& catalog, api::natives::Natives& natives)
      : catalog_(catalog), unit_(catalog.unit()), natives_(natives) {}

  void read(Class& owner) {
    if (!owner.cpp.empty()) {
      if (const api::Type& type = typeNamed(owner.cpp); !type.is(api::Type::Kind::Unsupported)) owner.type = type;
    }
    for (Method& method : owner.methods) {
      if (!method.problem.empty()) continue;
      if (const Failure failure = read(method, owner)) {
        method.problem = "Its C++ does not compile: " + *failure + ". Check its annotations against the headers.";
      }
    }
  }

 private:
  static api::Type unsupported(const std::string& written, const std::string& problem) {
    return {.kind = api::Type::Kind::Unsupported, .written = written, .problem = problem};
  }

  const api::Type& typeNamed(const std::string& text) {
    const auto [known, isNew] = types_.try_emplace(text);
    if (!isNew) return known->second;
    std::string error;
    const clang::QualType type = unit_.parseType(text, error);
    return known->second = type.isNull() ? unsupported(text, error) : readType(catalog_, type);
  }

  /// A reference for an lvalue, and a pointer for an array.
  api::Type typeOf(const clang::Expr& expression) {
    const clang::ASTContext& context = catalog_.context();
    const clang::QualType type = expression.getType();
    if (type->isPlaceholderType()) return unsupported("", "it names a function, and does not call it");
    if (type->isArrayType() || type->isFunctionType()) {
      api::Type pointer = readType(catalog_, context.getSignatureParameterType(type));
      if (const auto* array = context.getAsConstantArrayType(type); array != nullptr && array->getZExtSize() > 1)
        pointer.length = array->getZExtSize();
      return pointer;
    }
    return readType(catalog_, expression.refersToBitField() ? type : context.getReferenceQualifiedType(&expression));
  }

  const api::Type& typeOf(const std::string& text) {
    const auto [known, isNew] = expressionTypes_.try_emplace(text);
    if (!isNew) return known->second;
    std::string error;
    const clang::Expr* expression = unit_.parseExpression(text, error);
    return known->second = expression == nullptr ? unsupported(text, error) : typeOf(*expression);
  }

  Failure readTypes(Value& value) {
    value.types.natural = typeNamed(value.natural);
    value.types.cast = typeNamed(value.cast);
    if (!value.adapter.adapted.empty()) value.types.adapted = typeNamed(value.adapter.adapted);
    const api::Type& natural = value.types.natural;
    return natural.is(api::Type::Kind::Unsupported) ? Failure(natural.problem) : std::nullopt;
  }

  static std::string argumentFor(const Value& value, std::size_t index) {
    std::string type = value.natural + (value.isPointedAt() ? "*" : "");
    if (!value.adapter.type.empty()) type = value.adapter.type;
    return "(" + filled(value.passing, placeholder(static_cast<std::int64_t>(index), type)) + ")";
  }

  Failure read(Method& method, const Class& owner) {
    if (method.hasReceiver && !owner.type) return typeNamed(owner.cpp).problem;
    if (Failure failure = readTypes(method.result)) return failure;
    Arguments arguments;
    for (Value& parameter : method.parameters) {
      if (Failure failure = readTypes(parameter)) return failure;
      arguments.push_back(argumentFor(parameter, arguments.size()));
      parameter.types.converted = typeOf(argumentFor(parameter, 0));
    }
    if (method.role == Role::ArrayAllocator || method.role == Role::CallbackAllocator) return std::nullopt;

    // A subclass may call what is protected. For any other method, the thunk will be refused.
    auto& options = const_cast<clang::LangOptions&>(unit_.sema().getLangOpts());
    const bool checksAccess = options.AccessControl;
    options.AccessControl = checksAccess && method.override.empty() && !method.call.empty();
    Failure failure =
        method.call.empty() ? readConstructor(method, owner, arguments) : readCall(method, owner, arguments);
    options.AccessControl = checksAccess;
    return failure;
  }

  Failure readCall(Method& method, const Class& owner, const Arguments& arguments) {
    const std::string text = filled(method.call, placeholder(Piece::kSubject, owner.cpp), arguments);
    std::string error;
    const clang::Expr* call = unit_.parseExpression(text, error);
    if (call == nullptr) return error;
    if (method.role == Role::Setter) {
      if (const clang::Expr* place = assignedPlace(*call))
        method.parameters.back().types.declared = readType(catalog_, place->getType());
      return std::nullopt;
    }
    api::natives::ValueTypes& result = method.result.types;
    result.declared = typeOf(*call);
    if (method.result.java.kind != api::natives::JavaType::Kind::Void)
      result.converted = typeOf(filled(method.result.taking, "(" + text + ")"));
    const clang::FunctionDecl* callee = plainCallee(*call, arguments.size());
    if (callee != nullptr && method.role != Role::Callback) {
      noteCallee(method, *callee);
      result.declared = method.function->result;
    }
    return std::nullopt;
  }

  /// Initialises as a delegating constructor would, since `new` refuses an abstract class.
  Failure readConstructor(Method& method, const Class& owner, const Arguments& texts) {
    std::string error;
    const clang::QualType type = unit_.parseType(owner.cpp, error);
    std::vector<clang::Expr*> arguments;
    for (const std::string& text : texts) {
      arguments.push_back(unit_.parseExpression(text, error));
      if (arguments.back() == nullptr) return error;
    }
    if (!type->isRecordType() || !unit_.sema().isCompleteType(unit_.end(), type)) return std::nullopt;
    const clang::FunctionDecl* constructor = nullptr;
    Failure failure = unit_.trap([&] {
      const auto entity = clang::InitializedEntity::InitializeDelegation(type);
      const auto kind = clang::InitializationKind::CreateDirect(unit_.end(), unit_.end(), unit_.end());
      const clang::InitializationSequence sequence(unit_.sema(), entity, kind, arguments);
      for (const clang::InitializationSequence::Step& step : sequence.steps()) {
        if (sequence && step.Kind == clang::InitializationSequence::SK_ConstructorInitialization)
          constructor = step.Function.Function;
      }
    });
    // If there is none, the thunk says why.
    if (constructor != nullptr && arguments.size() <= constructor->getNumParams() &&
        llvm::cast<clang::CXXMethodDecl>(constructor)->getParent() == type->getAsCXXRecordDecl()->getDefinition()) {
      noteCallee(method, *constructor);
    }
    return failure;
  }

  void noteCallee(Method& method, const clang::FunctionDecl& callee) {
    const api::Function*& known = functions_[callee.getCanonicalDecl()];
    if (known == nullptr) {
      WrittenArguments written;
      Callable callable{.function = &callee, .via = &callee};
      if (const clang::TemplateArgumentList* arguments = callee.getTemplateSpecializationArgs()) {
        written.list = flatten(arguments->asArray());
        callable = {.function = &callee, .via = callee.getPrimaryTemplate(), .arguments = &written};
      }
      known = &natives_.functions.emplace_back(readSignature(catalog_, callable));
    }
    method.function = known;
    for (const auto& [value, parameter] : llvm::zip(method.parameters, known->parameters))
      value.types.declared = parameter.type;
  }

  Catalog& catalog_;
  TranslationUnit& unit_;
  api::natives::Natives& natives_;
  std::map<std::string, api::Type> types_;
  std::map<std::string, api::Type> expressionTypes_;
  llvm::DenseMap<const clang::Decl*, const api::Function*> functions_;
};

/// A Java class may have accessors for its base's fields, where that has no class.
void inheritFields(api::Record& record, const api::Record& from, std::uint64_t offset) {
  for (const api::Base& base : from.bases) {
    if (base.isVirtual) continue;
    for (api::Field field : base.record->fields) {
      field.offset += offset + base.offset;
      if (std::ranges::count(record.fields, field.name, &api::Field::name) == 0) record.fields.push_back(field);
    }
    inheritFields(record, *base.record, offset + base.offset);
  }
}

/// A record that is just the type, with no base or template that could give it another meaning in Java.
api::Record& addStandIn(api::Api& api, const Class& owner) {
  const api::Type& type = *owner.type;
  api::Record& record = api.records.emplace_back();
  if (type.is(api::Type::Kind::Record)) {
    record = *type.record;
    record.bases.assign(record.isStandard ? 0 : 1, {.record = type.record});
    record.templateName.clear();
    record.isStandard = record.isRoot = false;
    record.parent = nullptr;
  } else {
    record.type = {.kind = api::Type::Kind::Record, .size = type.size, .cpp = "sunda::Id<" + type.cpp + ">"};
    record.isComplete = record.isTriviallyCopyable = record.isCopyConstructible = type.size > 0;
    record.hasPublicDestructor = record.hasTrivialDestructor = record.isComplete;
    record.hasPointerMember = type.is(api::Type::Kind::Pointer);
    record.ownedMemory.shapes = std::make_shared<const std::vector<api::Shape>>(1, api::Shape{.size = type.size});
  }
  record.type.record = &record;
  record.name = owner.java.names.back();
  record.qualifiedName = fmt::format("{} as {}", type.written, record.name);
  return record;
}

}  // namespace

void readNatives(Catalog& catalog, api::natives::Natives& natives) {
  if (!catalog.unit().append(includeLine)) {
    throw InputError(
        "<sunda/natives.hpp> does not compile after these headers. Check that they define no macro with "
        "the name of something in the standard library.");
  }
  catalog.api().includes += includeLine;
  NativeReader reader(catalog, natives);
  for (Class& each : natives.classes) reader.read(each);
}

std::vector<api::Type*> typesIn(api::natives::Natives& natives) {
  std::vector<api::Type*> all;
  const auto add = [&](api::natives::ValueTypes& types) {
    all.insert(all.end(), {&types.natural, &types.cast, &types.adapted});
    if (types.declared) all.push_back(&*types.declared);
    if (types.converted) all.push_back(&*types.converted);
  };
  for (Class& owner : natives.classes) {
    if (owner.type) all.push_back(&*owner.type);
    for (Method& method : owner.methods) {
      add(method.result.types);
      for (Value& parameter : method.parameters) add(parameter.types);
    }
  }
  return all;
}

void addNativeRecords(api::Api& api, api::natives::Natives& natives) {
  std::map<const api::Record*, api::Record*> spare;
  for (api::Record& record : api.records) {
    if (natives.areWholeApi && !record.isStandard) spare.emplace(&record, &record);
  }
  for (Class& owner : natives.classes) {
    if (!owner.type || owner.java.kind != api::natives::JavaType::Kind::Pointer) continue;
    const api::Record* own = owner.type->is(api::Type::Kind::Record) ? owner.type->record : nullptr;
    if (owner.origin == Class::Origin::Generated) {
      owner.record = own;
      spare.erase(own);
    }
  }
  for (Class& owner : natives.classes) {
    if (!owner.type || owner.java.kind != api::natives::JavaType::Kind::Pointer ||
        owner.origin != Class::Origin::Declared) {
      continue;
    }
    const auto taken = spare.extract(owner.type->is(api::Type::Kind::Record) ? owner.type->record : nullptr);
    if (taken) inheritFields(*taken.mapped(), *taken.mapped(), 0);
    owner.record = taken ? taken.mapped() : &addStandIn(api, owner);
  }
}

}  // namespace sunda::read
