enum class Wind : short { North, South = 4 };
enum Tide { Low, High };
enum { kBerths = 12 };

Wind veer(const Wind& from, const char* port);
Tide turn(Tide tide);
