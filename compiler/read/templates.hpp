#pragma once

#include <llvm/ADT/DenseSet.h>

#include <vector>

#include "read/catalog.hpp"
#include "read/functions.hpp"
#include "read/oversized.hpp"
#include "read/proposals/functions.hpp"
#include "read/read.hpp"

namespace sunda::read {

/// Makes the instances that were asked for or need no arguments, proposes others, and reports the templates left with
/// none.
class Templates {
 public:
  /// Throws InputError if some arguments do not parse.
  Templates(Catalog& catalog, const Request& request);

  /// Looks up the requested names, which need not be in a root header or a class that anything else reaches.
  void reachRequested();
  /// Reads a function or a function template's instances, once however often it is declared.
  void readFunctions(const clang::NamedDecl& via, const api::Record* befriender, std::vector<api::Function>& into);
  /// Reads a class, alias or variable template, which `via` may have brought into another namespace.
  void readOther(const clang::TemplateDecl& pattern, const clang::NamedDecl* via = nullptr);
  /// These add instances that nothing asked for, once all that is declared has been read. Either may reach classes.
  void proposeClasses();
  void proposeFunctions();
  /// Throws InputError if a request matched nothing.
  void finish();

 private:
  struct Wanted {
    Instantiation instantiation;
    clang::TemplateArgumentListInfo arguments;
    WrittenArguments written;
    bool isFound = false;
    bool isMade = false;
    std::string error;
  };

  void want(const Instantiation& instantiation, const clang::TemplateArgumentListInfo& arguments);
  void wantEach(const Instantiation& instantiation, const clang::DeclContext& scope);
  std::vector<Wanted*> wantedAs(const api::Declaration& declaration);
  void readFunctionTemplate(const clang::FunctionTemplateDecl& pattern, Callable callable,
                            std::vector<api::Function>& into);
  void readOnce(const Callable& callable, std::vector<api::Function>& into);
  bool isFirstTime(const clang::Decl& declaration, const clang::NamedDecl& via);

  [[nodiscard]] bool mayPropose(const api::Declaration& declaration) const;
  [[nodiscard]] bool hasInstance(const clang::ClassTemplateDecl& pattern) const;

  Catalog& catalog_;
  const Request& request_;
  std::vector<OpenTemplate> open_;
  std::vector<Wanted> wanted_;
  llvm::StringMap<std::vector<Wanted*>> wantedByName_;
  llvm::DenseSet<std::pair<const clang::Decl*, const clang::DeclContext*>> seen_;
  std::vector<const clang::ClassTemplateDecl*> classTemplates_;
  std::size_t spareCallees_ = spareCallees;
};

}  // namespace sunda::read
