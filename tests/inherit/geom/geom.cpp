#include "geom.hpp"

namespace geom {
namespace {

int gates = 0;
std::shared_ptr<Place> last;

}  // namespace

Gate::Gate() { ++gates; }
Gate::~Gate() { --gates; }
int Gate::pass() { return 1; }
int Gate::count() { return gates; }

void remember(std::shared_ptr<Place> place) { last = std::move(place); }
std::shared_ptr<Place> remembered() { return last; }

}  // namespace geom
