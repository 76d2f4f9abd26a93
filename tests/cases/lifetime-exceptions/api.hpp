// An exception keeps its message, its cause and its class, and its object is freed once Java has dropped it.
#pragma once
#include <exception>
#include <functional>
#include <stdexcept>
#include <string>
#include <string_view>
namespace api {
struct RecipeError : std::runtime_error {
  using std::runtime_error::runtime_error;
};
struct MissingIngredient : RecipeError {
  explicit MissingIngredient(int line) : RecipeError("missing ingredient"), line_(line) {}
  int line() const { return line_; }

 private:
  int line_;
};
inline void cook(int step) {
  if (step == 1) throw MissingIngredient(14);
  if (step == 2) throw RecipeError("burnt");
  throw std::logic_error("no such step");
}

class LatheError {
 public:
  explicit LatheError(std::string why);
  LatheError(const LatheError& other);
  virtual ~LatheError();
  const char* what() const;

 private:
  std::string why_;
};
int latheErrorsAlive();
void spin();
// Throws a class that no header has, with LatheError as its second and virtual base.
void seize();
inline void cut() { throw "blade is blunt"; }
inline void polish() { throw std::string("out of wax"); }
inline void finish() {
  try {
    throw std::out_of_range("no such grit");
  } catch (...) {
    std::throw_with_nested(std::runtime_error("cannot finish"));
  }
}
// Nests what the step throws in a LatheError, and that in a MissingIngredient.
void attempt(const std::function<void()>& step);

struct Place {
  int row;
  int column;
};
struct Misprint : Place {
  std::string message() const { return "misprint in row " + std::to_string(row); }
};
void proofread(bool hasMessage);

// It points into whatever the call was given.
struct Typo : std::exception {
  explicit Typo(const char* rest) : rest(rest), word(rest, 3) {}
  const char* what() const noexcept override { return rest; }
  const char* rest;
  std::string_view word;
};
void checkText(const char* text);
void checkString(const std::string& text);
void checkPointer(const std::string* text);
void checkView(std::string_view text);
void checkBytes(const signed char* bytes);
void parseInPlace(std::string& text);
void amend(std::string& text);
void checkNested(const std::string& text);
inline void checkInline(const std::string& text) { throw Typo(text.c_str() + 1); }

struct Mute {
  const char* what() const { throw Mute(); }
};
inline void mumble() { throw Mute(); }

struct Chuck {
  ~Chuck() noexcept(false) { spin(); }
};
}  // namespace api
