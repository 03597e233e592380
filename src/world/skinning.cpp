#include "base/linear.h"
#include "base/strided.h"
#include "world/validate.h"

namespace gnomon {

Status skin_positions(const SkinData& skin, std::span<const float> joint_matrices,
                      std::span<float> posed) {
    using detail::vec4;
    const detail::Strided rest(skin.positions, skin.position_stride, 3, skin.vertex_count);
    const detail::Strided joints(skin.joints, skin.joint_stride, skin.influences, rest.count);
    const detail::Strided weights(skin.weights, skin.weight_stride, skin.influences, rest.count);
    const Status status = detail::require({
        {skin.positions != nullptr && skin.joints != nullptr && skin.weights != nullptr,
         "a skin needs its positions, joints and weights"},
        {skin.influences >= 1 && skin.influences <= 8, "a skin's influences must be from 1 to 8"},
        {!rest.overlaps_itself() && !joints.overlaps_itself() && !weights.overlaps_itself(),
         "a skin's stride is smaller than its attribute; strides are in bytes"},
        {joint_matrices.size() % 16 == 0, "joint_matrices must hold 16 floats for each joint"},
        {posed.size() / 3 >= skin.vertex_count, "posed needs three floats for each vertex"},
    });
    if (!status) {
        return status;
    }
    // Exporters leave any index beside a weight of zero.
    const size_t joint_count = joint_matrices.size() / 16;
    for (size_t vertex = 0; vertex < rest.count; ++vertex) {
        for (size_t i = 0; i < skin.influences; ++i) {
            if (joints.at(vertex, i) >= joint_count && weights.at(vertex, i) != 0.0F) {
                return detail::invalid("a vertex has a weight on a joint past joint_matrices");
            }
        }
    }
    for (size_t vertex = 0; vertex < rest.count; ++vertex) {
        const detail::vec3 point(rest.at(vertex, 0), rest.at(vertex, 1), rest.at(vertex, 2));
        vec4 sum;
        for (size_t i = 0; i < skin.influences; ++i) {
            if (const float weight = weights.at(vertex, i); weight != 0.0F) {
                const float* m = &joint_matrices[size_t{joints.at(vertex, i)} * 16];
                sum += vec4::each([&](int row) {
                    return weight * (m[row] * point.x + m[4 + row] * point.y +
                                     m[8 + row] * point.z + m[12 + row]);
                });
            }
        }
        posed[3 * vertex] = sum.x;
        posed[3 * vertex + 1] = sum.y;
        posed[3 * vertex + 2] = sum.z;
    }
    return {};
}

}  // namespace gnomon
