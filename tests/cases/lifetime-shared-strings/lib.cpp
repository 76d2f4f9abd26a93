#include <map>

#include "api.hpp"

namespace api {
namespace {

std::string* announcements = nullptr;

struct StringEcho : Echo {
  explicit StringEcho(std::string* output) : output(output) {}
  ~StringEcho() override { *output += "."; }
  void say(const char* text) override { *output += text; }
  std::string* output;
};

}  // namespace

struct Flags::Table {
  std::map<std::string, std::string*> narrow;
  std::map<std::string, std::wstring*> wide;
  std::filesystem::path* folder = nullptr;
};

Flags::Flags() : table_(new Table) {}
Flags::~Flags() = default;
void Flags::option(const char* name, std::string* value) { table_->narrow[name] = value; }
void Flags::option(const char* name, std::wstring& value) { table_->wide[name] = &value; }
void Flags::folder(std::filesystem::path* value) { table_->folder = value; }

void Flags::parse(const char* name, const char* value) {
  const std::string text = value;
  if (table_->narrow.contains(name)) {
    *table_->narrow[name] = text;
  } else if (table_->wide.contains(name)) {
    table_->wide[name]->assign(text.begin(), text.end());
  } else {
    *table_->folder /= text;
  }
}

void Reader::next(std::string& line) {
  ++count_;
  line = std::string(static_cast<std::size_t>(20 * (count_ % 3)), 'x') + std::to_string(count_);
}

std::unique_ptr<Echo> echoInto(std::string* output) { return std::make_unique<StringEcho>(output); }
void redirect(std::string* output) { announcements = output; }
void announce(const char* text) { *announcements += text; }

}  // namespace api
