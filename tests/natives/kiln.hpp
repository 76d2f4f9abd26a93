#pragma once
#include <cstdint>
#include <cstring>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#define KILN_MOST 1300
#define KILN_MAKER "Stoke"
#define KILN_TWICE(x) ((x) * 2)

/// A library's own adapter, for its own string.
struct Stamp {
  std::string letters;
};
class StampAdapter {
 public:
  StampAdapter(const char* text, std::size_t size, void* owner) : size(size), owner(owner), stamp{text} {}
  StampAdapter(const Stamp& given) : size(0), owner(nullptr), stamp(given) {}
  static void deallocate(void* owner) { delete[] static_cast<char*>(owner); }
  operator Stamp&() { return stamp; }
  operator char*() {
    size = stamp.letters.size();
    owner = std::strcpy(new char[size + 1], stamp.letters.c_str());
    return static_cast<char*>(owner);
  }
  operator const char*() {
    size = stamp.letters.size();
    return stamp.letters.c_str();
  }

  std::size_t size;
  void* owner;
  Stamp stamp;
};

namespace kiln {

enum class Glaze : std::uint8_t { Clear = 1, Celadon = 2, Tenmoku = 200 };
enum Cone { Low = 4, High = 10 };

extern int fired;
extern int potsAlive;
extern const double schedule[3];

struct Size {
  int width = 0;
  int height = 0;
  Size operator+(const Size& other) const { return {width + other.width, height + other.height}; }
  explicit operator bool() const { return width > 0; }
  int area() const { return width * height; }
};
bool operator==(const Size& a, const Size& b);

struct Pot {
  Pot();
  explicit Pot(int grams);
  Pot(const Pot& other);
  Pot& operator=(const Pot&) = default;
  ~Pot();

  char mark[8] = "none";
  int grams = 0;
  unsigned cracks : 3;
  float layers[2][3] = {};
  Size size;
  Glaze glaze = Glaze::Clear;
  struct {
    short depth = 0;
  } foot;
  const char* note = nullptr;
  std::vector<int> firings;
  static int patterns;
};

class Oven {
 public:
  virtual ~Oven() = default;
  virtual int heat(const Size& load, const std::string& fuel) = 0;
  virtual Size room() const { return {3, 4}; }
  virtual const char* name() { return "oven"; }
  int run(int times);
  std::string describe();

 protected:
  Oven() = default;
  virtual unsigned cool(unsigned degrees) { return degrees / 2; }
};

class GasOven : public Oven {
 public:
  int heat(const Size& load, const std::string& fuel) override;
};

class Shelf {
 public:
  void hold(Pot* pot);
  int heldGrams() const;
  void onFired(int (*listener)(int));
  int fire(int degrees);
  void onOpened(std::function<std::string(const std::string&, Size)> listener);
  std::string open();

  std::vector<Pot> pots;

 private:
  Pot* held_ = nullptr;
  int (*fired_)(int) = nullptr;
  std::function<std::string(const std::string&, Size)> opened_;
};

struct Ticket;
Ticket* ticket_open(int number);
int ticket_number(const Ticket* ticket);
void ticket_close(Ticket* ticket);
void ticket_make(Ticket** made, int number);
void ticket_renumber(Ticket*& ticket, int number);
inline int kind(int) { return 4; }
inline int kind(unsigned short) { return 2; }

struct Crack {
  const char* what() const { return "the pot cracked"; }
  int length = 12;
};
void crack();
void refuse();

Glaze deepen(Glaze glaze);
int degreesOf(Cone cone);
unsigned long long widen(unsigned value);
bool isHot(double degrees, bool isStrict = false);
void split(int grams, int& half, int* rest);
long sum(const int* values, std::size_t count);
std::size_t countZeros(const unsigned char* bytes, std::size_t count);
void fill(void* memory, int byte, std::size_t size);
int areaOr(const Size& size = Size{6, 7});
Size square(int side);
const Size& standard();
const char* nameOf(int index);
int lengthOfAll(const char** texts, int count);

std::string shout(const std::string& text);
void sign(std::string* text);
std::wstring widePlural(const std::wstring& text);
std::u16string plural(const std::u16string& text);
std::vector<double> halves(const std::vector<int>& values);
void countTo(int last, std::vector<int>& values);
std::vector<Size> squares(int count);
int totalArea(std::vector<Size> sizes);
std::optional<int> next(std::optional<int> value);
std::shared_ptr<Pot> share(int grams);
long sharers(const std::shared_ptr<Pot>& pot);
std::unique_ptr<Pot> throwPot(int grams);
int smash(std::unique_ptr<Pot> pot);
int absorb(Pot&& pot);
Stamp initials(const Stamp& stamp);
Oven* makeGasOven();

int (*doubler())(int);
int apply(int (*function)(int), int value);
int measure(int (*function)(const std::string&, const Size*), const char* text);
int (Size::* areaMethod())() const;
int Size::* widthField();

template <class T>
T larger(T a, T b) {
  return a < b ? b : a;
}

}  // namespace kiln
