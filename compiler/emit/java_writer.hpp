#pragma once

#include <set>
#include <string>
#include <string_view>

#include "binding/table.hpp"
#include "emit/imports.hpp"

namespace sunda::emit {

/// Writes the types, expressions and statements of one Java file, with their indentation.
class JavaWriter {
 public:
  JavaWriter(Imports& imports, const binding::SlotLayout& layout)
      : imports_(imports), layout_(layout) {}

  /// Adds a line of these parts, in order.
  void line(const auto&... parts) {
    start(parts...);
    finish();
  }
  /// Adds a line that ends with a brace, and indents those that follow until `close`.
  void open(const auto&... parts) {
    line(parts..., " {");
    indent();
  }
  void close();
  /// A line in several steps.
  void start(const auto&... parts) {
    text_.append(2 * depth_, ' ');
    add(parts...);
  }
  void add(const auto&... parts) { (write(parts), ...); }
  void finish(const auto&... parts) {
    add(parts..., "\n");
    isAtBlockStart_ = false;
  }
  void indent();
  /// Calls `each` on the items, with commas between.
  void list(const auto& items, const auto& each) {
    for (const auto& item : items) {
      if (&item != &*items.begin()) write(", ");
      each(item);
    }
  }

  /// A blank line, unless this is the start of a block.
  void separate();
  void statements(const java::Block& block);
  /// The same for an upcall, which calls the method of this name.
  void statements(const java::Block& block, std::string_view overriding);

  [[nodiscard]] const std::string& text() const { return text_; }
  [[nodiscard]] bool usesLibrary() const { return usesLibrary_; }
  /// The names of the methods that its expressions call.
  [[nodiscard]] const std::set<std::string>& calls() const { return calls_; }

 private:
  class Expressions;

  void write(std::string_view text) { text_ += text; }
  void write(const java::Type& type);
  void write(const java::RuntimeClass& type) { write(imports_.nameOf(type)); }
  void write(const java::Expr& expression);
  void write(const java::Annotation& annotation);
  void statement(const java::Statement& statement);

  Imports& imports_;
  const binding::SlotLayout& layout_;
  std::string text_;
  std::size_t depth_ = 0;
  bool isAtBlockStart_ = true;
  bool usesLibrary_ = false;
  std::set<std::string> calls_;
  std::string_view overriding_;
};

}  // namespace sunda::emit
