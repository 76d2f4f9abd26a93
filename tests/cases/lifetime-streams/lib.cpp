#include "api.hpp"

namespace api {
struct Scribe::Parts {
  std::ostream& out;
};
Scribe::Scribe(std::ostream& out) : parts_(new Parts{out}) {}
Scribe::~Scribe() { parts_->out.flush(); }
void Scribe::note(int number) { parts_->out << number << ';'; }

void Scribe::copy(std::istream& in) const {
  char block[5000];
  in.peek();
  in.read(block, sizeof block);
  parts_->out.write(block, in.gcount());
  for (char byte = 0; in.get(byte);) parts_->out.put(byte);
}

std::unique_ptr<Scribe> hireScribe(std::ostream& out) { return std::make_unique<Scribe>(out); }
}  // namespace api
