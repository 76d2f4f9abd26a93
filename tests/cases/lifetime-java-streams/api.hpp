// Java's streams serve for std::istream and std::ostream, and last as long as C++ may use them.
#pragma once
#include <istream>
#include <memory>
#include <ostream>
#include <sstream>
#include <string>
namespace api {
struct Logbook {
  std::string vessel;
  int miles = 0;
  void save(std::ostream& out) const { out << vessel << ' ' << miles; }
  bool load(std::istream& in) { return bool(in >> vessel >> miles); }
};
inline std::ostream& operator<<(std::ostream& out, const Logbook& book) { return out << '[' << book.vessel << ']'; }

int readNumber(std::istream& in);
// Throws if there is none.
int requireNumber(std::istream& in);
// The number of bytes that are left, found by seeking; or -1.
long long measure(std::istream& in);
// Reads a byte, puts it back, and copies so many in one block. Returns the sum of those.
long long copyBlock(std::istream& in, std::ostream& out, int count);
void copyAll(std::istream& in, std::ostream& out);
// Writes a record, and goes back to fill in its length. Returns whether it could.
bool writeRecord(std::ostream& out);

bool trace(std::ostream* out = nullptr);
// These two are one signature with a Pointer.
inline const char* side(std::istream&) { return "in"; }
inline const char* side(std::ostream&) { return "out"; }
inline const char* dump(Logbook* book) { return book == nullptr ? "no book" : "book"; }
inline const char* dump(std::ostream&) { return "stream"; }

class Scribe {
 public:
  explicit Scribe(std::ostream& out);
  ~Scribe();
  void note(int number);

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

void setJournal(std::ostream& out);
void journal(int number);

struct Report {
  virtual ~Report() = default;
  virtual void print(std::ostream& out) const { out << "report"; }
};

inline int takeNumber(std::istringstream& in) {
  int number = -1;
  in >> number;
  return number;
}
inline void shout(std::stringstream& from, std::stringstream& to) { to.str(from.str() + "!"); }
inline void sign(std::ostringstream* out) { *out << "signed"; }
inline bool echo(std::iostream& line) {
  std::string word;
  if (line >> word) return word == "ahoy";
  line.clear();
  return bool(line << "silence");
}
}  // namespace api
