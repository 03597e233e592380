// The CPU's share of paging: the plane that each light's pages lie in, when those pages become
// void, and what receivers need to find them.
#pragma once

#include "planner/back_end.h"
#include "vulkan/pages/page_records.h"

namespace gnomon::vulkan {

// With no density given, pages start at this one, and a light takes at most this many.
constexpr double kAutomaticDensity = 4.0;
constexpr uint32_t kLightAllowance = 4096;

// What fixes the contents of a light's pages.
struct PagePlane {
    LightId light;
    uint32_t invalidations = 0;
    uint32_t layers = 0;
    Update update = Update::OnChange;
    float range = 0.0F;
    bool lamp = false;
    detail::dmat3 rotation{};  // into the face that looks along +Z
    detail::dvec3 anchor{};

    bool operator==(const PagePlane&) const = default;
};

class PageLights {
public:
    // After each plan. Adds the paged records to the planner's receiver bytes.
    void plan(detail::PlannerLink& link, const Frame& frame, float density);
    // The frame was drawn and submitted.
    void commit();

    std::span<const PageLight> records() const { return records_; }  // by LightId::index
    std::span<const uint32_t> seen() const { return seen_; }
    const PagePlane& plane(uint32_t light) const { return histories_[light].plane; }

private:
    struct History {
        PagePlane plane;
        uint32_t epoch = 0;
        uint64_t last_seen = 0;  // counting commits, from 1
    };

    void follow(uint32_t index, const detail::PlannerLink& link);
    uint32_t write_record(uint32_t index, detail::PlannerLink& link, const detail::dvec3& origin,
                          double density, uint32_t cube_views) const;

    detail::List<History> histories_;
    detail::List<PageLight> records_;
    detail::List<uint32_t> seen_;
    uint32_t last_epoch_ = 0;
    uint64_t commits_ = 1;
};

// The rotation into one face of a cube, from that into its +Z face.
detail::dmat3 face_rotation(const detail::dmat3& rotation, uint32_t face);

}  // namespace gnomon::vulkan
