#pragma once

#include "plan/members/assembly.hpp"

namespace sunda::plan {

/// Has the views that the callable gives end in time, and those that it ends throw.
void planViews(types::Callable& callable, const api::Function& function, const config::Rule& rule,
               Assembly& assembly);

/// The same for the getter of a field, or of a part of it that has this type.
void planViewOfField(types::Callable& getter, const api::Field& field, const api::Type& type,
                     const Assembly& assembly);

/// How const a view is that a variable or field of this type gives.
types::ViewPlan::Constness constnessOf(const api::Type& declared, const types::Context& context);

/// For a free function that becomes a method, with the parameter at `index` as its receiver.
void makeReceiver(types::ViewPlan& plan, const api::Parameter& receiver, std::size_t index);

}  // namespace sunda::plan
