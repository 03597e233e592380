#include "vulkan/casters/clusters.h"

#include <meshoptimizer.h>

#include <cstring>

#include "vulkan/casters/caster_records.h"

namespace gnomon::vulkan {
namespace {

// A Morton order alone leaves boxes that twice as many pages touch, so runs this long are refined.
constexpr size_t kRefinedRun = 32 * kClusterTriangles;

struct Facet {
    std::array<uint32_t, 3> vertices;
    detail::vec3 low;
    detail::vec3 high;
};

Facet around(std::span<const Facet> facets) {
    Facet all = facets[0];
    for (const Facet& facet : facets) {
        all.low = detail::min(all.low, facet.low);
        all.high = detail::max(all.high, facet.high);
    }
    return all;
}

float box_area(std::span<const Facet> facets) {
    const Facet all = around(facets);
    const detail::vec3 size = all.high - all.low;
    return size.x * size.y + size.y * size.z + size.z * size.x;
}

// Halves them along x, y or z, or into small and large, whichever leaves the smallest boxes.
void refine(std::span<Facet> facets) {
    if (facets.size() <= kClusterTriangles) {
        return;
    }
    const size_t half =
        (facets.size() - 1) / (2 * kClusterTriangles) * kClusterTriangles + kClusterTriangles;
    const auto halve = [&](int way) {
        const auto key = [way](const Facet& facet) {
            const detail::vec3 size = facet.high - facet.low;
            return way < 3 ? facet.low[way] + facet.high[way] : detail::dot(size, size);
        };
        std::nth_element(facets.begin(), facets.begin() + static_cast<ptrdiff_t>(half),
                         facets.end(),
                         [&](const Facet& a, const Facet& b) { return key(a) < key(b); });
        return box_area(facets.first(half)) + box_area(facets.subspan(half));
    };
    const std::array areas{halve(0), halve(1), halve(2), halve(3)};
    halve(static_cast<int>(std::min_element(areas.begin(), areas.end()) - areas.begin()));
    refine(facets.first(half));
    refine(facets.subspan(half));
}

}  // namespace

detail::List<float> make_clusters(const MeshData& data, std::span<uint32_t> indices) {
    detail::List<detail::vec3> points(data.vertex_count);
    const size_t stride = data.position_stride != 0 ? data.position_stride : sizeof(detail::vec3);
    for (size_t i = 0; i < points.size(); ++i) {
        std::memcpy(&points[i].x, reinterpret_cast<const std::byte*>(data.positions) + i * stride,
                    sizeof(detail::vec3));
    }
    meshopt_spatialSortTriangles(indices.data(), indices.data(), indices.size(), &points[0].x,
                                 points.size(), sizeof(detail::vec3));

    detail::List<float> boxes;
    detail::List<Facet> facets;
    for (size_t first = 0; first < indices.size(); first += 3 * kRefinedRun) {
        const std::span<uint32_t> run =
            indices.subspan(first, std::min(3 * kRefinedRun, indices.size() - first));
        facets.clear();
        for (size_t i = 0; i < run.size(); i += 3) {
            const auto [a, b, c] =
                std::array{points[run[i]], points[run[i + 1]], points[run[i + 2]]};
            facets.push_back({{run[i], run[i + 1], run[i + 2]},
                              detail::min(detail::min(a, b), c),
                              detail::max(detail::max(a, b), c)});
        }
        refine(facets);
        for (size_t i = 0; i < run.size(); ++i) {
            run[i] = facets[i / 3].vertices[i % 3];
        }
        for (size_t i = 0; i < facets.size(); i += kClusterTriangles) {
            const Facet box = around(std::span(facets).subspan(
                i, std::min<size_t>(kClusterTriangles, facets.size() - i)));
            boxes.insert(boxes.end(),
                         {box.low.x, box.low.y, box.low.z, box.high.x, box.high.y, box.high.z});
        }
    }
    return boxes;
}

}  // namespace gnomon::vulkan
