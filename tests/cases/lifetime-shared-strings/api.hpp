// A string whose address C++ stores is one string: each side sees the other's changes, and either may go first.
#pragma once
#include <filesystem>
#include <memory>
#include <string>
#include <vector>

namespace api {

/// Its Java class depends on the size of the platform's `wchar_t`.
inline std::wstring firstTown() { return L"York"; }

/// Nothing shows what it stores.
class Flags {
 public:
  Flags();
  ~Flags();
  void option(const char* name, std::string* value);
  void option(const char* name, std::wstring& value);
  void folder(std::filesystem::path* value);
  void parse(const char* name, const char* value);

 private:
  struct Table;
  std::unique_ptr<Table> table_;
};

class Sink {
 public:
  void setOutput(std::string* output) { output_ = output; }
  void write(const std::string& text) { *output_ += text; }
  void wipe() { std::string().swap(*output_); }
  bool isSameAs(const Sink& other) const { return output_ == other.output_; }

 private:
  std::string* output_ = nullptr;
};

class Banner {
 public:
  explicit Banner(const std::string& title) : title_(title) {}
  void add(const std::string* line) { lines_.push_back(line); }
  std::string text() const {
    std::string all = title_;
    for (const std::string* line : lines_) all += "|" + *line;
    return all;
  }

 private:
  const std::string& title_;
  std::vector<const std::string*> lines_;
};

/// It has room for an address, and stores none.
class Reader {
 public:
  void next(std::string& line);

 private:
  [[maybe_unused]] const char* source_ = nullptr;
  int count_ = 0;
};

class Echo {
 public:
  virtual ~Echo() = default;
  virtual void say(const char* text) = 0;
};
std::unique_ptr<Echo> echoInto(std::string* output);

void redirect(std::string* output);
void announce(const char* text);
inline void shout(std::string& text) { text += "!"; }

}  // namespace api
