#pragma once

namespace sunda {

/// A visitor for `std::visit`, made of one lambda for each alternative.
template <class... Lambdas>
struct Overloaded : Lambdas... {
  using Lambdas::operator()...;
};

}  // namespace sunda
