#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <set>
#include <string>
#include <variant>
#include <vector>

#include "api/api.hpp"
#include "api/products.hpp"

/// Everything that will be generated, decided but not yet printed.
///
/// Java text here marks what only the printer can know, between backticks:
///   `Pointer`             a runtime or JDK class, by its simple name
///   `demo.Outer/Inner`    a generated class
///   `#7`                  the table index of slot 7
///   `!7`                  the Library method that calls slot 7
namespace sunda::binding {

enum class ThunkId : std::uint32_t {};
enum class SlotId : std::uint32_t {};
enum class SubjectId : std::uint32_t {};

/// A thunk that the slot can do without: the cell is zero if it was not built.
struct OptionalThunk {
  ThunkId thunk;
};

/// One word of the native table: a number, a C string, a thunk's address, or another slot's index.
using Cell = std::variant<std::int64_t, std::string, ThunkId, OptionalThunk, SlotId>;

/// Consecutive words of the native table. A slot exists if all the thunks that it needs were built.
struct Slot {
  std::vector<Cell> cells;
};

/// A C++ declaration, as the report tells of it.
struct Subject {
  api::ReportEntry entry;
  std::vector<std::string> java;  ///< What it became. Empty if it was left out.
  /// Equal for overloads that Java could not tell apart, such as a const and a non-const one. One method serves all.
  std::string operation;
  std::string twin;  ///< The overload that Java calls in its place, if there is one.
};

/// Something that Java can do only if some slots are built, and that the report tells of if they are not.
struct Capability {
  api::ReportEntry entry;  ///< Its `reason` starts the sentence that the verdict ends.
  std::vector<SlotId> needs;
};

struct Doc {
  std::string comment;  ///< The user's text.
  std::string cpp;      ///< The C++ declaration.
  std::string note;     ///< Sunda's own Javadoc, already in HTML.
  bool isDeprecated = false;
};

struct Parameter {
  std::string annotations;
  std::string type;
  std::string name;
  bool isVarargs = false;   ///< `type` is an array, written with dots.
  bool isValue = false;     ///< C++ takes it by value or const reference.
  bool isNullable = false;  ///< `null` is a value for it: a null pointer, or its default.
};

/// Of the methods that want one Java signature, the lowest rank has it, and then the first declared.
enum class Rank : std::uint8_t {
  Fixed,        ///< Members that every class has.
  Exact,        ///< Parameters in their own types.
  Moving,       ///< Takes an rvalue reference, and so would empty the caller's object.
  Shortened,    ///< Leaves out default arguments.
  Alternative,  ///< Takes an enum as its integer.
  Addition,     ///< Sunda's own.
};

/// What takes the place of a method's body if the slot's call turns out to be critical.
struct CriticalBody {
  SlotId slot;
  std::vector<std::string> lines;
};

struct Method {
  enum class Kind : std::uint8_t { Instance, Static, Constructor };

  Kind kind = Kind::Instance;
  std::string name;
  std::string result = "void";
  std::vector<Parameter> parameters;
  std::vector<std::string> body;
  std::optional<CriticalBody> criticalBody;
  std::vector<SlotId> needs;  ///< Besides those that `body` mentions.
  Rank rank = Rank::Exact;
  std::optional<SubjectId> subject;
  std::string annotations;
  Doc doc;
  bool isProtected = false;
  bool isHidden = false;  ///< Only for the package's hand-written members to call.
  /// An overload beyond JavaCPP's conventions, which must not take a call from one within them.
  bool isExtra = false;
  bool overridesInherited = false;  ///< Replaces a method of Object or Pointer on purpose.
  /// An interface that the class implements if this method survives.
  std::string implements;
  /// Set on the one overload of a virtual method that Java subclasses override.
  std::optional<std::uint32_t> virtualFamily;
};

/// A `static final` field.
struct Constant {
  std::string type;
  std::string name;
  std::string value;
  std::vector<SlotId> needs;
  std::optional<SubjectId> subject;
  Doc doc;
};

struct Enum {
  struct Value {
    std::string name;
    std::string literal;
    Doc doc;
  };

