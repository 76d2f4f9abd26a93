#include <string>
#include <string_view>

std::string greet(const std::string& name);
const char* trim(std::string_view text);
void fill(std::string& out);
