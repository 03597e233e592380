// Small meshes, and planners that hold rays.
#pragma once

#include <string_view>

#include "core/rig.h"

namespace gnomon::test {

inline constexpr MethodSet kRays = method_bit(Method::Rays);
inline constexpr MethodSet kAtlas = method_bit(Method::Atlas);

// A level square, 2 m across.
inline constexpr std::array<float, 12> kSquare{-1, 0, -1, 1, 0, -1, 1, 0, 1, -1, 0, 1};
inline constexpr std::array<float, 8> kSquareUvs{0, 0, 1, 0, 1, 1, 0, 1};
inline constexpr std::array<uint16_t, 6> kSquareIndices{0, 1, 2, 0, 2, 3};

inline MeshData square() {
    return {.indices = kSquareIndices,
            .vertex_count = 4,
            .positions = kSquare.data(),
            .uvs = kSquareUvs.data()};
}

inline bool is_drawn(std::span<const Command> commands, CasterId caster) {
    return any_of(commands, [&](const Command& command) { return lists(command, caster); });
}

inline testing::AssertionResult refuses(const Status& status, std::string_view named,
                                        Error error = Error::InvalidArgument) {
    return status.error == error && std::string_view(status.message).find(named) != named.npos
               ? testing::AssertionSuccess()
               : testing::AssertionFailure()
                     << "error " << static_cast<int>(status.error) << ": " << status.message;
}

// What a host's buffer holds after each plan's uploads.
struct HostBuffer {
    void take(const Plan& plan) {
        if (plan.resized) {
            bytes.assign(plan.buffer_size, std::byte{});
        }
        for (const Upload& upload : plan.uploads) {
            ASSERT_LE(upload.offset + upload.bytes.size(), bytes.size());
            std::copy(upload.bytes.begin(), upload.bytes.end(), &bytes[upload.offset]);
        }
    }

    std::vector<std::byte> bytes;
};

}  // namespace gnomon::test
