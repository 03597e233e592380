#include "fuzz/meshes.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <random>
#include <stdexcept>
#include <string>
#include <vector>

#include "gnomon/planner.h"

namespace gnomon::fuzz {
namespace {

using Floats = std::vector<float>;
using FloatLimits = std::numeric_limits<float>;

constexpr float kLargestCoordinate = 1e15F;
constexpr uint64_t kRowBytes = 16;

void owed(bool kept, const std::string& what) {
    if (!kept) throw std::logic_error("a broken promise: " + what);
}

void succeeds(const Status& status) {
    owed(static_cast<bool>(status), std::string("sound input is taken, not: ") + status.message);
}

// Whether it succeeded, as it must for sound input and no other.
bool follows(const Status& status, bool sound) {
    if (sound) succeeds(status);
    owed(sound || (!status && *status.message != '\0'), "bad input is refused, with a message");
    return sound;
}

bool are_coordinates(const Floats& values) {
    return std::ranges::all_of(values, [](float v) { return std::abs(v) <= kLargestCoordinate; });
}

// The fuzzer's bytes, and after them zeros.
class Choices {
public:
    explicit Choices(std::span<const uint8_t> bytes) : bytes_(bytes) {}

    uint32_t below(size_t limit) {
        uint32_t value = byte();
        for (size_t range = 256; range < limit; range *= 256) value = value * 256 + byte();
        return value % limit;
    }
    bool one_in(uint32_t odds) { return below(odds) == odds - 1; }

    template <class T>
    T among(std::initializer_list<T> values) {
        return values.begin()[below(values.size())];
    }

    float magnitude() {
        return among({1.0F, 0.0F, FloatLimits::denorm_min(), FloatLimits::min(), 1e-20F, 1e-7F,
                      1e-3F, 1e3F, 65520.0F, 16777216.0F, 1e10F, kLargestCoordinate / 2});
    }

    float oddity() {
        if (one_in(2)) return std::bit_cast<float>(below(size_t{1} << 32));
        return among({1.0F, -1.0F}) *
               among({magnitude(), kLargestCoordinate, 2 * kLargestCoordinate, FloatLimits::max(),
                      FloatLimits::infinity(), FloatLimits::quiet_NaN()});
    }

    // Points that are hard on a tree: in a cloud, on a lattice, at one place, at every scale, or in
    // clumps; with axes flattened or stretched; far from zero; and a few of any value.
    Floats points(size_t count, size_t width) {
        std::minstd_rand random(1 + below(256));
        std::uniform_real_distribution<float> any(-1.0F, 1.0F);
        const uint32_t kind = below(5);
        const float scale = magnitude();
        std::array<float, 3> scales{scale, scale, scale};
        std::array<float, 3> offsets{};
        if (one_in(3)) scales[below(3)] = magnitude();
        if (one_in(3)) offsets[below(3)] = -magnitude();
        Floats values(count * width);
        for (size_t i = 0; i < values.size(); ++i) {
            const float unit = any(random);
            const std::array<float, 5> kinds{unit, std::round(2.0F * unit) / 2.0F, 1.0F,
                                             std::ldexp(unit, -static_cast<int>(i / 9 % 150)),
                                             static_cast<float>(i / 9 % 2) * 0.9F + 1e-6F * unit};
            values[i] = offsets[i % width] + scales[i % width] * kinds[kind];
        }
        while (!values.empty() && one_in(4)) values[below(values.size())] = oddity();
        return values;
    }

private:
    uint32_t byte() { return next_ < bytes_.size() ? bytes_[next_++] : 0; }

