// What the C API's tests share.
#pragma once

#include <memory>
#include <stdexcept>

#include <gmock/gmock.h>

#include "gnomon/gnomon.h"

namespace gnomon::test {

inline void check(gnomon_status status) {
    if (status.error != GNOMON_ERROR_NONE) throw std::runtime_error(status.message);
}

inline void expect_refusal(gnomon_status status, gnomon_error error, const char* words) {
    EXPECT_EQ(status.error, error) << status.message;
    EXPECT_THAT(status.message, testing::HasSubstr(words));
}

using OwnedPlanner = std::unique_ptr<gnomon_planner, decltype(&gnomon_destroy_planner)>;

inline gnomon_planner_options opengl_options(gnomon_method_set methods) {
    gnomon_planner_options options = gnomon_default_planner_options();
    options.conventions = gnomon_opengl_conventions();
    options.methods = methods;
    return options;
}

inline OwnedPlanner make_planner(const gnomon_planner_options& options) {
    gnomon_planner* planner = nullptr;
    check(gnomon_create_planner(&options, &planner));
    return {planner, gnomon_destroy_planner};
}

inline constexpr float kTriangle[] = {-1, 0, -1, 1, 0, -1, 0, 0.5F, 1};

inline gnomon_mesh_data triangle() {
    gnomon_mesh_data data = gnomon_default_mesh_data();
    data.positions = kTriangle;
    data.vertex_count = 3;
    return data;
}

// Column-major. The depth range is 1 to 9 m in OpenGL's convention, and 1.8 to 9 m in the others.
inline constexpr double kView[] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -1, -6, 1};
inline constexpr double kProjection[] = {1, 0, 0, 0, 0, 2, 0, 0, 0, 0, -1.25, -1, 0, 0, -2.25, 0};

inline gnomon_camera plain_camera(gnomon_order order = GNOMON_COLUMN_MAJOR) {
    return {gnomon_matrix_from_doubles(kView, order),
            gnomon_matrix_from_doubles(kProjection, order), 64, 32};
}

}  // namespace gnomon::test
