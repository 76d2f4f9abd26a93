#pragma once
#include <memory>
#include <string>
#include <vector>

#define HARBOUR_API
#define BOOL int
#define BERTHS(quays) ((quays) * 3)
#define TIDE 1.5f

typedef void Cargo;
typedef void* Mooring;

typedef struct spot_s {
  int x;
  int y;
} Spot;

struct Depths {
  float values[2];
};

namespace port {

enum Flag { Yellow = 1, Blue = 2, Plague = 4, Pirate = 8 };
enum class Wind { Calm, Gale };

struct HARBOUR_API Sack {
  int kilos = 5;
};

struct Crate {
  explicit Crate(int kilos = 20);
  int weigh(int tare) const;
  int weigh(const char* unit) const;
  void debugDump() const;
  int kilos;
};

// What a function takes, so that it need not be a template.
class Load {
 public:
  Load() = default;
  Load(Sack& sack) : kilos_(&sack.kilos) {}
  Load(Crate& crate) : kilos_(&crate.kilos) {}
  int* kilos() const { return kilos_; }

 private:
  int* kilos_ = nullptr;
};
typedef const Load& LoadRef;

template <class T>
struct Held : std::shared_ptr<T> {
  Held(const std::shared_ptr<T>& other) : std::shared_ptr<T>(other) {}
};

struct Clerk {
  virtual ~Clerk() = default;
  virtual int toll(int kilos) const;
};

struct Pilot {
  virtual ~Pilot() = default;
  virtual int fee() const { return 1; }
};
inline int hire(const Pilot& pilot) { return pilot.fee(); }

struct Office {
  static int hours();
};

template <class T>
T share(const Crate& crate) {
  return static_cast<T>(crate.kilos) / 8;
}

int pour(LoadRef from, LoadRef into = Load());
int charge(const Clerk& clerk, const Crate& crate);
Held<Crate> lease(int kilos);
int kilosOf(Held<Crate> crate);
std::vector<Crate> unload(int count);
int total(const std::vector<int>& kilos);
void listBerths(int count, std::vector<int>& berths);
Wind forecast(Flag flag);
BOOL isOpen(BOOL atNight);
int distance(Spot spot);
Spot mirrored(const Spot* spot);
Depths sound(int quay);
int firstByte(const Cargo* cargo);
Mooring moor(int* place);

// BEGIN INTERNAL
int secret();
// END INTERNAL

}  // namespace port