    std::span<const uint8_t> bytes_;
    size_t next_ = 0;
};

// Each array ends with its last value, so that the sanitisers see any read beyond it.
struct IllMesh {
    explicit IllMesh(Choices& choose) {
        const uint32_t triangles = 1 + choose.below(choose.among({4, 40, 600}));
        const uint32_t index_width = choose.below(3);
        data.vertex_count = index_width == 0 ? 3 * triangles : 1 + choose.below(3 * triangles);
        if (index_width == 0 && choose.one_in(32)) data.vertex_count = choose.below(5);
        if (index_width != 0) choose_indices(choose, triangles, index_width == 1);
        const size_t corners = index_width == 0 ? data.vertex_count : wide.size();
        sound = sound && corners > 0 && corners % 3 == 0;
        data.positions = attribute(choose, 3, data.position_stride);
        if (choose.one_in(2)) data.uvs = attribute(choose, 2, data.uv_stride);
        if (choose.one_in(4)) data.alphas = attribute(choose, 1, data.alpha_stride);
        if (choose.one_in(4)) data.colors = attribute(choose, 3, data.color_stride);
    }

    void choose_indices(Choices& choose, uint32_t triangles, bool sixteen_bits) {
        std::minstd_rand random(1 + choose.below(256));
        const uint32_t kind = choose.below(4);
        wide.resize(choose.one_in(32) ? choose.below(5) : 3 * triangles);
        for (uint32_t i = 0; i < wide.size(); ++i) {
            // A soup, a strip, a fan, or one triangle over and over.
            const std::array<uint32_t, 4> kinds{static_cast<uint32_t>(random()), i / 3 + i % 3,
                                                i % 3 == 0 ? 0 : i / 3 + i % 3, i % 3};
            wide[i] = kinds[kind] % data.vertex_count;
        }
        if (!wide.empty() && choose.one_in(16)) {
            wide[choose.below(wide.size())] = choose.among({data.vertex_count, 0xFFFFU, ~0U});
            sound = false;
        }
        narrow.assign(wide.begin(), wide.end());
        data.indices = sixteen_bits ? Indices(narrow) : Indices(wide);
    }

    // What lies between the vertices is NaN, and must not be read.
    const float* attribute(Choices& choose, size_t width, uint32_t& stride) {
        const Floats values = choose.points(std::max(data.vertex_count, 1U), width);
        sound = sound && are_coordinates(values);
        const size_t step = width + choose.below(3);
        stride = step == width ? 0 : step * sizeof(float);
        Floats& spread = attributes.emplace_back((values.size() / width - 1) * step + width,
                                                 FloatLimits::quiet_NaN());
        for (size_t i = 0; i < values.size(); ++i) spread[i / width * step + i % width] = values[i];
        return spread.data();
    }

