#include "driver/report.hpp"

#include <fmt/format.h>
#include <llvm/Support/JSON.h>

#include <algorithm>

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
    if (!entry.platforms.empty()) {
      json.attribute("platforms", llvm::json::Array(entry.platforms));
      json.attributeObject("absent", [&] {
        for (const auto& [platform, reason] : entry.absences) text(platform, reason);
      });
    }
    if (entry.contract.empty()) return;
    json.attributeArray("contract", [&] {
      for (const api::Clause& clause : entry.contract) {
        json.object([&] {
          text("subject", clause.subject);
          text("fact", clause.fact);
          text("evidence", std::string(api::nameOf(clause.evidence)));
          text("rule", clause.rule);
        });
      }
    });
  });
}

std::vector<api::Clause> readContract(const llvm::json::Array* clauses) {
  std::vector<api::Clause> contract;
  for (std::size_t i = 0; clauses != nullptr && i < clauses->size(); ++i) {
    const llvm::json::Object* object = (*clauses)[i].getAsObject();
    if (object == nullptr) continue;
    const auto text = [&](llvm::StringRef key) { return object->getString(key).value_or("").str(); };
    // Any other word counts as the last, a guess.
    const auto* known = std::find(api::evidenceNames.begin(), api::evidenceNames.end() - 1, text("evidence"));
    contract.push_back(
        {text("subject"), text("fact"), static_cast<api::Evidence>(known - api::evidenceNames.begin()), text("rule")});
  }
  return contract;
}

api::ReportEntry readEntry(const llvm::json::Object& object) {
  const auto text = [&](llvm::StringRef key) { return object.getString(key).value_or("").str(); };
  api::ReportEntry entry{.name = text("name"),
                         .kind = text("kind"),
                         .signature = text("signature"),
                         .location = text("location"),
                         .isBound = text("status") == "bound",
                         .java = text("java"),
                         .reason = text("reason"),
                         .contract = readContract(object.getArray("contract"))};
  if (const llvm::json::Array* platforms = object.getArray("platforms")) {
    for (const llvm::json::Value& each : *platforms) entry.platforms.push_back(each.getAsString().value_or("").str());
  }
  if (const llvm::json::Object* absent = object.getObject("absent")) {
    for (const auto& [platform, reason] : *absent) entry.absences[platform.str()] = reason.getAsString().value_or("");
  }
  return entry;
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
