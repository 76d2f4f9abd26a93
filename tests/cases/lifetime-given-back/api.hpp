#pragma once

struct Snapshot {
  int version;
};
struct Query {
  const Snapshot* snapshot = nullptr;
};

class Ledger {
 public:
  Ledger();
  Ledger(const Ledger&) = delete;
  ~Ledger();
  const Snapshot* getSnapshot();
  void releaseSnapshot(const Snapshot* snapshot);
  static int openCount();

 private:
  struct State;
  State* state_;
};
