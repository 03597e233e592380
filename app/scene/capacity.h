// The most that one scene may hold. docs/scenes.md lists the same figures.
#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>

namespace gnomon::scene {

struct Limit {
    const char* what;
    uint64_t most;

    void check(uint64_t count) const {
        if (count > most) {
            throw std::runtime_error(std::string("too many ") + what + ": the limit is " +
                                     std::to_string(most));
        }
    }
};

// A running total that never passes its limit.
class Tally {
public:
    explicit Tally(const Limit& limit) : limit_(limit) {}

    void add(uint64_t count) {
        limit_.check(count);  // first alone, so that the sum cannot wrap
        limit_.check(total_ += count);
    }

private:
    Limit limit_;
    uint64_t total_ = 0;
};

// Of any coordinate or element of a transform, as posed. The library's limit is the same.
constexpr double kLargestCoordinate = 1e15;

constexpr Limit kFileBytes{"bytes of files and unpacked buffers", 1ULL << 31};
constexpr Limit kJsonBytes{"bytes of JSON", 1ULL << 28};
constexpr Limit kJsonValues{"JSON values", 5'000'000};
constexpr Limit kJsonDepth{"levels of JSON nesting", 128};
constexpr Limit kNodes{"nodes", 500'000};
constexpr Limit kNodeDepth{"levels of node nesting", 4'096};
constexpr Limit kLights{"lights", 16'384};
constexpr Limit kTriangles{"triangles", 50'000'000};
constexpr Limit kVertices{"vertices, counting each morph target", 150'000'000};
constexpr Limit kImplicitElements{"elements in an accessor with no buffer view", 10'000'000};
constexpr Limit kInstances{"placed primitives", 2'000'000};
constexpr Limit kPlacedTriangles{"triangles as placed", 2'000'000'000};
constexpr Limit kDeformers{"joints and morph weights as placed", 8'000'000};
constexpr Limit kKeyframes{"animation keys", 30'000'000};
constexpr Limit kImageSide{"pixels along an image's side", 16'384};
constexpr Limit kJpegScans{"scans in a JPEG", 100};
constexpr Limit kImagePixels{"pixels in all images", 1ULL << 30};

}  // namespace gnomon::scene