    MeshData data;
    bool sound = true;
    std::vector<uint32_t> wide;
    std::vector<uint16_t> narrow;
    std::vector<Floats> attributes;
};

PreparedMesh through_bytes(const PreparedMesh& mesh, Choices& choose) {
    std::vector<std::byte> bytes(mesh.bytes().begin(), mesh.bytes().end());
    Result<PreparedMesh> copy = PreparedMesh::from_bytes(bytes);
    succeeds(copy.status);
    owed(std::ranges::equal(copy.value.bytes(), bytes), "a copy has the same bytes");
    if (choose.one_in(2)) {
        bytes[choose.below(bytes.size())] ^= static_cast<std::byte>(1 + choose.below(255));
    } else {
        const size_t length = choose.below(bytes.size() + 16);
        bytes.resize(length == bytes.size() ? 0 : length);
    }
    bytes.shrink_to_fit();
    follows(PreparedMesh::from_bytes(bytes).status, false);
    return std::move(copy.value);
}

// Flattened, mirrored or sheared, but never so as to take a sound mesh out of range.
Matrix any_transform(Choices& choose) {
    Matrix transform = kIdentity;
    while (choose.one_in(2)) {
        const uint32_t column = choose.below(3);
        transform[4 * column + choose.below(3)] = choose.among({0.0, -1.0, 0.5, 1e-9, 1e-40});
    }
    for (double& element : std::span(transform).first(12)) element /= 4;
    transform[12 + choose.below(3)] = choose.magnitude() / 4;
    return transform;
}

Geometry any_material(Planner& planner, MeshId mesh, bool has_uvs, Choices& choose) {
    Geometry geometry{.mesh = mesh, .blended = choose.one_in(4)};
    if (choose.one_in(4)) geometry.tint = {1.0F, 0.5F, 0.0F};
    if (!has_uvs || choose.one_in(2)) return geometry;
    constexpr std::array<uint8_t, 6> kTexels{0, 255, 255, 128, 0, 255};
    const auto wrap = static_cast<Wrap>(choose.below(3));
    const Result<AlphaMapId> map =
        planner.add_alpha_map({.alpha = kTexels.data(), .width = 3, .height = 2, .wrap_u = wrap});
    succeeds(map.status);
    geometry.alpha_map = map.value;
    geometry.alpha_cutoff = 0.5F;
    return geometry;
}

// Returns how many triangles rays hold.
uint64_t draw_frame(Planner& planner) {
    const Camera camera{.projection = {1, 0, 0, 0, 0, -1, 0, 0, 0, 0, -1, -1, 0, 0, -0.1, 0},
                        .width = 64,
                        .height = 64};
    const Result<Plan> plan = planner.plan({.cameras = {&camera, 1}});
    succeeds(plan.status);
    std::vector<std::byte> read;
    for (const Upload& upload : plan.value.uploads) {
        owed(upload.offset % kRowBytes == 0 && upload.bytes.size() % kRowBytes == 0 &&
                 upload.offset + upload.bytes.size() <= plan.value.buffer_size,
             "uploads are whole rows, within the buffer");
        read.assign(upload.bytes.begin(), upload.bytes.end());
    }
    for (const Command& command : plan.value.commands) {
        owed(
            std::ranges::all_of(command.clip_from_origin, [](float v) { return std::isfinite(v); }),
            "a view's matrix is finite");
    }
    succeeds(planner.commit());
    return planner.stats().triangles_stored;
}

}  // namespace

bool exercise_mesh(std::span<const uint8_t> choices) {
    Choices choose(choices);
    const MethodSet rays = method_bit(Method::Rays);
    const MethodSet atlas = method_bit(Method::Atlas);
    const auto methods = choose.among<MethodSet>({rays, rays, MethodSet(rays | atlas), atlas});
    const IllMesh mesh(choose);
    const Result<std::unique_ptr<Planner>> made =
        Planner::create({.conventions = kVulkanConventions,
                         .max_lights = 2,
                         .memory_budget = 4 << 20,
                         .methods = methods});
    succeeds(made.status);
    Planner& planner = *made.value;

    const Result<PreparedMesh> prepared = prepare_mesh(mesh.data, methods);
    if (!follows(prepared.status, mesh.sound)) {
        return follows(planner.add_mesh(mesh.data).status, false);
    }
    const PreparedMesh copy = through_bytes(prepared.value, choose);
    const Result<MeshId> id =
        choose.one_in(4) ? planner.add_mesh(mesh.data) : planner.add_mesh(copy);
    succeeds(id.status);
    succeeds(planner.add_light({.direction = {1, -2, 1}}).status);

    std::vector<CasterId> casters(1 + choose.below(3));
    for (CasterId& caster : casters) {
        const Geometry geometry = any_material(planner, id.value, mesh.data.uvs != nullptr, choose);
        const Result<CasterId> added =
            planner.add_caster({.transform = any_transform(choose)}, geometry);
        succeeds(added.status);
        caster = added.value;
    }
    draw_frame(planner);
    for (uint32_t frames = choose.below(6); frames > 0; --frames) {
        const CasterId caster = casters[choose.below(casters.size())];
        const Floats pose = choose.points(mesh.data.vertex_count, 3);
        follows(planner.set_pose(caster, pose.data()), are_coordinates(pose));
        if (choose.one_in(4)) succeeds(planner.move_caster(caster, any_transform(choose)));
        if (!choose.one_in(4)) draw_frame(planner);
    }
    for (const CasterId caster : casters) succeeds(planner.remove_caster(caster));
    succeeds(planner.remove_mesh(id.value));
    owed(draw_frame(planner) == 0, "nothing is left of a mesh that was removed");
    return true;
}

}  // namespace gnomon::fuzz
