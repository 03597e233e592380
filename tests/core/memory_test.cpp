// Planning leaves the heap alone. This file replaces operator new for the whole test program.
#include <malloc.h>

#include <cstdlib>
#include <new>

#include "core/random_scene.h"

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
    std::unique_ptr<Planner> planner = must(Planner::create(stated({.memory_budget = 16 * kMebibyte})));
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

}  // namespace
}  // namespace gnomon::test
