// Random edits without end. Now and then a fresh back end is given the same scene, and the two must
// show the same shadows. GNOMON_SOAK_EDITS sets how many; it then prints memory and time as it
// goes.
#include <malloc.h>

#include <ctime>

#include "gpu/set.h"

namespace gnomon::test {
namespace {

constexpr size_t kKinds = 8;
constexpr size_t kProps = 300;
constexpr int kEditsInAFrame = 250;

// The scene, apart from any planner.
struct Prop {
    size_t kind = 0;
    CasterOptions options;
    float squash = 0.0F;  // of its pose; 0 for none
    bool cut_out = false;
};

struct Yard {
    std::array<int, kKinds> sides{3, 4, 5, 6, 7, 8, 9, 10};  // of each kind's prism
    std::array<uint8_t, 16> alpha{};
    std::array<Prop, kProps> props;
    std::array<LightOptions, 3> lights;
};

// The CPU memory that a planner holds.
class CountedHeap {
public:
    CpuAllocator allocator() {
        return {[](size_t size, size_t, void* user) {
                    void* block = std::malloc(size);
                    *static_cast<size_t*>(user) += malloc_usable_size(block);
                    return block;
                },
                [](void* block, void* user) {
                    *static_cast<size_t*>(user) -= malloc_usable_size(block);
                    std::free(block);
                },
                &bytes};
    }

    size_t bytes = 0;
};

// A back end that is told of the yard piece by piece.
class Follower {
public:
    Follower(Maps maps, const Yard& yard) : host(options_for(maps)), yard_(yard) {
        host.eyes[0].size = {96, 54};
        host.add(quad(16.0, 16.0), {}, Role::Receiver);
        map_ = must(host.planner().add_alpha_map({yard.alpha.data(), 4, 4}));
        for (size_t kind = 0; kind < kKinds; ++kind) renew_mesh(kind);
        for (size_t i = 0; i < kProps; ++i) renew_caster(i);
        for (const LightOptions& light : yard.lights) add_masked(host, light);
    }

    void renew_mesh(size_t kind) {
        const Shape& shape = shapes_[kind] = cylinder(0.08, 0.25, yard_.sides[kind]);
        const MeshId old = meshes_[kind];
        meshes_[kind] = must(
            host.planner().add_mesh({shape.indices, static_cast<uint32_t>(shape.positions.size()),
                                     &shape.positions[0].x, 0, &shape.uvs[0][0].x}));
        for (size_t i = 0; i < kProps; ++i) {
            if (casters_[i] && yard_.props[i].kind == kind) dress(i);
        }
        if (old) must(host.planner().remove_mesh(old));
    }
    void renew_caster(size_t i) {
        if (casters_[i]) must(host.planner().remove_caster(casters_[i]));
        casters_[i] = must(host.planner().add_caster(yard_.props[i].options));
        dress(i);
    }
    void renew_light(size_t i) {
        host.remove(host.masked[i]);
        host.masked.insert(host.masked.begin() + i, host.add(yard_.lights[i]));
    }
    void renew_alpha() { must(host.planner().set_alpha_map(map_, {yard_.alpha.data(), 4, 4})); }
    void place(size_t i) { must(host.planner().set_caster(casters_[i], yard_.props[i].options)); }
    void dress(size_t i) {
        const Prop& prop = yard_.props[i];
        const MeshId mesh = meshes_[prop.kind];
        must(host.planner().set_geometry(
            casters_[i], prop.cut_out ? Geometry{mesh, 0.3F, map_} : Geometry{mesh}));
        if (prop.squash > 0.0F) {
            std::vector<glm::vec3> pose = shapes_[prop.kind].positions;
            for (glm::vec3& position : pose) position.x *= prop.squash;
            must(host.planner().set_pose(casters_[i], &pose[0].x));
        }
    }

    // Once the view has rested, and maps have been fitted to it.
    void rest() {
        host.cut = true;
        for (int frame = 0; frame < 3; ++frame) host.settle();
    }

    CountedHeap heap;
    Host host;

private:
    vulkan::BackendOptions options_for(Maps maps) {
        vulkan::BackendOptions options = small_backend(maps);
        if (maps == Maps::Rays) options.planner.filters |= filter_bit(Filter::Hard);
        options.planner.cpu_allocator = heap.allocator();
        return options;
    }

    const Yard& yard_;
    AlphaMapId map_;
    std::array<Shape, kKinds> shapes_;
    std::array<MeshId, kKinds> meshes_;
    std::array<CasterId, kProps> casters_;
};

class Soak : public EitherMaps {
public:
    Soak() {
        yard.alpha.fill(255);
        for (size_t i = 0; i < yard.lights.size(); ++i) yard.lights[i] = key_light(i);
        // As many are posed as the edits will keep so, or the scene itself would go on growing.
        for (Prop& prop : yard.props) {
            prop = any_prop();
            if (random.below(3) == 0) restyle(prop);
        }
    }

