#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "api/api.hpp"
#include "api/products.hpp"
#include "binding/members.hpp"

/// Everything that will be generated, decided but not yet printed.
namespace sunda::binding {

/// What a declaration became, as the report lists it.
struct JavaElement {
  enum class Kind : std::uint8_t { Type, Constant, Method, StaticMethod, Constructor };

  Kind kind = Kind::Type;
  java::Type owner;  ///< The type itself, or the class that has the member.
  Signature member;
  java::Type result = {};

  bool operator==(const JavaElement&) const = default;
};

JavaElement elementOf(const Method& method, const java::Type& owner);
/// `static int demo.Pen.ink(long)`
std::string describe(const JavaElement& element);

/// A C++ declaration, as the report tells of it.
struct Subject {
  api::ReportEntry entry;
  std::vector<JavaElement> java;  ///< Empty if it was left out.
  /// Equal for overloads that Java cannot tell apart, such as a const and a non-const one.
  std::string operation;
  /// The C++ signature of such an equivalent overload, if Java calls that one in its place.
  std::string servedBy;
  /// A word for each parameter's type, to name it by if another overload has its Java signature.
  std::vector<std::string> parameterWords;
  /// What names it if those words are that other's too: `operator`, `method` or its namespace.
  std::string originWord;
  bool hasSpareName = false;
  bool isOperatorOfClass = false;  ///< A free operator, whose first operand is an object.
};

/// Something that Java can do only if some slots are built. If not, the report says so.
struct Capability {
  api::ReportEntry entry;  ///< Its `reason` starts the sentence that the verdict ends.
  std::vector<Slot> needs;
};

struct Class {
  java::Type type;  ///< A ClassName.
  const api::Record* record = nullptr;
  std::optional<java::Type> base;  ///< A generated class.
  /// What it extends in the end: `Pointer` or `FunctionPointer`. Nothing for Object.
  std::optional<java::Type> runtimeBase;
  /// If set, it extends this, which in turn extends the above.
  std::optional<java::Type> handWrittenBase;
  std::vector<java::Type> interfaces;
  std::vector<java::Type> accepted;  ///< What a parameter of this class also takes.
  bool isInterface = false;  ///< Its methods have no bodies. With only one, it is functional.
  bool isExternal = false;   ///< It is compiled already, so it has no source here.
  /// It is an earlier binding's, and external. Its methods are only signatures, and cannot change.
  bool isInherited = false;
  std::optional<java::Type> like;      ///< The interface of the classes that convert to it.
  std::optional<api::Type> standsFor;  ///< The C++ type of a class that was made for a request.
  java::Annotations annotations;
  Doc doc;
  std::optional<SubjectId> subject;
  /// What the runtime knows of its record: size, bases and subclasses.
  std::optional<Slot> descriptor;

  java::Block initializer;
  std::vector<Constant> constants;
  std::vector<Enum> enums;
  std::vector<Method> methods;

  std::optional<java::Type> upcallTarget;  ///< What its upcalls call methods on.
  std::vector<Upcall> upcalls;
  std::vector<OtherUpcalls> otherUpcalls;

  /// From a `java-members` file, printed as they are.
  std::vector<std::string> handWrittenImports;
  std::string handWrittenMembers;

  [[nodiscard]] const java::ClassName& name() const { return *type.as<java::ClassName>(); }
  /// Every slot that its code uses or needs, with repeats.
  [[nodiscard]] std::vector<Slot> slots() const;
};

/// Classes in the order that they were made, nested ones too. Adding one moves no other.
class Classes {
 public:
  Class& add(Class type);
  /// Null for a type that is not a generated class.
  [[nodiscard]] const Class* find(const java::Type& type) const;
  [[nodiscard]] const Class& at(const java::Type& type) const { return all_[indices_.at(type)]; }
  Class& at(const java::Type& type) { return all_[indices_.at(type)]; }
  [[nodiscard]] const Class* baseOf(const Class& type) const;
  /// Whether `from` is `to`, or is a generated class that extends or implements it.
  [[nodiscard]] bool isAssignable(const java::Type& from, const java::Type& to) const;

  auto begin() { return all_.begin(); }
  auto end() { return all_.end(); }
  [[nodiscard]] auto begin() const { return all_.begin(); }
  [[nodiscard]] auto end() const { return all_.end(); }

 private:
  std::deque<Class> all_;
  std::unordered_map<java::Type, std::size_t> indices_;
};

/// The Java API. Its slots say what they hold; binding/table.hpp says where they are, and what came
/// of them on one platform.
struct Binding {
  std::string package;
  Classes classes;
  java::Type global;
  /// What `@Properties(inherit = ...)` names, and the global class extends.
  java::Type preset;
  std::vector<api::SourceFile> handWrittenFiles;
  bool hasNameTable = false;  ///< So its calls keep the meanings that they have in JavaCPP.

  /// The names that requests for classes were awarded. See Precedents::names.
  std::map<std::string, std::string> requestedNames;

  std::map<std::string, java::Type> requestedClasses;  ///< By the keys of their requests.
  std::vector<Subject> subjects;
  std::vector<Capability> capabilities;
  std::vector<std::string> warnings;

  SubjectId add(api::ReportEntry entry);
  Subject& operator[](SubjectId id) { return subjects[static_cast<std::size_t>(id)]; }
  /// Gives a subject the reason that it is left out, unless it has one.
  void leaveOut(std::optional<SubjectId> subject, const std::string& reason);
  /// Where classes that are no part of the API go.
  [[nodiscard]] std::string internalPackage() const { return package + ".internal"; }
};

}  // namespace sunda::binding
