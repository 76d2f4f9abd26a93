#pragma once

#include <deque>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "api/api.hpp"
#include "read/limits.hpp"
#include "read/roots.hpp"
#include "read/speller.hpp"
#include "read/translation_unit.hpp"

namespace sunda::read {

struct JavacppRequest;

/// Whether `long` and `unsigned long` were written as `int64_t`, `size_t` or themselves. No other type is in doubt.
/// Clang drops that when it substitutes a template's arguments, so it is carried alongside.
struct LongSpelling {
  std::optional<api::Primitive> ofSigned;
  std::optional<api::Primitive> ofUnsigned;

  /// Fills what is still unknown from the first `long`s in `type`.
  void learn(const api::Type& type);
};

/// A template's arguments where it was named, flattened.
struct WrittenArguments {
  std::vector<clang::TemplateArgument> list;
  LongSpelling substituted;  ///< Of the template parameters that they mention.
  LongSpelling unwritten;    ///< Of the arguments that the list leaves out.
};

/// A class that has been reached.
struct Reached {
  const clang::CXXRecordDecl* declaration = nullptr;  ///< The definition, if there is one.
  api::Record* record = nullptr;
  Lineage lineage;
  bool isSpelled = false;  ///< Some use wrote its template arguments out.
};

/// The Api as it grows. It enters each class and enum once, and queues the classes to have their members read.
class Catalog {
 public:
  Catalog(TranslationUnit& unit, const Roots& roots, api::Api& api, bool hasBudgets);

  [[nodiscard]] TranslationUnit& unit() const { return unit_; }
  [[nodiscard]] clang::ASTContext& context() const { return unit_.context(); }
  [[nodiscard]] const Roots& roots() const { return roots_; }
  [[nodiscard]] api::Api& api() const { return api_; }
  Speller& source() { return source_; }
  Speller& display() { return display_; }

  /// Null, with `problem` set, if it is past a limit. A new instance's arguments are spelled as in `written`.
  api::Record* record(const clang::CXXRecordDecl& declaration, std::string& problem,
                      const WrittenArguments& written = {});
  /// Null unless it has been reached.
  [[nodiscard]] api::Record* find(const clang::Decl& declaration) const;
  api::Enum& enumeration(const clang::EnumDecl& declaration);
  /// Reaches a base class, which no limit may cut off.
  api::Record* base(clang::QualType type);

  /// Takes the next class whose members are unread, shortest chains first, so that limits fall on the remotest.
  const Reached* next();
  /// Goes back to a class that has been read, or to none, to add to it.
  void resume(const Reached* reached) { current_ = reached; }
  /// Says of an instance that is about to be reached that nothing asked for it.
  void noteProposed(const clang::CXXRecordDecl& instance) { limits_.noteProposed(instance); }
  /// The class whose members are being read.
  [[nodiscard]] const Reached* current() const { return current_; }
  [[nodiscard]] const std::deque<Reached>& reached() const { return reached_; }

  /// The name, scope, place and comment of `named`. A using-declaration takes the last from its `target`.
  api::Declaration describe(const clang::NamedDecl& named, const clang::Decl* target = nullptr);
  /// Fills in `location`, `isRoot` and a provisional `order`.
  void place(api::Declaration& declaration, clang::SourceLocation location);
  /// What each provisional `order` stands for.
  [[nodiscard]] const std::vector<clang::SourceLocation>& places() const { return places_; }

  /// Notes that thunks will spell this name, in case a macro has taken it since.
  void mention(const clang::NamedDecl& named);
  [[nodiscard]] const std::set<std::string>& maskedNames() const { return maskedNames_; }

  void skip(const api::Declaration& declaration, std::string kind, std::string reason, std::string signature = "");
  void skip(const clang::NamedDecl& named, std::string kind, std::string reason);
  /// The provisional `order` of each skip.
  [[nodiscard]] const std::vector<std::uint32_t>& skipOrders() const { return skipOrders_; }

  const JavacppRequest* javacpp = nullptr;  ///< Null unless the binding has JavaCPP's profile.

 private:
  const api::Record* parentOf(const clang::Decl& declaration);
  std::optional<Lineage> admit(const clang::CXXRecordDecl& declaration, std::string& problem);
  void spellArguments(Reached& reached, const WrittenArguments& written);
  api::Declaration describeTag(const clang::TagDecl& tag);

  TranslationUnit& unit_;
  const Roots& roots_;
  api::Api& api_;
  Speller source_;
  Speller display_;
  Limits limits_;

  std::deque<Reached> reached_;
  llvm::DenseMap<const clang::Decl*, Reached*> records_;
  llvm::DenseMap<const clang::Decl*, api::Enum*> enums_;
  std::multimap<unsigned, const Reached*> unread_;
  const Reached* current_ = nullptr;
  const clang::Decl* exempt_ = nullptr;

  std::vector<clang::SourceLocation> places_;
  std::vector<std::uint32_t> skipOrders_;
  std::set<std::string> maskedNames_;
  llvm::DenseMap<clang::FileID, std::string> paths_;
};

}  // namespace sunda::read
