#include <atomic>

#include "api.hpp"

namespace api {
namespace {
std::atomic<int> alive;

struct Padding {
  virtual ~Padding() = default;
  long filler[3] = {};
};
struct Seizure : Padding, virtual LatheError {
  Seizure() : LatheError("spindle has seized") {}
};
}  // namespace

LatheError::LatheError(std::string why) : why_(std::move(why)) { ++alive; }
LatheError::LatheError(const LatheError& other) : why_(other.why_) { ++alive; }
LatheError::~LatheError() { --alive; }
const char* LatheError::what() const { return why_.c_str(); }
int latheErrorsAlive() { return alive; }
void spin() { throw LatheError("chuck is loose"); }
void seize() { throw Seizure(); }

void attempt(const std::function<void()>& step) {
  try {
    try {
      step();
    } catch (...) {
      std::throw_with_nested(LatheError("step failed"));
    }
  } catch (...) {
    std::throw_with_nested(MissingIngredient(3));
  }
}

void checkText(const char* text) { throw Typo(text + 1); }
void checkString(const std::string& text) { checkText(text.c_str()); }
void checkPointer(const std::string* text) { checkString(*text); }
void checkView(std::string_view text) { checkText(text.data()); }
void checkBytes(const signed char* bytes) { checkText(reinterpret_cast<const char*>(bytes)); }
void parseInPlace(std::string& text) { checkString(text += "s"); }
void amend(std::string& text) { parseInPlace(text); }

void checkNested(const std::string& text) {
  try {
    checkString(text);
  } catch (...) {
    std::throw_with_nested(RecipeError("unreadable"));
  }
}

void proofread(bool hasMessage) {
  if (hasMessage) throw Misprint{{4, 5}};
  throw Place{6, 7};
}
}  // namespace api
