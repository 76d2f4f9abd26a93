#include "driver/report_page.hpp"

#include <fmt/format.h>
#include <llvm/Support/FormatVariadic.h>
#include <llvm/Support/JSON.h>

#include <stdexcept>

#include "support/files.hpp"

namespace sunda::driver {
namespace {

/// With no `<` in it, JSON can neither end its script element nor start a comment there.
std::string escapeForScript(std::string_view json) {
  std::string escaped;
  for (const char c : json) {
    if (c == '<') {
      escaped += "\\u003c";
    } else {
      escaped += c;
    }
  }
  return escaped;
}

void fill(std::string& page, std::string_view name, std::string_view text) {
  const std::string mark = fmt::format("@{}@", name);
  const std::size_t at = page.find(mark);
  if (at == std::string::npos) throw std::logic_error("the report's page has no " + mark);
  page.replace(at, mark.size(), text);
}

}  // namespace

std::string printReportPage(const Installation& installation, const std::string& package, std::string_view report) {
  const std::filesystem::path parts = installation.prefix / "share/sunda/report";
  std::string page = readFile(parts / reportPageName);
  for (const char* name : {"report.css", "report.js"}) fill(page, name, readFile(parts / name));
  // The data goes in last, as it may hold anything, marks too.
  const std::string name = llvm::formatv("{0}", llvm::json::Value(package));
  fill(page, "data", escapeForScript(fmt::format(R"({{"package": {}, "report": {}}})", name, report)));
  return page;
}

}  // namespace sunda::driver