  std::string name;
  std::string valueType;
  std::vector<Value> values;
  std::string annotations;
  Doc doc;
};

/// The Java half of one call from C++: it reads the arguments from `frame$` and calls `$method` on `self$`.
struct Upcall {
  std::string method;  ///< Empty if the Java method did not survive.
  std::vector<std::string> parameterTypes;
  std::string result;
  std::vector<std::string> body;
};

struct Class {
  std::string package;
  std::string name;
  Class* outer = nullptr;
  const Class* base = nullptr;
  const api::Record* record = nullptr;
  /// What it extends if `base` is null: `Pointer`, `FunctionPointer`; empty for Object.
  std::string runtimeBase;
  std::string handWrittenBase;  ///< If set, it extends this, which in turn extends the above.
  std::vector<std::string> interfaces;
  std::vector<std::string> accepted;  ///< Java types that a parameter of this class also takes.
  bool isInterface = false;           ///< A functional interface, whose one method has no body.
  std::string annotations;
  Doc doc;
  std::optional<SubjectId> subject;

  std::vector<std::string> initializer;
  std::vector<Constant> constants;
  std::vector<Enum> enums;
  std::vector<Method> methods;
  std::vector<Class*> nested;

  std::string upcallTarget;  ///< The type of `self$`.
  std::vector<Upcall> upcalls;

  /// From a `java-members` file, printed as they are.
  std::vector<std::string> handWrittenImports;
  std::string handWrittenMembers;

  /// `demo.Outer/Inner`
  [[nodiscard]] std::string path() const {
    return outer != nullptr ? outer->path() + "/" + name : package + "." + name;
  }
  /// How Java text refers to it.
  [[nodiscard]] std::string marker() const { return "`" + path() + "`"; }
};

struct Binding {
  std::string package;
  std::string libraryName;
  std::deque<Class> classes;
  Class* global = nullptr;
  const Class* preset = nullptr;  ///< What `@Properties(inherit = ...)` names, and the global class extends.

  std::vector<api::SourceFile> handWrittenFiles;

  std::vector<api::Thunk> thunks;
  std::set<ThunkId> declaredCritical;
  std::vector<api::Verdict> verdicts;  ///< One for each thunk, once they are judged.
  std::vector<Slot> slots;
  std::vector<Subject> subjects;
  std::vector<Capability> capabilities;
  std::vector<std::string> warnings;

  SlotId add(Slot slot) {
    slots.push_back(std::move(slot));
    return static_cast<SlotId>(slots.size() - 1);
  }
  SubjectId add(api::ReportEntry entry) {
    subjects.push_back({.entry = std::move(entry)});
    return static_cast<SubjectId>(subjects.size() - 1);
  }
  Slot& operator[](SlotId id) { return slots[static_cast<std::size_t>(id)]; }
  const Slot& operator[](SlotId id) const { return slots[static_cast<std::size_t>(id)]; }
  Subject& operator[](SubjectId id) { return subjects[static_cast<std::size_t>(id)]; }
  [[nodiscard]] const api::Thunk& thunk(ThunkId id) const { return thunks[static_cast<std::size_t>(id)]; }
  [[nodiscard]] const api::Verdict& verdict(ThunkId id) const { return verdicts[static_cast<std::size_t>(id)]; }
  /// Whether Java calls the slot's thunk without leaving Java's state, which holds up the garbage collector.
  [[nodiscard]] bool isCritical(SlotId slot) const {
    const auto called = std::get<ThunkId>((*this)[slot].cells.front());
    return verdict(called).isLeaf || declaredCritical.contains(called);
  }
  /// Where classes that are no part of the API go.
  [[nodiscard]] std::string internalPackage() const { return package + ".internal"; }
};

}  // namespace sunda::binding
