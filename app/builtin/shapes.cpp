#include "builtin/shapes.h"

#include <cmath>

namespace gnomon::builtin {
namespace {

uint32_t add_vertex(Shape& shape, const glm::dvec3& position, const glm::dvec3& normal,
                    const glm::dvec2& uv) {
    shape.positions.emplace_back(position);
    shape.normals.emplace_back(glm::normalize(normal));
    shape.uvs[0].emplace_back(uv);
    return static_cast<uint32_t>(shape.positions.size() - 1);
}

// Leaves out the triangles that collapse at poles and creases.
void add_triangle(Shape& shape, uint32_t a, uint32_t b, uint32_t c) {
    const auto& p = shape.positions;
    if (p[a] != p[b] && p[b] != p[c] && p[c] != p[a]) {
        shape.indices.insert(shape.indices.end(), {a, b, c});
    }
}

// Joins rows of `columns` + 1 vertices. Seen from the front, columns run right and rows up.
void stitch(Shape& shape, uint32_t columns) {
    const uint32_t stride = columns + 1;
    for (uint32_t row = 0; row + stride < shape.positions.size(); row += stride) {
        for (uint32_t i = row; i < row + columns; ++i) {
            add_triangle(shape, i, i + 1, i + stride + 1);
            add_triangle(shape, i, i + stride + 1, i + stride);
        }
    }
}

// A flat, convex, anticlockwise polygon.
void add_face(Shape& shape, const std::vector<glm::dvec3>& corners) {
    const glm::dvec3 normal = glm::cross(corners[1] - corners[0], corners[2] - corners[0]);
    const auto first = static_cast<uint32_t>(shape.positions.size());
    for (size_t i = 0; i < corners.size(); ++i) {
        const glm::dvec2 uv{i == 1 || i == 2 ? 1.0 : 0.0, i < 2 ? 1.0 : 0.0};
        const uint32_t last = add_vertex(shape, corners[i], normal, uv);
        if (i >= 2) add_triangle(shape, first, last - 1, last);
    }
}

glm::dvec2 unit_or_zero(const glm::dvec2& v) {
    return v == glm::dvec2(0.0) ? v : glm::normalize(v);
}

template <typename T>
void extend(std::vector<T>& list, const std::vector<T>& more) {
    list.insert(list.end(), more.begin(), more.end());
}

}  // namespace

glm::dmat4 Placement::matrix() const {
    glm::dmat4 result = glm::mat4_cast(rotation);
    for (int axis = 0; axis < 3; ++axis) result[axis] *= scale[axis];
    result[3] = glm::dvec4(position, 1.0);
    return result;
}

Placement at(double x, double y, double z) {
    return {.position = {x, y, z}};
}

glm::dquat turn(double degrees, const glm::dvec3& axis) {
    return glm::angleAxis(glm::radians(degrees), axis);
}

Placement aim(const glm::dvec3& from, const glm::dvec3& target) {
    const glm::dvec3 back = from - target;
    const double yaw = std::atan2(back.x, back.z);
    const double pitch = -std::atan2(back.y, std::hypot(back.x, back.z));
    return {from, glm::angleAxis(yaw, kY) * glm::angleAxis(pitch, kX)};
}

glm::dvec3 on_circle(double angle, double radius, double height) {
    return {radius * std::sin(angle), height, radius * std::cos(angle)};
}

Shape quad(double width, double depth) {
    const double x = width / 2.0;
    const double z = depth / 2.0;
    Shape shape;
    add_face(shape, {{-x, 0.0, z}, {x, 0.0, z}, {x, 0.0, -z}, {-x, 0.0, -z}});
    return shape;
}

Shape box(const glm::dvec3& size) {
    const glm::dvec3 half = size / 2.0;
    return prism({{-half.x, -half.y}, {half.x, -half.y}, {half.x, half.y}, {-half.x, half.y}},
                 size.z);
}

Shape sphere(double radius, int segments) {
    const int rings = (segments + 1) / 2;
    std::vector<glm::dvec2> profile{{0.0, -radius}};
    for (int ring = 1; ring < rings; ++ring) {
        const double angle = kPi * ring / rings;
        profile.emplace_back(radius * std::sin(angle), -radius * std::cos(angle));
    }
    profile.emplace_back(0.0, radius);
    return lathe(profile, segments);
}

Shape cylinder(double radius, double height, int segments) {
    const double y = height / 2.0;
    return lathe({{0.0, -y}, {radius, -y}, {radius, -y}, {radius, y}, {radius, y}, {0.0, y}},
                 segments);
}

Shape torus(double radius, double tube_radius, int segments) {
    constexpr int kSides = 10;
    std::vector<glm::dvec2> profile;
    for (int side = 0; side <= kSides; ++side) {
        const double angle = kTau * (side % kSides) / kSides;
        profile.emplace_back(radius - tube_radius * std::cos(angle),
                             -tube_radius * std::sin(angle));
    }
    return lathe(profile, segments);
}

Shape lathe(const std::vector<glm::dvec2>& profile, int segments) {
    Shape shape;
    const size_t last = profile.size() - 1;
    const bool closed = profile.front() == profile.back();
    const size_t before_first = closed ? last - 1 : 0;
    const size_t after_last = closed ? 1 : last;
    for (size_t row = 0; row <= last; ++row) {
        const glm::dvec2 point = profile[row];
        const glm::dvec2 tangent = unit_or_zero(point - profile[row > 0 ? row - 1 : before_first]) +
                                   unit_or_zero(profile[row < last ? row + 1 : after_last] - point);
        for (int column = 0; column <= segments; ++column) {
            const double angle = kTau * (column % segments) / segments;
            add_vertex(shape, on_circle(angle, point.x, point.y),
                       on_circle(angle, tangent.y, -tangent.x),
                       glm::dvec2(column, last - row) / glm::dvec2(segments, last));
        }
    }
    stitch(shape, segments);
    return shape;
}

Shape prism(const std::vector<glm::dvec2>& outline, double thickness) {
    const double z = thickness / 2.0;
    Shape shape;
    std::vector<glm::dvec3> front;
    std::vector<glm::dvec3> back;
    for (size_t i = 0; i < outline.size(); ++i) {
        const glm::dvec2 a = outline[i];
        const glm::dvec2 b = outline[(i + 1) % outline.size()];
        add_face(shape, {{a, z}, {a, -z}, {b, -z}, {b, z}});
        front.emplace_back(a, z);
        back.emplace_back(outline[outline.size() - 1 - i], -z);
    }
    add_face(shape, front);
    add_face(shape, back);
    return shape;
}

Shape rod(const glm::dvec3& from, const glm::dvec3& to, double radius, int segments) {
    Shape shape;
    append(shape, cylinder(radius, glm::distance(from, to), segments),
           {(from + to) / 2.0, aim(from, to).rotation * turn(90.0, kX)});
    return shape;
}

Shape terrain(double size, int cells, const std::function<double(double, double)>& height) {
    Shape shape;
    const double step = size / cells;
    for (int row = cells; row >= 0; --row) {
        for (int column = 0; column <= cells; ++column) {
            const double x = column * step - size / 2.0;
            const double z = row * step - size / 2.0;
            const glm::dvec3 normal{height(x - step, z) - height(x + step, z), 2.0 * step,
                                    height(x, z - step) - height(x, z + step)};
            add_vertex(shape, {x, height(x, z), z}, normal, glm::dvec2(x, z) / size + 0.5);
        }
    }
    stitch(shape, cells);
    return shape;
}

Shape painted(Shape shape, const glm::vec3& color) {
    shape.colors.assign(shape.positions.size(), glm::vec4(color, 1.0F));
    return shape;
}

void append(Shape& whole, const Shape& part, const Placement& placement) {
    const auto first = static_cast<uint32_t>(whole.positions.size());
    for (const uint32_t index : part.indices) whole.indices.push_back(first + index);
    for (size_t i = 0; i < part.positions.size(); ++i) {
        const glm::dvec3 position = placement.scale * glm::dvec3(part.positions[i]);
        const glm::dvec3 normal = glm::dvec3(part.normals[i]) / placement.scale;
        add_vertex(whole, placement.position + placement.rotation * position,
                   placement.rotation * normal, part.uvs[0][i]);
    }
    extend(whole.joints, part.joints);
    extend(whole.weights, part.weights);
    if (!whole.colors.empty() || !part.colors.empty()) {
        whole.colors.resize(first, glm::vec4(1.0F));
        extend(whole.colors, part.colors);
        whole.colors.resize(whole.positions.size(), glm::vec4(1.0F));
    }
}

}  // namespace gnomon::builtin
