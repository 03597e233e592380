// Checks of what the host passes in. Each refusal names the field and what it must be.
#pragma once

#include "gnomon/planner.h"

namespace gnomon::detail {

class World;

// Leaves room to square a coordinate in a float.
constexpr double kLargest = 1e15;

constexpr Status kStaleMesh{Error::StaleHandle,
                            "this MeshId names no mesh: it was removed, or never added"};
constexpr Status kStaleAlphaMap{
    Error::StaleHandle, "this AlphaMapId names no alpha map: it was removed, or never added"};
constexpr Status kStaleLight{Error::StaleHandle,
                             "this LightId names no light: it was removed, or never added"};
constexpr Status kStaleCaster{Error::StaleHandle,
                              "this CasterId names no caster: it was removed, or never added"};

inline Status invalid(const char* message) {
    return {Error::InvalidArgument, message};
}

struct Rule {
    bool holds;
    const char* message;
};

// Refuses with the message of the first rule that is broken.
inline Status require(std::initializer_list<Rule> rules) {
    for (const Rule& rule : rules) {
        if (!rule.holds) {
            return invalid(rule.message);
        }
    }
    return {};
}

Status validate(const PlannerOptions& options);
Status validate(const LightOptions& light, const PlannerOptions& planner);
Status validate(const CasterOptions& caster);
Status validate_transform(const Matrix& transform);
Status validate_methods(MethodSet methods);
Status validate(const CpuAllocator& allocator);
Status validate(const MeshData& mesh);  // all but the values in its arrays
Status validate(const AlphaMapData& map);
Status validate(const Geometry& geometry, const World& world);
Status validate(const Camera& camera);
Status validate(const Frame& frame);

}  // namespace gnomon::detail
