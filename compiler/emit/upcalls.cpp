#include "emit/upcalls.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <span>

#include "binding/words.hpp"

namespace sunda::emit {
namespace {

using Upcalls = std::span<const binding::Upcall>;

/// A Java method holds 64 KB of code, and the JIT compiles only those under 8 KB.
constexpr std::size_t kUpcallsPerMethod = 100;

constexpr java::RuntimeClass kDispatcher{"Dispatcher"};
constexpr java::RuntimeClass kOverridable{"Overridable"};

Upcalls partAt(Upcalls all, std::size_t first) {
  return all.subspan(first, std::min(kUpcallsPerMethod, all.size() - first));
}

/// The methods, by which the runtime finds out which of them a subclass overrides.
void printOverridables(Upcalls upcalls, std::string_view ending, JavaWriter& out) {
  for (const binding::Upcall& upcall : upcalls) {
    std::vector<java::Expr> arguments{java::text(upcall.method.name)};
    binding::append(arguments, binding::mapped(upcall.method.parameters, java::classLiteral));
    out.line("    ",
             upcall.isServed ? java::create(kOverridable, arguments)
                             : java::cast(kOverridable, java::kNull),
             &upcall == &upcalls.back() ? ending : ",");
  }
}

void printConstructor(const std::string& name, Upcalls upcalls, JavaWriter& out) {
  out.separate();
  out.open(name, "()");
  if (upcalls.size() <= kUpcallsPerMethod) {
    out.line("super(", java::kLibrary, upcalls.empty() ? ");" : ",");
    printOverridables(upcalls, ");", out);
    out.close();
    return;
  }
  std::vector<std::string> lists;
  for (std::size_t i = 0; i < upcalls.size(); i += kUpcallsPerMethod)
    lists.push_back(fmt::format("from{}()", i));
  out.line("super(", java::kLibrary, ", java.util.stream.Stream.of(", binding::join(lists), ")");
  out.line("    .flatMap(java.util.Arrays::stream).toArray(", kOverridable, "[]::new));");
  out.close();
  for (std::size_t i = 0; i < lists.size(); ++i) {
    out.separate();
    out.open("private static ", kOverridable, "[] ", lists[i]);
    out.line("return new ", kOverridable, "[] {");
    printOverridables(partAt(upcalls, i * kUpcallsPerMethod), "};", out);
    out.close();
  }
}

/// Serves the upcalls that are numbered from `first`, and hands later ones to the next such method.
void printDispatch(const java::Type& target, Upcalls all, std::size_t first, JavaWriter& out) {
  const Upcalls upcalls = partAt(all, first);
  out.separate();
  if (first == 0) out.line(java::Annotation{"Override"});
  out.open(
      first == 0 ? "protected long dispatch" : fmt::format("private long dispatchFrom{}", first),
      "(", java::RuntimeClass{"Object"}, " target$, int method$, ", java::RuntimeClass{"Frame"},
      " ", java::Builtin::Frame, ")");
  if (const std::size_t next = first + upcalls.size(); next < all.size()) {
    out.line(
        fmt::format("if (method$ >= {0}) return dispatchFrom{0}(target$, method$, frame$);", next));
  }
  out.line(target, " self$ = (", target, ") target$;");
  out.open("switch (method$)");
  for (std::size_t i = 0; i < upcalls.size(); ++i) {
    if (!upcalls[i].isServed) continue;
    out.open(fmt::format("case {} ->", first + i));
    out.statements(upcalls[i].body, upcalls[i].method.name);
    out.close();
  }
  out.line("default -> throw unknown(method$);");
  out.close();
  out.close();
}

std::string nameOfOther(std::size_t index) { return fmt::format("Upcalls{}$", index + 2); }

void printInstance(const binding::Class& type, JavaWriter& out) {
  if (type.otherUpcalls.empty())
    return out.line("static final Upcalls$ INSTANCE = new Upcalls$();");
  out.start("static final ", kDispatcher, " INSTANCE = ");
  for (std::size_t i = 0; i < type.otherUpcalls.size(); ++i)
    out.add(type.otherUpcalls[i].condition, " ? new ", nameOfOther(i), "() : ");
  out.finish("new Upcalls$();");
}

}  // namespace

void printUpcalls(const binding::Class& type, JavaWriter& out) {
  const auto print = [&](const std::string& name, const std::vector<binding::Upcall>& upcalls) {
    out.separate();
    out.open("private static final class ", name, " extends ", kDispatcher);
    if (&upcalls == &type.upcalls) printInstance(type, out);
    printConstructor(name, upcalls, out);
    for (std::size_t i = 0; i == 0 || i < upcalls.size(); i += kUpcallsPerMethod)
      printDispatch(*type.upcallTarget, upcalls, i, out);
    out.close();
  };
  print("Upcalls$", type.upcalls);
  for (std::size_t i = 0; i < type.otherUpcalls.size(); ++i)
    print(nameOfOther(i), type.otherUpcalls[i].upcalls);
}

}  // namespace sunda::emit
