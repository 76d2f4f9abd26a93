#include "api.hpp"

namespace {
int ledgers = 0;
}

struct Ledger::State {
  Snapshot snapshot{7};
};

Ledger::Ledger() : state_(new State) { ++ledgers; }
Ledger::~Ledger() {
  delete state_;
  --ledgers;
}
const Snapshot* Ledger::getSnapshot() { return &state_->snapshot; }
void Ledger::releaseSnapshot(const Snapshot*) {}
int Ledger::openCount() { return ledgers; }
