#pragma once

#include <string>
#include <string_view>

/// What the names of C++ symbols say about how their library was built.
namespace sunda::driver {

/// libstdc++ has two layouts of `std::string` and `std::list`, which `_GLIBCXX_USE_CXX11_ABI` chooses between.
struct StringAbis {
  bool hasOld = false;
  bool hasNew = false;

  void add(std::string_view symbol);
  void add(const StringAbis& other);
};

/// Compilers disagree on how to mangle a template's constraints and the expressions in its signature. This returns what
/// they agree on for an instance of a function template, and an empty string for any other symbol.
std::string instanceKey(const std::string& symbol);

/// Whether the symbol is a class's `std::type_info`, which the link can supply by itself.
inline bool isTypeInfo(std::string_view symbol) { return symbol.starts_with("_ZTI"); }

/// The symbol that says whether a variable has been initialised.
inline std::string guardOf(const std::string& variable) {
  return "_ZGV" + (variable.starts_with("_Z") ? variable.substr(2) : std::to_string(variable.size()) + variable);
}

inline bool isGuard(std::string_view symbol) { return symbol.starts_with("_ZGV"); }

/// Whether C++ gives each file its own: it is `static`, or in an unnamed namespace, or inside such a function.
bool isLocalToFile(std::string_view symbol);

/// Whether it is a class's virtual table or type information, or a part of those.
bool describesClass(std::string_view symbol);

/// Whether it belongs to the standard library.
bool isStandard(std::string_view symbol);

}  // namespace sunda::driver
