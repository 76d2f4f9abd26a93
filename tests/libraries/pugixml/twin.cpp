#include <iostream>
#include <pugixml.hpp>

int main() {
  pugi::xml_document document;
  std::cout
      << document.load_string("<rack><jar name='mace' grams='40'/><jar name='clove' grams='5'/></rack>").description()
      << "\n";
  pugi::xml_node rack = document.child("rack");
  for (pugi::xml_node jar : rack.children("jar"))
    std::cout << jar.attribute("name").value() << " " << jar.attribute("grams").as_int() << "\n";
  for (pugi::xpath_node found : document.select_nodes("//jar[@grams < 10]")) rack.remove_child(found.node());
  rack.append_child("jar").append_attribute("name").set_value("anise");
  document.save(std::cout, " ");
}
