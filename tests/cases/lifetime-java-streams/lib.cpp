#include <numeric>
#include <stdexcept>
#include <vector>

#include "api.hpp"

namespace api {
int readNumber(std::istream& in) {
  int number = 0;
  return in >> number ? number : -1;
}

int requireNumber(std::istream& in) {
  const int number = readNumber(in);
  if (number < 0) throw std::invalid_argument("no number");
  return number;
}

long long measure(std::istream& in) {
  in.peek();
  const auto start = in.tellg();
  if (!in.seekg(0, std::ios::end)) return -1;
  const auto end = in.tellg();
  in.seekg(start);
  return end - start;
}

long long copyBlock(std::istream& in, std::ostream& out, int count) {
  in.get();
  in.unget();
  std::vector<unsigned char> block(count);
  in.read(reinterpret_cast<char*>(block.data()), count);
  out.write(reinterpret_cast<const char*>(block.data()), in.gcount());
  return std::accumulate(block.begin(), block.end(), 0LL);
}

void copyAll(std::istream& in, std::ostream& out) { out << in.rdbuf() << std::flush; }

bool writeRecord(std::ostream& out) {
  out << "?abc";
  const auto length = out.tellp();
  return bool(out.seekp(0) << length);
}

bool trace(std::ostream* out) { return out != nullptr && *out << "traced"; }

struct Scribe::Parts {
  std::ostream& out;
};
Scribe::Scribe(std::ostream& out) : parts_(new Parts{out}) {}
Scribe::~Scribe() { parts_->out.flush(); }
void Scribe::note(int number) { parts_->out << number << ';'; }

static std::ostream* journalStream;
void setJournal(std::ostream& out) { journalStream = &out; }
void journal(int number) { *journalStream << number; }
}  // namespace api
