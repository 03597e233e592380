// The coarse pages that serve receivers which no depth buffer holds: glass, particles and fog.
#pragma once

#include "vulkan/pages/page_lights.h"

namespace gnomon::vulkan {

// A sun has the most regions: one for each octave of each camera's depth, and one for the rest.
constexpr uint32_t kCoarseOctaves = 9;
constexpr uint32_t kSunRegions = kCoarseOctaves + 1;

// Adds regions of about `pages` pages in all, over what one camera could see of a sun. Receivers
// past `likely_depth` share one region.
void add_sun_regions(const PagePlane& plane, const detail::Eye& eye, const detail::Box& receivers,
                     double likely_depth, double pages, detail::List<Region>& regions);

// The same over all that a lamp lights.
void add_lamp_regions(const PagePlane& plane, const detail::Light& light, double pages,
                      detail::List<Region>& regions);

}  // namespace gnomon::vulkan
