#pragma once

#include <memory>
#include <string>
#include <vector>

inline int charts = 0;

/// It has a destructor, so nothing shows that it does not own what it points at.
struct Mark {
  std::string name;
  const int* depth;
};

struct Chart {
  Chart() { ++charts; }
  ~Chart() { --charts; }
  Mark mark() const { return {"reef", &depth}; }
  int depth = 4;
};

struct Probe {
  virtual ~Probe() = default;
  virtual int sound() = 0;
};

template <class T>
class Counter : public Probe {
 public:
  explicit Counter(T* count) : count_(count) {}
  int sound() override { return ++*count_; }

 private:
  T* count_;
};

class Lead : public Probe {
 public:
  explicit Lead(Chart& chart) : chart_(chart) {}
  int sound() override { return chart_.depth; }

 private:
  Chart& chart_;
};

template <class T>
std::shared_ptr<Probe> counting(T& count) {
  return std::make_shared<Counter<T>>(&count);
}
template std::shared_ptr<Probe> counting(int&);

struct Survey {
  std::unique_ptr<Probe> tally(int& count) const {
    std::unique_ptr<Probe> made;
    made.reset(new Counter<int>(&count));
    return made;
  }
  std::shared_ptr<Probe> lead(Chart& chart) const { return std::make_shared<Lead>(chart); }
  void add(std::shared_ptr<Probe> probe) { probes.push_back(std::move(probe)); }
  int sound() { return probes.back()->sound(); }

 private:
  std::vector<std::shared_ptr<Probe>> probes;
};
