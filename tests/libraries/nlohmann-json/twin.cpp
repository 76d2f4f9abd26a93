#include <iostream>
#include <nlohmann/json.hpp>

int main() {
  nlohmann::json voyage = nlohmann::json::parse(R"({"port": "Banda", "days": 40, "cargo": [1.5, 2]})");
  std::cout << voyage["port"].get<std::string>() << " " << voyage.at("days").get<int>() << "\n";
  voyage["ship"] = "Petrel";
  voyage["cargo"].push_back(7);
  std::cout << voyage.dump() << "\n";
  try {
    voyage.at("crew");
  } catch (const nlohmann::json::exception& failure) {
    std::cout << failure.what() << "\n";
  }
}
