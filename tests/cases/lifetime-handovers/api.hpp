// Bodies that adopt or free an object only sometimes. It is freed once either way.
#pragma once

#include <algorithm>
#include <atomic>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <stdexcept>
#include <vector>

inline std::atomic<int> parcelsMade{0};
inline int liveParcels() { return parcelsMade; }

class Parcel {
 public:
  explicit Parcel(int grams) : grams_(1, grams) { ++parcelsMade; }
  Parcel(const Parcel&) = delete;
  virtual ~Parcel() { --parcelsMade; }
  virtual int grams() const { return grams_.at(0); }
  void putIn(Parcel*& place) { place = this; }
  void deliver(bool isLast) {
    if (isLast) delete this;
  }

 private:
  std::vector<int> grams_;
};

inline bool isLight(Parcel* parcel) { return parcel->grams() < 100; }
inline void requireLight(const Parcel* parcel) {
  if (parcel->grams() >= 100) throw std::length_error("too heavy");
}

/// Each of these takes a light parcel, and leaves or frees a heavy one.
class Van {
 public:
  Van() = default;
  explicit Van(Parcel* first) { load(first); }
  ~Van();

  bool load(Parcel* parcel) {
    const std::lock_guard<std::mutex> lock(mutex_);
    if (!isLight(parcel)) return false;
    boxed_.emplace_back(parcel);
    return true;
  }
  void loadRaw(Parcel* parcel) {
    if (parcel->grams() < 100) raw_.push_back(parcel);
  }
  void loadOrThrow(Parcel* parcel) {
    requireLight(parcel);
    boxed_.push_back(std::unique_ptr<Parcel>(parcel));
  }
  void loadIfNew(Parcel* parcel) {
    if (std::any_of(raw_.begin(), raw_.end(), [&](Parcel* each) { return each->grams() < parcel->grams(); })) return;
    loadRaw(parcel);
  }
  bool loadAt(int place, Parcel* parcel) { return rawByPlace_.emplace(place, parcel).second; }
  void tryAt(int place, Parcel* parcel) {
    const auto [where, isNew] = byPlace_.try_emplace(place, parcel);
    if (!isNew) throw std::invalid_argument("that place has a parcel");
  }
  bool loadOrRelease(Parcel* parcel) {
    std::unique_ptr<Parcel> guard(parcel);
    if (guard->grams() >= 100) {
      guard.release();
      return false;
    }
    boxed_.push_back(std::move(guard));
    return true;
  }
  /// This takes a heavy one too.
  void loadThenRelease(Parcel* parcel) {
    std::unique_ptr<Parcel> guard(parcel);
    raw_.push_back(guard.get());
    guard.release();
  }
  void loadByAnother(Parcel* parcel) { load(parcel); }
  void loadOrScrap(Parcel* parcel) {
    if (parcel->grams() >= 100) {
      delete parcel;
      return;
    }
    raw_.push_back(parcel);
  }
  void show(Parcel* parcel, bool isGiven) {
    if (isGiven) boxed_.emplace_back(parcel);
    shown_ = parcel;
  }
  void loadAfter(Parcel* parcel, const std::function<bool()>& asks) {
    if (asks()) boxed_.emplace_back(parcel);
  }
  int shownGrams() const { return shown_->grams(); }

 private:
  std::mutex mutex_;
  std::vector<std::unique_ptr<Parcel>> boxed_;
  std::vector<Parcel*> raw_;
  std::map<int, Parcel*> rawByPlace_;
  std::map<int, std::unique_ptr<Parcel>> byPlace_;
  Parcel* shown_ = nullptr;
};
inline Van::~Van() {
  for (Parcel* each : raw_) delete each;
  for (const auto& each : rawByPlace_) delete each.second;
}

template <class T>
class Sack {
 public:
  void put(T* item, bool fits) {
    if (fits) items_.emplace_back(item);
  }

 private:
  std::vector<std::unique_ptr<T>> items_;
};
using ParcelSack = Sack<Parcel>;

inline int weigh(Parcel* parcel) {
  try {
    requireLight(parcel);
    return parcel->grams();
  } catch (...) {
    delete parcel;
    throw;
  }
}
inline Parcel* stamp(Parcel* parcel) {
  std::unique_ptr<Parcel> guard(parcel);
  if (guard->grams() >= 100) return nullptr;
  return guard.release();
}
inline void scrapHeavy(Parcel* parcel) {
  if (isLight(parcel)) throw std::invalid_argument("still good");
  delete parcel;
}
inline void scrapLight(Parcel* parcel) {
  requireLight(parcel);
  delete parcel;
}

/// Each of these frees a heavy parcel, and hands a light one on without naming its pointer.
class Trolley {
 public:
  Trolley() = default;
  Trolley(const Trolley&) = delete;
  ~Trolley() { dispose(parcel_); }
  void byReference(Parcel* parcel) {
    if (!isLight(parcel)) return delete parcel;
    hook(*parcel);
  }
  void byItself(Parcel* parcel) {
    if (!isLight(parcel)) return delete parcel;
    parcel->putIn(parcel_);
  }

 private:
  void hook(Parcel& parcel) { parcel_ = &parcel; }

  void (*dispose)(Parcel*) = [](Parcel* parcel) { delete parcel; };
  Parcel* parcel_ = nullptr;
};

/// Its count owns it, so a `leave` that frees nothing must not leave it Java's.
class Pallet {
 public:
  Pallet() { ++parcelsMade; }
  ~Pallet() { --parcelsMade; }
  void hold() { ++users_; }
  void leave() {
    if (--users_ == 0) delete this;
  }

 private:
  int users_ = 1;
};
class Forklift {
 public:
  explicit Forklift(Pallet& pallet) : pallet_(&pallet) { pallet.hold(); }
  Forklift(const Forklift&) = delete;
  ~Forklift() { pallet_->leave(); }

 private:
  Pallet* pallet_;
};

class Depot {
 public:
  void add(Parcel* parcel) { parcels_.emplace_back(parcel); }
  void file(int key, Parcel* parcel) { filed_.emplace(key, parcel); }
  void offer(int key, Parcel* parcel) {
    if (key >= 0) filed_[key].reset(parcel);
  }
  void lose(int index) { parcels_.erase(parcels_.begin() + index); }
  void loseFiled(int key) { filed_.erase(key); }
  void visit(Parcel& parcel, const std::function<void(Parcel&)>& visitor) const { visitor(parcel); }
  void lend(Parcel* parcel) { lent_ = parcel; }
  void visitLent(const std::function<void(const Parcel&)>& visitor) const { visitor(*lent_); }
  void visitTemporary(const std::function<void(Parcel&)>& visitor) const {
    Parcel temporary(1);
    visitor(temporary);
  }

 private:
  std::vector<std::unique_ptr<Parcel>> parcels_;
  std::map<int, std::unique_ptr<Parcel>> filed_;
  Parcel* lent_ = nullptr;
};

/// It has room for one, so it frees the next light parcel as soon as it has taken it.
class Satchel {
 public:
  void take(Parcel* parcel) {
    if (!isLight(parcel)) return;
    held_.emplace_back(parcel);
    if (held_.size() > 1) held_.pop_back();
  }

 private:
  std::vector<std::unique_ptr<Parcel>> held_;
};
