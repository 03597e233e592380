// Fits the host's options to the device: which methods to hold, and how to share out the memory.
#pragma once

#include "planner/back_end.h"
#include "vulkan/offer.h"

namespace gnomon::vulkan {

struct Setup {
    PlannerOptions planner;  // with the methods in use, and the atlas's bytes as its budget
    detail::BackEndOffer offer;
    uint64_t page_bytes = 0;
    uint64_t draw_list_bytes = 0;

    bool holds(Method method) const { return (planner.methods & method_bit(method)) != 0; }
};

Result<Setup> set_up(const BackendOptions& options, const Offer& offer);

}  // namespace gnomon::vulkan
