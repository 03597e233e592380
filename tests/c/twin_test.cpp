// The same calls in C and in C++ give the same results.
#include <cstring>

#include "c/support.h"
#include "gnomon/planner.h"
#include "gnomon/shaders.h"

namespace gnomon::test {
namespace {

[[noreturn]] void give_up(const char* message) {
    throw std::runtime_error(message);
}

void expect_same_bytes(const void* bytes, size_t count, std::span<const std::byte> theirs) {
    ASSERT_EQ(count, theirs.size());
    EXPECT_TRUE(count == 0 || std::memcmp(bytes, theirs.data(), count) == 0);
}

Rect rect_of(const gnomon_rect& rect) {
    return {rect.x, rect.y, rect.width, rect.height};
}

void expect_same_plans(const gnomon_plan& ours, const Plan& theirs) {
    expect_same_bytes(ours.receiver_bytes, ours.receiver_byte_count, theirs.receiver_bytes);
    EXPECT_EQ(ours.buffer_size, theirs.buffer_size);
    EXPECT_EQ(ours.resized, theirs.resized);
    ASSERT_EQ(ours.upload_count, theirs.uploads.size());
    for (size_t i = 0; i < ours.upload_count; ++i) {
        expect_same_bytes(ours.uploads[i].bytes, ours.uploads[i].byte_count,
                          theirs.uploads[i].bytes);
        EXPECT_EQ(rect_of(ours.uploads[i].texels), theirs.uploads[i].texels);
    }
    ASSERT_EQ(ours.command_count, theirs.commands.size());
    for (size_t i = 0; i < ours.command_count; ++i) {
        const gnomon_command& command = ours.commands[i];
        const Command& twin = theirs.commands[i];
        std::array<float, 16> clip_from_origin{};
        check(gnomon_matrix_to_floats(&command.clip_from_origin, GNOMON_COLUMN_MAJOR,
                                      clip_from_origin.data()));
        EXPECT_EQ(clip_from_origin, twin.clip_from_origin);
        EXPECT_EQ(CommandKind(command.kind), twin.kind);
        EXPECT_EQ(rect_of(command.scissor), twin.scissor);
        EXPECT_THAT(command.constants, testing::ElementsAreArray(twin.constants));
        expect_same_bytes(command.casters, command.caster_count * sizeof(CasterId),
                          std::as_bytes(twin.casters));
    }
}

TEST(Twins, PlanAlikeWithDefaultsAndWithEveryPreset) {
    const OwnedPlanner ours = make_planner(opengl_options(GNOMON_ALL_METHODS));
    const auto theirs = Planner::create({.conventions = kOpenGlConventions, .methods = kAllMethods})
                            .or_else(give_up);

    const gnomon_mesh_data data = triangle();
    gnomon_geometry geometry = gnomon_default_geometry();
    check(gnomon_add_mesh(ours.get(), &data, &geometry.mesh));
    const MeshId mesh =
        theirs->add_mesh({.vertex_count = 3, .positions = kTriangle}).or_else(give_up);

    const gnomon_light_options sun = gnomon_default_light_options();
    gnomon_light_id light;
    check(gnomon_add_light(ours.get(), &sun, &light));
    const LightId twin = theirs->add_light({}).or_else(give_up);

    const gnomon_camera camera = plain_camera();
    const Camera twin_camera{matrix_from(kView), matrix_from(kProjection), 64, 32};
    for (gnomon_preset preset = 0; preset <= GNOMON_PRESET_SPARK; ++preset) {
        const gnomon_caster_options placed = gnomon_default_caster_options();
        gnomon_caster_id caster;
        check(gnomon_add_caster(ours.get(), &placed, &geometry, &caster));
        theirs->add_caster({}, {mesh}).or_else(give_up);
        for (const bool with_look : {false, true}) {
            gnomon_light_options options = sun;
            if (with_look) check(gnomon_apply_preset(&options, preset));
            check(gnomon_set_light(ours.get(), light, &options));
            theirs->set_light(twin, with_look ? with_preset({}, Preset(preset)) : LightOptions{})
                .or_else(give_up);

            const gnomon_frame frame{&camera, 1, {1, 2, 3}};
            gnomon_plan plan;
            check(gnomon_plan_frame(ours.get(), &frame, &plan));
            EXPECT_GT(plan.command_count + plan.upload_count, 0U);
            expect_same_plans(plan, theirs->plan({{&twin_camera, 1}, {1, 2, 3}}).or_else(give_up));
            check(gnomon_commit(ours.get()));
            theirs->commit().or_else(give_up);

            gnomon_stats stats;
            char line[GNOMON_STATUS_LINE_SIZE];
            check(gnomon_get_stats(ours.get(), &stats));
            check(gnomon_status_line(&stats, line, sizeof line));
            EXPECT_STREQ(line, status_line(theirs->stats()).data());
        }
    }
}

TEST(Twins, GiveTheSameShaderText) {
    const gnomon_receiver_options options = gnomon_default_receiver_options();
    for (gnomon_language language = 0; language <= GNOMON_LANGUAGE_ESSL300; ++language) {
        char* text = nullptr;
        check(gnomon_receiver_library(language, &options, &text));
        EXPECT_EQ(text, shaders::receiver_library(shaders::Language(language)).or_else(give_up));
        gnomon_free_text(text);
    }
}

TEST(Twins, ASteadyFrameAllocatesNothingInCEither) {
    size_t allocations = 0;
    gnomon_planner_options options = opengl_options(GNOMON_ALL_METHODS);
    options.cpu_allocator = {[](size_t bytes, size_t /*alignment*/, void* count) {
                                 ++*static_cast<size_t*>(count);
                                 return ::operator new(bytes);
                             },
                             [](void* block, void* /*count*/) { ::operator delete(block); },
                             &allocations};
    const OwnedPlanner planner = make_planner(options);
    const gnomon_light_options sun = gnomon_default_light_options();
    gnomon_caster_options placed = gnomon_default_caster_options();
    placed.bounds.max = {1, 1, 1};
    gnomon_light_id light;
    gnomon_caster_id caster;
    check(gnomon_add_light(planner.get(), &sun, &light));
    check(gnomon_add_caster(planner.get(), &placed, nullptr, &caster));
    const gnomon_camera camera = plain_camera();
    const gnomon_frame frame{&camera, 1};
    for (int step = 0; step < 40; ++step) {
        if (step == 10) allocations = 0;
        gnomon_plan plan;
        check(gnomon_touch_caster(planner.get(), caster));
        check(gnomon_plan_frame(planner.get(), &frame, &plan));
        check(gnomon_commit(planner.get()));
        EXPECT_GT(plan.command_count, 0U);
    }
    EXPECT_EQ(allocations, 0U);
}

}  // namespace
}  // namespace gnomon::test
