// The smallest host: it carries out plans on two arrays, and its casters are clouds of points.
#pragma once

#include "core/rig.h"

namespace gnomon::test {

// The corners of a caster's bounds, and places inside them that depend on its pose.
inline std::vector<dvec3> cloud_of(const CasterOptions& caster, uint32_t pose) {
    std::vector<dvec3> points;
    for (uint32_t i = 0; i < 20; ++i) {
        const dvec3 share = i < 8 ? dvec3(i & 1, (i >> 1) & 1, i >> 2)
                                  : glm::fract(dvec3(0.8192, 0.6710, 0.5497) * (20.0 * pose + i));
        const dvec3 local =
            glm::mix(point_of(caster.bounds.min), point_of(caster.bounds.max), share);
        points.emplace_back(mat_of(caster.transform) * dvec4(local, 1.0));
    }
    return points;
}

// One view's matrix rounds differently from each origin. Keeping the first of each makes pictures
// comparable bit for bit.
class ViewMatrices {
public:
    const dmat4& from_world(const Command& draw, const dvec3& origin) {
        const dmat4 matrix = glm::translate(mat_of(draw.clip_from_origin), -origin);
        dmat4& known = known_[{draw.viewport.x, draw.viewport.y}];
        for (int column = 0; column < 4; ++column) {
            if (glm::distance(known[column], matrix[column]) > (column == 3 ? 1e-4 : 0.0)) {
                known = matrix;
            }
        }
        return known;
    }

private:
    std::map<std::pair<uint32_t, uint32_t>, dmat4> known_;
};

class CpuHost {
public:
    // Texels start nearer than anything, so that one that is never cleared shows.
    explicit CpuHost(const Rect& atlas) : width_(atlas.width) {
        textures_.fill(std::vector<float>(size_t{atlas.width} * atlas.height, 2.0F));
    }

    // Any command but a draw. A blur stands in for the shader by halving what it reads.
    void fill(const Command& command) {
        const Rect& rect = command.scissor;
        const Target other = command.target == Target::Atlas ? Target::Cache : Target::Atlas;
        for (uint32_t y = rect.y; y < rect.y + rect.height; ++y) {
            float* to = texel(command.target, rect.x, y);
            const float* from = texel(other, rect.x, y);
            if (command.kind == CommandKind::Clear) {
                std::fill_n(to, rect.width, 0.0F);
            } else if (command.kind == CommandKind::Copy) {
                std::copy_n(from, rect.width, to);
            } else {
                std::transform(from, from + rect.width, to, [](float z) { return 0.5F * z; });
            }
        }
    }

    void draw(const Command& command, const dvec4& clip) {
        if (std::abs(clip.x) >= clip.w || std::abs(clip.y) >= clip.w || clip.z < 0.0 ||
            clip.z > clip.w) {
            return;
        }
        const Rect& view = command.viewport;
        const uint32_t x = view.x + static_cast<uint32_t>((clip.x / clip.w + 1) / 2 * view.width);
        const uint32_t y = view.y + static_cast<uint32_t>((clip.y / clip.w + 1) / 2 * view.height);
        if (inside({x, y, 1, 1}, command.scissor)) {
            float& depth = *texel(command.target, x, y);
            depth = std::max(depth, static_cast<float>(clip.z / clip.w));
        }
    }

    bool matches(CpuHost& other, const Rect& rect) {
        for (uint32_t y = rect.y; y < rect.y + rect.height; ++y) {
            const float* row = texel(Target::Atlas, rect.x, y);
            if (!std::equal(row, row + rect.width, other.texel(Target::Atlas, rect.x, y))) {
                return false;
            }
        }
        return true;
    }

private:
    float* texel(Target target, uint32_t x, uint32_t y) {
        return &textures_[static_cast<size_t>(target)].at(size_t{y} * width_ + x);
    }

    uint32_t width_;
    std::array<std::vector<float>, 2> textures_;
};

}  // namespace gnomon::test
