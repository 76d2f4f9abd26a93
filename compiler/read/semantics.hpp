#pragma once

#include <clang/AST/DeclTemplate.h>

#include <optional>
#include <string>

#include "read/translation_unit.hpp"

/// Questions that make Clang instantiate or declare something. Each survives hard errors.
namespace sunda::read {

/// Clang's message, if something failed.
using Failure = std::optional<std::string>;

/// Instantiates a class or enum if it needs that. One that is merely undefined is no failure.
Failure complete(TranslationUnit& unit, const clang::TagDecl& tag);
Failure deduceResult(TranslationUnit& unit, const clang::FunctionDecl& function);
enum class Callees : bool { Leave, Instantiate };
Failure instantiateBody(TranslationUnit& unit, const clang::FunctionDecl& function, Callees callees);
bool meetsConstraints(TranslationUnit& unit, const clang::FunctionDecl& function);
bool isNoexcept(TranslationUnit& unit, const clang::FunctionDecl& function);
/// Null if it cannot be instantiated.
const clang::Expr* defaultArgument(TranslationUnit& unit, const clang::FunctionDecl& function, unsigned index);
/// Instantiates a static member's initialiser, and with it a deduced type.
Failure instantiateInitializer(TranslationUnit& unit, const clang::VarDecl& variable);

/// These return null if the template does not accept the arguments.
const clang::FunctionDecl* instantiateFunction(TranslationUnit& unit, const clang::FunctionTemplateDecl& pattern,
                                               clang::TemplateArgumentListInfo arguments);
clang::QualType instantiateType(TranslationUnit& unit, const clang::TemplateDecl& pattern,
                                clang::TemplateArgumentListInfo arguments, std::string& error);

/// What overload resolution picks in a complete class, or null if that is deleted or there is none.
const clang::CXXMethodDecl* defaultConstructor(TranslationUnit& unit, const clang::CXXRecordDecl& record);
const clang::CXXMethodDecl* copyConstructor(TranslationUnit& unit, const clang::CXXRecordDecl& record);
const clang::CXXMethodDecl* copyAssignment(TranslationUnit& unit, const clang::CXXRecordDecl& record);
const clang::CXXMethodDecl* destructor(TranslationUnit& unit, const clang::CXXRecordDecl& record);
/// False if the class has members or other bases that an inherited constructor cannot initialise.
bool canInherit(TranslationUnit& unit, const clang::ConstructorUsingShadowDecl& shadow,
                const clang::CXXConstructorDecl& constructor);

}  // namespace sunda::read
