#pragma GCC visibility push(hidden)
#include "api.hpp"

api::Root::Root() = default;
api::Root::~Root() = default;
api::Side::Side() = default;
api::Side::~Side() = default;
api::Middle::Middle() = default;
api::Middle::~Middle() = default;
