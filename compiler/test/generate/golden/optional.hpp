#include <optional>

struct Sack {};

std::optional<Sack> find();
