// The mistakes that only C allows. ctypes_test.py passes null for each pointer of each call.
#include <cmath>
#include <cstring>

#include "c/support.h"

namespace gnomon::test {
namespace {

constexpr gnomon_error kInvalid = GNOMON_ERROR_INVALID_ARGUMENT;

TEST(Matrices, GoInAndOutAsFloatsOrDoublesInEitherOrder) {
    const float rows[] = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16};
    const double columns[] = {1, 5, 9, 13, 2, 6, 10, 14, 3, 7, 11, 15, 4, 8, 12, 16};
    for (const gnomon_matrix& matrix : {gnomon_matrix_from_floats(rows, GNOMON_ROW_MAJOR),
                                        gnomon_matrix_from_doubles(columns, GNOMON_COLUMN_MAJOR)}) {
        float floats[16];
        double doubles[16];
        check(gnomon_matrix_to_floats(&matrix, GNOMON_COLUMN_MAJOR, floats));
        check(gnomon_matrix_to_doubles(&matrix, GNOMON_ROW_MAJOR, doubles));
        EXPECT_THAT(floats, testing::ElementsAreArray(columns));
        EXPECT_THAT(doubles, testing::ElementsAreArray(rows));
        EXPECT_EQ(matrix.columns[3][0], 4.0);
    }
}

TEST(Matrices, HaveNoDefaultOrder) {
    const OwnedPlanner planner = make_planner(opengl_options(GNOMON_METHOD_ATLAS_BIT));
    gnomon_caster_options options = gnomon_default_caster_options();
    float floats[16];
    expect_refusal(gnomon_matrix_to_floats(&options.transform, 0, floats), kInvalid, "order");
    options.transform = gnomon_matrix_from_doubles(kView, 0);
    gnomon_caster_id caster;
    expect_refusal(gnomon_add_caster(planner.get(), &options, nullptr, &caster), kInvalid, "NaN");
}

TEST(Matrices, InTheWrongOrderAreRefusedByName) {
    const OwnedPlanner planner = make_planner(opengl_options(GNOMON_METHOD_ATLAS_BIT));
    const gnomon_camera wrong = plain_camera(GNOMON_ROW_MAJOR);
    gnomon_camera cameras[] = {plain_camera(), plain_camera()};
    cameras[0].view = wrong.view;
    cameras[1].projection = wrong.projection;
    for (const gnomon_camera& camera : cameras) {
        const gnomon_frame frame{&camera, 1};
        gnomon_plan plan;
        expect_refusal(gnomon_plan_frame(planner.get(), &frame, &plan), kInvalid, "transposed");
    }
    gnomon_caster_options options = gnomon_default_caster_options();
    options.transform = wrong.view;
    gnomon_caster_id caster;
    expect_refusal(gnomon_add_caster(planner.get(), &options, nullptr, &caster), kInvalid,
                   "transposed");
}

TEST(Misuse, MapsNeedConventions) {
    const gnomon_planner_options options = gnomon_default_planner_options();
    gnomon_planner* planner = nullptr;
    expect_refusal(gnomon_create_planner(&options, &planner), kInvalid, "onventions");
    EXPECT_EQ(planner, nullptr);
}

// C++ keeps these in a byte, where 256 would be the first value.
TEST(Misuse, UnknownValuesAreNotWrappedOntoKnownOnes) {
    const OwnedPlanner planner = make_planner(opengl_options(GNOMON_METHOD_ATLAS_BIT));
    gnomon_light_options options = gnomon_default_light_options();
    EXPECT_EQ(gnomon_apply_preset(&options, 256).error, kInvalid);
    EXPECT_EQ(gnomon_apply_quality(&options, 256).error, kInvalid);
    EXPECT_FALSE(gnomon_can_serve(256, &options));
    for (uint32_t* field : {&options.type, &options.update, &options.cull, &options.method,
                            &options.shape, &options.filter.kind, &options.fit.kind}) {
        *field = 256;
        gnomon_light_id light;
        EXPECT_EQ(gnomon_add_light(planner.get(), &options, &light).error, kInvalid);
        *field = 0;
    }
    char* text = nullptr;
    EXPECT_EQ(gnomon_command_shader_text(256, GNOMON_COMMAND_SHADER_COVER, &text).error, kInvalid);
    EXPECT_EQ(gnomon_command_shader_text(GNOMON_LANGUAGE_GLSL, 256, &text).error, kInvalid);
}

TEST(Misuse, IndicesComeInOneWidth) {
    const OwnedPlanner planner = make_planner(opengl_options(GNOMON_METHOD_ATLAS_BIT));
    const uint16_t narrow[] = {0, 1, 2};
    const uint32_t wide[] = {0, 1, 2};
    gnomon_mesh_data data = triangle();
    gnomon_mesh_id mesh;
    data.index_count = 3;
    expect_refusal(gnomon_add_mesh(planner.get(), &data, &mesh), kInvalid, "are null");
    data.indices16 = narrow;
    data.indices32 = wide;
    expect_refusal(gnomon_add_mesh(planner.get(), &data, &mesh), kInvalid, "not both");
}

TEST(Misuse, ShortBuffersAreRefusedAndNotOverrun) {
    const gnomon_stats stats{};
    char line[] = "untouched";
    expect_refusal(gnomon_status_line(&stats, line, 4), kInvalid, "too short");
    EXPECT_STREQ(line, "");
    EXPECT_STREQ(line + 1, "ntouched");

    const uint16_t joints[] = {0, 0, 0};
    const float weights[] = {1, 1, 1};
    const float raised[] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 2, 0, 1};
    const gnomon_skin_data skin{3, kTriangle, 0, joints, 0, weights, 0, 1};
    float posed[9] = {};
    EXPECT_EQ(gnomon_skin_positions(&skin, raised, 1, posed, 2).error, kInvalid);
    EXPECT_THAT(posed, testing::Each(0.0F));
    check(gnomon_skin_positions(&skin, raised, 1, posed, 3));
    EXPECT_EQ(posed[7], 2.5F);
}

