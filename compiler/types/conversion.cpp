#include "types/conversion.hpp"

namespace sunda::types {
namespace {

void note(const java::Type& type, std::vector<java::Type>& requests) {
  if (type.hasRequest()) requests.push_back(type);
}

}  // namespace

void noteRequests(const Argument& argument, std::vector<java::Type>& requests) {
  for (const ArgumentMapping& mapping : argument.mappings) note(mapping.type, requests);
  if (argument.wider) note(argument.wider->type, requests);
}

void noteRequests(const Result& result, std::vector<java::Type>& requests) {
  for (const ResultMapping& mapping : result.mappings) note(mapping.type, requests);
}

}  // namespace sunda::types
