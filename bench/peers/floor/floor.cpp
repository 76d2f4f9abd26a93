// The C functions that someone would write by hand to reach api.hpp from the foreign function API.
#include "api.hpp"

using api::Point;

extern "C" {
int add(int a, int b) { return api::add(a, b); }
int addCompiled(int a, int b) { return api::addCompiled(a, b); }
double dot(const Point* self, const Point* other) { return self->dot(*other); }
double dotCompiled(const Point* self, const Point* other) { return self->dotCompiled(*other); }
Point* newPoint(double x, double y) { return new Point(x, y); }
Point* plus(const Point* self, const Point* other) { return new Point(self->plus(*other)); }
void deletePoint(const Point* self) { delete self; }
int measure(const char* text, int length) { return api::measure(std::string(text, length)); }
double ends(const double* values, int count) { return api::ends(values, count); }
int repeat(api::Step step, int times) { return api::repeat(step, times); }
const double* rampData(int count) { return (new std::vector(api::ramp(count)))->data(); }
}