// Whichever allocation fails, in making a planner or in using it.
TEST(Misuse, NoExceptionCrossesAndThePlannerCanStillBeDestroyed) {
    struct Heap {
        int allowed;
        int held = 0;
    };
    for (int allowed = 0;; ++allowed) {
        Heap heap{allowed};
        gnomon_planner_options options = opengl_options(GNOMON_ALL_METHODS);
        options.cpu_allocator = {[](size_t bytes, size_t /*alignment*/, void* user) {
                                     if (static_cast<Heap*>(user)->allowed-- <= 0)
                                         throw std::bad_alloc();
                                     ++static_cast<Heap*>(user)->held;
                                     return ::operator new(bytes);
                                 },
                                 [](void* block, void* user) {
                                     --static_cast<Heap*>(user)->held;
                                     ::operator delete(block);
                                 },
                                 &heap};
        const gnomon_mesh_data data = triangle();
        const gnomon_light_options sun = gnomon_default_light_options();
        const gnomon_caster_options placed = gnomon_default_caster_options();
        const gnomon_camera camera = plain_camera();
        const gnomon_frame frame{&camera, 1};
        gnomon_geometry geometry = gnomon_default_geometry();
        gnomon_planner* planner = nullptr;
        gnomon_caster_id caster;
        gnomon_light_id light;
        gnomon_plan plan;
        gnomon_error error = gnomon_create_planner(&options, &planner).error;
        if (error == 0) error = gnomon_add_mesh(planner, &data, &geometry.mesh).error;
        if (error == 0) error = gnomon_add_caster(planner, &placed, &geometry, &caster).error;
        if (error == 0) error = gnomon_add_light(planner, &sun, &light).error;
        if (error == 0) error = gnomon_plan_frame(planner, &frame, &plan).error;
        gnomon_destroy_planner(planner);
        ASSERT_EQ(heap.held, 0) << "with " << allowed << " allocations allowed";
        if (error == 0) {
            EXPECT_GT(allowed, 10);
            break;
        }
        ASSERT_EQ(error, GNOMON_ERROR_OUT_OF_MEMORY);
    }
}

}  // namespace
}  // namespace gnomon::test
