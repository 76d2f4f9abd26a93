// What a callback is lent, what it returns by address, and handlers that refer to their holders.
#pragma once
#include <atomic>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>
namespace api {
struct Parcel {
  explicit Parcel(int id) : id(id) {}
  int id;
};
inline void byConstReference(const std::function<void(const Parcel&)>& use) { use(*std::make_unique<Parcel>(41)); }
inline void byReference(const std::function<void(Parcel&)>& use) { use(*std::make_unique<Parcel>(42)); }
inline void byPointer(void (*use)(const Parcel*)) { use(std::make_unique<Parcel>(43).get()); }
inline void byText(const std::function<void(const char*)>& use) { use(std::string(40, 'a').c_str()); }
inline void bySpan(const std::function<void(std::span<const int>)>& use) { use(std::vector<int>{44, 45}); }
inline void lasting(const std::function<void(Parcel&)>& use) {
  static Parcel parcel(46);
  use(parcel);
}

inline void handOver(void (*use)(Parcel*)) { use(new Parcel(49)); }
inline int consume(std::unique_ptr<Parcel> parcel) { return parcel->id; }

struct Depot {
  virtual ~Depot() = default;
  virtual void receive(Parcel*) {}
  virtual const Parcel& next(int id) = 0;
  virtual const char* label(int id) = 0;
  virtual Parcel* issue() { return nullptr; }
};
inline void deliver(Depot& depot) { depot.receive(std::make_unique<Parcel>(47).get()); }
inline int issued(Depot& depot) { return std::unique_ptr<Parcel>(depot.issue())->id; }

class Manifest {
 public:
  void stock(int count, const std::function<Parcel*(int)>& make) {
    for (int i = 0; i < count; ++i) parcels_.push_back(make(i));
  }
  void copy(int count, Depot& depot) {
    for (int i = 0; i < count; ++i) {
      parcels_.push_back(&depot.next(i));
      labels_.push_back(depot.label(i));
    }
  }
  int sum() const {
    int sum = 0;
    for (const Parcel* parcel : parcels_) sum += parcel->id;
    for (const char* label : labels_) sum += std::stoi(label);
    return sum;
  }

 private:
  std::vector<const Parcel*> parcels_;
  std::vector<const char*> labels_;
};

namespace detail {
inline std::atomic<int> errands{0};
inline std::vector<std::function<int()>> queue;
}  // namespace detail
inline int liveErrands() { return detail::errands; }
class Errand {
 public:
  Errand() { ++detail::errands; }
  ~Errand() {
    if (last_) last_();
    --detail::errands;
  }
  void onDone(std::function<int()> handler) { handler_ = std::move(handler); }
  void addStep(const std::function<int()>& step) { steps_.push_back(step); }
  void atLast(std::function<void()> last) { last_ = std::move(last); }
  void post(std::function<int()> job) { detail::queue.push_back(std::move(job)); }
  void postCopy() { detail::queue.push_back(handler_); }
  void postMoved() { detail::queue.push_back(std::move(handler_)); }
  int finish() { return handler_(); }
  int status = 200;

 private:
  std::function<int()> handler_;
  std::function<void()> last_;
  std::vector<std::function<int()>> steps_;
};
inline int runQueue() {
  int sum = 0;
  for (const auto& job : detail::queue) sum += job();
  detail::queue.clear();
  return sum;
}
}  // namespace api
