// Which method serves each light.
#pragma once

#include "gnomon/planner.h"

namespace gnomon::detail {

constexpr bool holds(MethodSet methods, Method method) {
    return (methods & method_bit(method)) != 0;
}

// Refuses a light that names a method which is not held or cannot show it, or that none can show.
Status check_method(const LightOptions& light, MethodSet held);

// For a light that passed that check. Never Method::Automatic.
Method choose_method(const LightOptions& light, MethodSet held, Effort effort);

}  // namespace gnomon::detail
