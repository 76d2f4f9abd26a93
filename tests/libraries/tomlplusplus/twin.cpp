#include <toml++/toml.h>

#include <iostream>

int main() {
  toml::table settings = toml::parse("[ship]\nname = 'Petrel'\nmasts = 3\n");
  std::cout << settings["ship"]["name"].value_or(std::string("none")) << " " << settings["ship"]["masts"].value_or(0)
            << " " << settings["ship"]["guns"].value_or(-1) << "\n";
  settings.insert("port", "Banda");
  std::cout << settings << "\n";
  try {
    static_cast<void>(toml::parse("masts = = 3"));
  } catch (const toml::parse_error& failure) {
    std::cout << failure.what() << "\n";
  }
}
