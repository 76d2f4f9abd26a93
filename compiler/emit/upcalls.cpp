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

void printConstructor(Upcalls upcalls, JavaWriter& out) {
  out.separate();
  out.open("Upcalls$()");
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
void printDispatch(const binding::Class& type, std::size_t first, JavaWriter& out) {
  const Upcalls upcalls = partAt(type.upcalls, first);
  out.separate();
  if (first == 0) out.line(java::Annotation{"Override"});
  out.open(
      first == 0 ? "protected long dispatch" : fmt::format("private long dispatchFrom{}", first),
      "(", java::RuntimeClass{"Object"}, " target$, int method$, ", java::RuntimeClass{"Frame"},
      " ", java::Builtin::Frame, ")");
  if (const std::size_t next = first + upcalls.size(); next < type.upcalls.size()) {
    out.line(
        fmt::format("if (method$ >= {0}) return dispatchFrom{0}(target$, method$, frame$);", next));
  }
  out.line(*type.upcallTarget, " self$ = (", *type.upcallTarget, ") target$;");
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

}  // namespace

void printUpcalls(const binding::Class& type, JavaWriter& out) {
  out.separate();
  out.open("private static final class Upcalls$ extends ", java::RuntimeClass{"Dispatcher"});
  out.line("static final Upcalls$ INSTANCE = new Upcalls$();");
  printConstructor(type.upcalls, out);
  for (std::size_t i = 0; i == 0 || i < type.upcalls.size(); i += kUpcallsPerMethod)
    printDispatch(type, i, out);
  out.close();
}

}  // namespace sunda::emit
