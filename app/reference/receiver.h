// How much of a light reaches one point of a surface.
#pragma once

#include "reference/light_view.h"
#include "reference/rays.h"

namespace gnomon::reference {

// What a surface is taken for, which matters only where light grazes it or comes from behind.
enum class Reading {
    // Its triangles, each of which hides what lies behind it.
    Facets,
    // What its normals and material say. A solid is lit from in front of its smooth normal,
    // wherever its facets face. A thin, two-sided surface is lit from either side.
    Intended,
};

// What the camera sees along one ray.
struct Receiver {
    Hit hit;
    double footprint = 0.0;  // the pixel's width there, in metres

    // Where shadow rays start: a hair above the surface, or with `side` -1 beneath it.
    glm::dvec3 lifted(double side = 1.0) const;

    // The shadow ray that way, or nothing if the surface itself keeps that light out.
    std::optional<Ray> ray_along(const LightSample& way, Reading reading) const;
};

// The light that arrives from its centre, for each receiver; 1 where there is none.
void trace_centres(const RayCaster& caster, const scene::PosedLight& light,
                   std::span<const std::optional<Receiver>> receivers, Reading reading,
                   std::span<float> out);

// Embree can let a ray through a T-junction. This darkens each receiver that `trace_centres` found
// lit, if it is dark a hair to one side and a hair to the other. True edges stay where they are.
void close_cracks(const RayCaster& caster, const scene::PosedLight& light,
                  std::span<const std::optional<Receiver>> receivers, Reading reading,
                  std::span<float> lit);

inline constexpr size_t kMostLightRays = 256;

// The mean over the light's solid angle, from `count` rays. What lies below the horizon is dark
// for a sun or a sphere, and left out for a shape.
float trace_spread(const RayCaster& caster, const scene::PosedLight& light,
                   const Receiver& receiver, Reading reading, size_t count, const glm::ivec2& seed);

}  // namespace gnomon::reference
