#pragma once

#include <vector>

#include "api/natives.hpp"
#include "read/catalog.hpp"

namespace sunda::read {

/// Finds the types of the classes and methods, and what each method calls. It reaches the classes among them.
void readNatives(Catalog& catalog, api::natives::Natives& natives);

/// Every type that `readNatives` gave them, outside their functions.
std::vector<api::Type*> typesIn(api::natives::Natives& natives);

/// Once the Api is complete: gives each class its record, and makes one where the headers have none to spare.
void addNativeRecords(api::Api& api, api::natives::Natives& natives);

}  // namespace sunda::read
