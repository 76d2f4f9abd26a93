#include <iosfwd>

int load(std::istream& in);
void trace(std::ostream* out);
