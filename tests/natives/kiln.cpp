#include "kiln.hpp"

#include <algorithm>
#include <numeric>
#include <stdexcept>

namespace kiln {

int fired = 3;
int potsAlive = 0;
const double schedule[3] = {100, 600, 1280};
int Pot::patterns = 5;

bool operator==(const Size& a, const Size& b) { return a.area() == b.area(); }

Pot::Pot() : Pot(0) {}
Pot::Pot(int grams) : grams(grams), cracks(0) { ++potsAlive; }
Pot::Pot(const Pot& other) : Pot() { *this = other; }
Pot::~Pot() {
  --potsAlive;
  grams = -1;
}

int Oven::run(int times) { return times * heat(room(), "wood") + static_cast<int>(cool(4'000'000'000U) % 1000); }
std::string Oven::describe() { return std::string("a ") + name(); }
int GasOven::heat(const Size& load, const std::string& fuel) { return load.area() + static_cast<int>(fuel.size()); }

void Shelf::hold(Pot* pot) { held_ = pot; }
int Shelf::heldGrams() const { return held_->grams; }
void Shelf::onFired(int (*listener)(int)) { fired_ = listener; }
int Shelf::fire(int degrees) { return fired_(degrees); }
void Shelf::onOpened(std::function<std::string(const std::string&, Size)> listener) { opened_ = std::move(listener); }
std::string Shelf::open() { return opened_("door", {2, 5}); }

struct Ticket {
  int number;
};
Ticket* ticket_open(int number) { return new Ticket{number}; }
int ticket_number(const Ticket* ticket) { return ticket->number; }
void ticket_close(Ticket* ticket) { delete ticket; }
void ticket_make(Ticket** made, int number) { *made = ticket_open(number); }
void ticket_renumber(Ticket*& ticket, int number) {
  static Ticket spare;
  spare.number = number;
  ticket = &spare;
}

void crack() { throw Crack(); }
void refuse() { throw std::runtime_error("the door is shut"); }

Glaze deepen(Glaze glaze) { return glaze == Glaze::Clear ? Glaze::Tenmoku : static_cast<Glaze>(7); }
int degreesOf(Cone cone) { return 1000 + 30 * cone; }
unsigned long long widen(unsigned value) { return value; }
bool isHot(double degrees, bool isStrict) { return degrees > (isStrict ? 1200 : 100); }
void split(int grams, int& half, int* rest) {
  half = grams / 2;
  *rest = grams % 2;
}
long sum(const int* values, std::size_t count) { return std::accumulate(values, values + count, 0L); }
std::size_t countZeros(const unsigned char* bytes, std::size_t count) { return std::count(bytes, bytes + count, 0); }
void fill(void* memory, int byte, std::size_t size) { std::memset(memory, byte, size); }
int areaOr(const Size& size) { return size.area(); }
Size square(int side) { return {side, side}; }
const Size& standard() {
  static const Size size{8, 9};
  return size;
}
const char* nameOf(int index) { return index == 0 ? "bisque" : nullptr; }
int lengthOfAll(const char** texts, int count) {
  return count == 0 ? 0 : static_cast<int>(std::strlen(*texts)) + lengthOfAll(texts + 1, count - 1);
}

std::string shout(const std::string& text) { return text + "!"; }
void sign(std::string* text) { *text += ", by Bernard"; }
std::wstring widePlural(const std::wstring& text) { return text + L"s"; }
std::u16string plural(const std::u16string& text) { return text + u"s"; }
std::vector<double> halves(const std::vector<int>& values) {
  std::vector<double> all;
  for (const int value : values) all.push_back(value / 2.0);
  return all;
}
void countTo(int last, std::vector<int>& values) {
  values.resize(last);
  std::iota(values.begin(), values.end(), 1);
}
std::vector<Size> squares(int count) {
  std::vector<Size> all;
  for (int side = 1; side <= count; ++side) all.push_back(square(side));
  return all;
}
int totalArea(std::vector<Size> sizes) {
  return std::accumulate(sizes.begin(), sizes.end(), 0, [](int sum, Size size) { return sum + size.area(); });
}
std::optional<int> next(std::optional<int> value) { return value ? std::optional(*value + 1) : std::nullopt; }
std::shared_ptr<Pot> share(int grams) { return std::make_shared<Pot>(grams); }
long sharers(const std::shared_ptr<Pot>& pot) { return pot.use_count() > 1 ? pot->grams : -1; }
std::unique_ptr<Pot> throwPot(int grams) { return std::make_unique<Pot>(grams); }
int smash(std::unique_ptr<Pot> pot) { return pot->grams; }
int absorb(Pot&& pot) { return static_cast<int>(std::vector<int>(std::move(pot.firings)).size()); }
Stamp initials(const Stamp& stamp) { return {stamp.letters.substr(0, 2)}; }
Oven* makeGasOven() {
  static GasOven oven;
  return &oven;
}

int (*doubler())(int) {
  return [](int value) { return 2 * value; };
}
int apply(int (*function)(int), int value) { return function(value); }
int measure(int (*function)(const std::string&, const Size*), const char* text) { return function(text, &standard()); }
int (Size::* areaMethod())() const { return &Size::area; }
int Size::* widthField() { return &Size::width; }

}  // namespace kiln
