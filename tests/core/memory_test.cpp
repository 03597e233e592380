// Planning leaves the heap alone. This file replaces operator new for the whole test program.
#include <malloc.h>

#include <cstdlib>
#include <new>

#include "core/random_scene.h"
#include "core/shapes.h"

namespace {

size_t heap_allocations = 0;
size_t heap_bytes = 0;

size_t block_size(void* memory) {
#ifdef _WIN32
    return memory != nullptr ? _msize(memory) : 0;
#else
    return malloc_usable_size(memory);
#endif
}

}  // namespace

[[gnu::noinline]] void* operator new(size_t size, const std::nothrow_t& /*unused*/) noexcept {
    void* memory = std::malloc(std::max<size_t>(size, 1));
    ++heap_allocations;
    heap_bytes += block_size(memory);
    return memory;
}

[[gnu::noinline]] void* operator new(size_t size) {
    void* memory = operator new(size, std::nothrow);
    return memory != nullptr ? memory : throw std::bad_alloc();
}

[[gnu::noinline]] void operator delete(void* memory) noexcept {
    heap_bytes -= block_size(memory);
    std::free(memory);
}

[[gnu::noinline]] void operator delete(void* memory, size_t /*size*/) noexcept {
    operator delete(memory);
}

namespace gnomon::test {
namespace {

class Heap : public testing::Test {
public:
    void SetUp() override {
        for (size_t i = 0; i < lights.size(); ++i) {
            options[i] = random_light(dice);
            lights[i] = must(planner->add_light(options[i]));
        }
        for (CasterId& caster : casters) {
            caster = must(planner->add_caster(random_caster(dice)));
        }
    }

    void wander_and_plan() {
        must(planner->move_caster(dice.among(casters), random_transform(dice)));
        shot.forward = glm::normalize(shot.forward + dice.within(0.1));
        const Camera camera = shot.camera();
        must(planner->plan({.cameras = {&camera, 1}, .update_budget = 4 * dice.below(2)}));
        must(dice.one_in(20) ? planner->abandon() : planner->commit());
    }

    Dice dice{5};
    std::unique_ptr<Planner> planner =
        must(Planner::create(stated({.memory_budget = 16 * kMebibyte})));
    std::array<LightOptions, 8> options;
    std::array<LightId, 8> lights;
    std::array<CasterId, 60> casters;
    Shot shot;
};

TEST_F(Heap, IsUntouchedAfterTheFirstFrame) {
    wander_and_plan();
    const size_t before = heap_allocations;
    ASSERT_GT(before, 0U);
    for (int frame = 0; frame < 500; ++frame) {
        const uint32_t moved = dice.below(lights.size());
        options[moved].position = vector_from(dice.within(8.0));
        must(planner->set_light(lights[moved], options[moved]));
        wander_and_plan();
    }
    EXPECT_EQ(heap_allocations, before);
}

TEST_F(Heap, StaysFlatWhileLightsAndCastersComeAndGo) {
    size_t halfway = 0;
    for (int frame = 0; frame < 10'000; ++frame) {
        CasterId& caster = dice.among(casters);
        must(planner->remove_caster(caster));
        caster = must(planner->add_caster(random_caster(dice)));
        if (dice.one_in(3)) {
            LightId& light = dice.among(lights);
            must(planner->remove_light(light));
            light = must(planner->add_light(random_light(dice)));
        }
        wander_and_plan();
        halfway = frame == 5000 ? heap_bytes : halfway;
    }
    EXPECT_EQ(heap_bytes, halfway);
}

// A host's heap that counts, apart from operator new.
struct CountingHeap {
    CpuAllocator allocator() {
        return {[](size_t bytes, size_t alignment, void* user) {
                    auto& heap = *static_cast<CountingHeap*>(user);
                    ++heap.taken;
                    heap.aligned = heap.aligned && alignment <= alignof(std::max_align_t);
                    return std::malloc(bytes);
                },
                [](void* block, void* user) {
                    ++static_cast<CountingHeap*>(user)->released;
                    std::free(block);
                },
                this};
    }

    size_t taken = 0;
    size_t released = 0;
    bool aligned = true;
};

TEST(HostAllocator, GivesEverythingAndASteadyFrameTakesNothing) {
    for (const MethodSet methods : {kAtlas, kRays, kAtlas | kRays}) {
        CountingHeap heap;
        Dice dice(1);
        const size_t before = heap_allocations;
        size_t steady = 0;
        {
            const auto planner = must(Planner::create(stated({.memory_budget = kMebibyte,
                                                              .methods = methods,
                                                              .cpu_allocator = heap.allocator()})));
            const PreparedMesh prepared = must(prepare_mesh(square(), methods, heap.allocator()));
            const MeshId mesh = must(planner->add_mesh(
                must(PreparedMesh::from_bytes(prepared.bytes(), heap.allocator()))));
            const uint8_t alpha = 200;
            const AlphaMapId map = must(planner->add_alpha_map({&alpha, 1, 1}));
            must(planner->add_light({}));
            must(planner->add_light({.type = LightType::Point,
                                     .method = methods == kRays ? Method::Rays : Method::Atlas}));
            std::array<CasterId, 100> casters;
            for (CasterId& caster : casters) {
                caster = must(planner->add_caster({.transform = random_transform(dice)},
                                                  {mesh, 0.5F, map, dice.one_in(4)}));
            }
            for (int frame = 0; frame < 600; ++frame) {
                steady = frame == 300 ? heap.taken : steady;
                must(planner->set_pose(casters[0], kSquare.data()));
                must(planner->move_caster(dice.among(casters), random_transform(dice)));
                const Camera camera = random_shot(dice).camera();
                must(planner->plan({.cameras = {&camera, 1}}));
                must(dice.one_in(10) ? planner->abandon() : planner->commit());
            }
            steady = heap.taken - steady;
            planner->invalidate();
            for (const CasterId caster : casters) {
                must(planner->remove_caster(caster));
            }
            must(planner->remove_alpha_map(map));
            must(planner->remove_mesh(mesh));
        }
        EXPECT_EQ(heap_allocations, before) << methods;
        EXPECT_EQ(steady, 0U) << methods;
        EXPECT_GT(heap.taken, 0U);
        EXPECT_EQ(heap.released, heap.taken);
        EXPECT_TRUE(heap.aligned);
    }
}

}  // namespace
}  // namespace gnomon::test
