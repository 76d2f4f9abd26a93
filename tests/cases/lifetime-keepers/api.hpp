// Objects that store addresses, with every body in sight.
#pragma once

#include <atomic>
#include <cstdio>
#include <functional>
#include <map>
#include <stdexcept>
#include <vector>

inline std::atomic<int> gaugesMade{0};
inline int liveGauges() { return gaugesMade; }

struct Dial {
  explicit Dial(int reading) : reading(1, reading) { ++gaugesMade; }
  Dial(const Dial&) = delete;
  ~Dial() { --gaugesMade; }
  int read() const { return reading.at(0); }

 private:
  std::vector<int> reading;
};

struct Wiring {
  Dial* dial = nullptr;
};

class Console {
 public:
  void setPlain(const Dial* value) { plain = value; }
  void setChecked(Dial* value) {
    if (value == nullptr) throw std::invalid_argument("no dial");
    checked = value;
  }
  void setSlot(int slot, Dial* value) { slots[slot & 3] = value; }
  void addDial(Dial* dial) { dials.push_back(dial); }
  void removeDial(Dial* dial) { std::erase(dials, dial); }
  void configure(const Wiring& value) { wiring = value; }
  void add(Wiring value) { wirings.push_back(value); }
  void blank() { plain = nullptr; }
  void swap(Console& other) { std::swap(dials, other.dials); }

  Dial* getChecked() const { return checked; }
  int readPlain() const { return plain->read(); }
  int readFirst() const { return dials.at(0)->read(); }
  int readWirings() const { return wiring.dial->read() + wirings.at(0).dial->read(); }

  Dial* spare = nullptr;
  std::map<int, Dial*> latest;

 private:
  const Dial* plain = nullptr;
  Dial* checked = nullptr;
  Dial* slots[4]{};
  std::vector<Dial*> dials;
  Wiring wiring;
  std::vector<Wiring> wirings;
};

inline int readFirstOf(const std::vector<Wiring>& wirings) { return wirings.at(0).dial->read(); }

/// Only the first link is in the chain's own bytes.
struct Shackle {
  explicit Shackle(int load) : dial(load) {}
  Dial dial;
  Shackle* next = nullptr;
};

class Chain {
 public:
  void push(Shackle* link) {
    link->next = head;
    head = link;
  }
  int load() const {
    int sum = 0;
    for (const Shackle* link = head; link != nullptr; link = link->next) sum += link->dial.read();
    return sum;
  }

 private:
  Shackle* head = nullptr;
};

struct Lookout;
class Watch {
 public:
  void add(Lookout* lookout) { lookouts.push_back(lookout); }
  void remove(Lookout* lookout) { std::erase(lookouts, lookout); }
  int size() const { return static_cast<int>(lookouts.size()); }

 private:
  std::vector<Lookout*> lookouts;
};

struct Lookout {
  explicit Lookout(Watch* watch) : watch(watch) {}
  ~Lookout() { watch->remove(this); }

 private:
  Watch* watch;
};

/// Its destructor does not read the dial.
struct Needle {
  explicit Needle(const Dial* dial) : dial(dial) {}
  int read() const { return dial->read(); }

 private:
  const Dial* dial;
};

class Repeater {
 public:
  void follow(Dial* dial) {
    reader = [dial] { return dial->read(); };
  }
  int read() const { return reader(); }

 private:
  std::function<int()> reader;
};

/// What it has buffered is lost unless its destructor runs.
struct Printout {
  ~Printout() {
    std::puts("a close that still waits is made at exit");
    std::fflush(stdout);
  }
};
struct Spooler {
  /// The leak checker cannot see Java's reference.
  Spooler() { latest = this; }
  static inline Spooler* volatile latest = nullptr;
  Printout* printout = nullptr;
};

/// The usual wrapper round a C handle.
class Logbook {
 public:
  Logbook() : file(std::tmpfile()) {}
  Logbook(const Logbook&) = delete;
  ~Logbook() { std::fclose(file); }
  void write(const unsigned char* data, std::size_t size) { std::fwrite(data, 1, size, file); }
  void line(const char* text) { std::fprintf(file, "%s\n", text); }

 private:
  std::FILE* file;
};
