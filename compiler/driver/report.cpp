#include "driver/report.hpp"

#include <fmt/format.h>
#include <llvm/Support/JSON.h>

#include "support/error.hpp"
#include "support/files.hpp"

namespace sunda::driver {
namespace {

constexpr std::int64_t reportFormat = 1;

void printEntry(llvm::raw_ostream& stream, const api::ReportEntry& entry) {
  llvm::json::OStream json(stream);
  const auto text = [&](llvm::StringRef key, const std::string& value) {
    json.attribute(key, llvm::json::isUTF8(value) ? value : llvm::json::fixUTF8(value));
  };
  json.object([&] {
    text("name", entry.name);
    text("kind", entry.kind);
    text("signature", entry.signature);
    text("location", entry.location);
    text("status", entry.isBound ? "bound" : "skipped");
    text("java", entry.java);
    text("reason", entry.reason);
  });
}

api::ReportEntry readEntry(const llvm::json::Object& object) {
  const auto text = [&](llvm::StringRef key) { return object.getString(key).value_or("").str(); };
  return {.name = text("name"),
          .kind = text("kind"),
          .signature = text("signature"),
          .location = text("location"),
          .isBound = text("status") == "bound",
          .java = text("java"),
          .reason = text("reason")};
}

}  // namespace

std::string printReport(std::span<const api::ReportEntry> entries) {
  std::string text;
  llvm::raw_string_ostream stream(text);
  stream << R"({"format": )" << reportFormat << R"(, "declarations": [)";
  for (const api::ReportEntry& entry : entries) {
    stream << (&entry == entries.data() ? "\n" : ",\n");
    printEntry(stream, entry);
  }
  stream << "\n]}\n";
  return text;
}

std::vector<api::ReportEntry> loadReport(const std::filesystem::path& output) {
  const std::string file = displayPath(output / reportName);
  const std::optional<std::string> text = tryReadFile(file);
  if (!text) {
    throw InputError(fmt::format("{}: there is no report. Run sunda build first, or name its output with -o.", file));
  }
  const std::optional<llvm::json::Value> value = llvm::expectedToOptional(llvm::json::parse(*text));
  const llvm::json::Object* report = value ? value->getAsObject() : nullptr;
  if (const auto format = report == nullptr ? std::nullopt : report->getInteger("format"); format > reportFormat) {
    throw InputError(fmt::format(
        "{}: the report has format {}, and this Sunda reads up to {}. Upgrade Sunda, or run sunda build again.", file,
        *format, reportFormat));
  }
  const llvm::json::Array* declarations = report == nullptr ? nullptr : report->getArray("declarations");
  if (declarations == nullptr || report->getInteger("format") != reportFormat) {
    throw InputError(fmt::format("{}: the report is damaged. Run sunda build again.", file));
  }
  std::vector<api::ReportEntry> entries;
  for (const llvm::json::Value& declaration : *declarations) {
    if (const llvm::json::Object* object = declaration.getAsObject()) entries.push_back(readEntry(*object));
  }
  return entries;
}

}  // namespace sunda::driver
