#include <json/json.h>

#include <iostream>
#include <sstream>

int main() {
  std::istringstream input(R"({"port": "Banda", "cargo": [3, 4]})");
  Json::Value root;
  std::string errors;
  std::cout << std::boolalpha << Json::parseFromStream(Json::CharReaderBuilder(), input, &root, &errors) << "\n";
  std::cout << root["port"].asString() << " " << root.get("crew", 12).asInt() << "\n";
  root["cargo"].append(5);
  root["ship"] = "Petrel";
  int sum = 0;
  for (const Json::Value& each : root["cargo"]) sum += each.asInt();
  Json::StreamWriterBuilder writer;
  writer["indentation"] = "";
  std::cout << sum << " " << Json::writeString(writer, root) << "\n";
}