    // A bundle of rays narrows after so many nodes, which depends on a tree's history. One ray's
    // answer does not, so the lamps take one, and must agree exactly.
    static LightOptions key_light(size_t i) {
        LightOptions light = key_lights()[i];
        if (GetParam() == Maps::Rays && i > 0) light.filter.kind = Filter::Hard;
        return light;
    }

    Matrix anywhere() {
        const Placement placement{
            {random.between(-3.0, 3.0), random.between(0.3, 2.0), random.between(-3.0, 2.0)},
            random.heading(),
            {random.below(4) == 0 ? -1.0 : 1.0, 1.0, 1.0}};
        return to_matrix(placement.matrix());
    }
    Prop any_prop() {
        return {static_cast<size_t>(random.below(kKinds)), {.transform = anywhere()}};
    }
    void restyle(Prop& prop) {
        prop.cut_out = random.below(2) == 0;
        prop.squash = static_cast<float>(random.between(0.3, 2.0));
    }

    // Some props change seldom, so that caches have something to keep.
    void edit(Follower& aged) {
        const size_t i = random.below(random.below(500) == 0 ? kProps : kProps / 2);
        Prop& prop = yard.props[i];
        const int kind = random.below(10'000);
        if (kind < 3) {
            edit_shared(aged);
        } else if (kind < 2000) {
            prop = any_prop();
            aged.renew_caster(i);
        } else if (kind < 3000) {
            restyle(prop);
            aged.dress(i);
        } else {
            if (kind < 4000) prop.options.layers = random.below(4);
            if (kind < 6000) prop.options.transform = anywhere();
            prop.options.transform[12] += random.between(-0.05, 0.05);
            aged.place(i);
        }
    }

    void edit_shared(Follower& aged) {
        const int kind = random.below(4);
        const size_t light = random.below(3);
        if (kind == 0) {
            // Swapped, so that the scene keeps its size.
            const size_t mesh = random.below(kKinds);
            const size_t other = random.below(kKinds);
            std::swap(yard.sides[mesh], yard.sides[other]);
            aged.renew_mesh(mesh);
            aged.renew_mesh(other);
        } else if (kind == 1) {
            for (uint8_t& texel : yard.alpha) texel = static_cast<uint8_t>(random.below(256));
            aged.renew_alpha();
        } else if (kind == 2) {
            aged.renew_light(light);
        } else {
            LightOptions& moved = yard.lights[light] = key_light(light);
            (light == 0 ? moved.direction : moved.position)[2] += random.between(-1.0, 1.0);
            aged.host.set(aged.host.masked[light], moved);
        }
    }

    // The most pixels of a light's mask that are lit for one and dark for the other, in percent.
    // A map's texels depend on its history, so edges may differ a little.
    double disagreement(Follower& aged) {
        Follower fresh(GetParam(), yard);
        fresh.host.origin = aged.host.origin;
        aged.rest();
        fresh.rest();
        double worst = 0.0;
        for (size_t light = 0; light < yard.lights.size(); ++light) {
            const Mask old = aged.host.mask(aged.host.masked[light]);
            const Mask now = fresh.host.mask(fresh.host.masked[light]);
            EXPECT_GT(shadowed(now), 2.0);
            EXPECT_TRUE(yard.lights[light].filter.kind != Filter::Hard ||
                        differing(old, now, 127) == 0);
            worst =
                std::max(worst, 100.0 * differing(old, now, 127) / static_cast<double>(now.size()));
        }
        return worst;
    }

    Random random{11};
    Yard yard;
};

TEST_P(Soak, LeavesTheShadowsOfAFreshPlannerInNoMoreMemory) {
    const char* asked = std::getenv("GNOMON_SOAK_EDITS");
    const int rounds = asked != nullptr ? 10 : 2;
    const int frames = asked != nullptr ? std::atoi(asked) / kEditsInAFrame / rounds : 6;
    Follower aged(GetParam(), yard);
    uint64_t halfway = 0;
    uint64_t memory = 0;
    for (int round = 1; round <= rounds; ++round) {
        const std::clock_t start = std::clock();
        for (int frame = 0; frame < frames; ++frame) {
            for (int i = 0; i < kEditsInAFrame; ++i) edit(aged);
            aged.host.origin = 40.0 * random.direction();
            random.below(20) == 0 ? aged.host.drop_frame() : aged.host.frame();
        }
        const uint64_t gpu_bytes = aged.host.finish().memory_bytes;
        const double ms =
            1000.0 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC / frames;
        const double apart = disagreement(aged);
        EXPECT_LE(apart, 0.1) << "round " << round;
        memory = gpu_bytes + aged.heap.bytes;
        halfway = round == rounds / 2 ? memory : halfway;
        if (asked != nullptr) {
            std::printf("%8d edits: CPU %zu KiB, GPU %zu KiB, %.2f ms a frame, %.3f%% apart\n",
                        round * frames * kEditsInAFrame, aged.heap.bytes >> 10,
                        static_cast<size_t>(gpu_bytes >> 10), ms, apart);
        }
    }
    EXPECT_LE(memory, halfway + halfway / 20);
}

GNOMON_FOR_EVERY_METHOD(Soak);

}  // namespace
}  // namespace gnomon::test
