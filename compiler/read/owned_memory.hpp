#pragma once

#include <clang/AST/ASTContext.h>
#include <clang/AST/DeclTemplate.h>

#include <deque>
#include <vector>

#include "api/views.hpp"

namespace sunda::read {

/// Works out where objects keep the memory that they own. It instantiates nothing.
class Shapes {
 public:
  explicit Shapes(const clang::ASTContext& context) : context_(context) {}

  /// The same for a type each time. Its shape is filled in later, since types can own each other.
  std::size_t indexOf(clang::QualType type);
  std::vector<api::Shape> finish() &&;

 private:
  using Instance = clang::ClassTemplateSpecializationDecl;

  const api::Shape& filled(std::size_t index);
  void addPart(api::Shape& whole, clang::QualType type, std::uint64_t offset);
  void addFields(api::Shape& shape, const clang::CXXRecordDecl& record);
  void addVirtualBase(api::Shape& shape, const clang::CXXRecordDecl& record, clang::QualType base);
  void addRawPointer(api::Shape& shape, const clang::FieldDecl& field, std::uint64_t offset);
  /// These return whether the instance is of their kind.
  bool addContiguous(api::Shape& shape, const Instance& instance);
  bool addNodes(api::Shape& shape, const Instance& instance);
  bool addChoices(api::Shape& shape, const Instance& instance);

  const clang::ASTContext& context_;
  llvm::DenseMap<const clang::Type*, std::size_t> indices_;
  std::deque<api::Shape> shapes_;
  std::vector<clang::QualType> unfilled_;  ///< By index. Null once the shape is filled.
};

}  // namespace sunda::read
