#include <fmt/core.h>
#include <meshoptimizer.h>

#include "scene/gltf/compression.h"

namespace gnomon::scene::gltf {
namespace {

enum class Codec { Attributes, Triangles, Indices };
enum class Filter { None, Octahedral, Quaternion, Exponential, Color };

constexpr std::array<std::string_view, 3> kCodecNames{"ATTRIBUTES", "TRIANGLES", "INDICES"};
constexpr std::array<std::string_view, 5> kFilterNames{"NONE", "OCTAHEDRAL", "QUATERNION",
                                                       "EXPONENTIAL", "COLOR"};
constexpr std::array<decltype(&meshopt_decodeVertexBuffer), 3> kDecoders{
    meshopt_decodeVertexBuffer, meshopt_decodeIndexBuffer, meshopt_decodeIndexSequence};

// The first byte of attributes in the second version of their format.
constexpr uint8_t kAttributesVersion1 = 0xA1;

// Nothing packs tighter than a run of equal bytes, which costs two bits: for 16 of them in the
// first version, and for 256 in the second.
constexpr size_t kBestRatio = 64;
constexpr size_t kBestRatioVersion1 = 1024;

// Versions are as in MESHOPTIMIZER_VERSION: 230 is 0.23.
constexpr int kReadsVersion1 = 230;
constexpr int kReadsColor = 250;

void require_meshoptimizer(const Json& extension, int version) {
    if (MESHOPTIMIZER_VERSION >= version) return;
    const auto name = [](int number) {
        return fmt::format("{}.{}", number / 1000, number % 1000 / 10);
    };
    extension.fail(
        fmt::format("needs meshoptimizer {} or later, and this program was built with {}",
                    name(version), name(MESHOPTIMIZER_VERSION)));
}

// meshoptimizer asserts these rather than reporting them.
bool is_sound_layout(Codec codec, Filter filter, size_t count, size_t stride) {
    if (codec != Codec::Attributes) {
        return filter == Filter::None && (stride == 2 || stride == 4) &&
               (codec == Codec::Indices || count % 3 == 0);
    }
    if (filter == Filter::Octahedral || filter == Filter::Color) return stride == 4 || stride == 8;
    if (filter == Filter::Quaternion) return stride == 8;
    return stride > 0 && stride <= 256 && stride % 4 == 0;
}

}  // namespace

std::vector<uint8_t> decode_meshopt(const Json& extension, Bytes packed) {
    const size_t count = extension["count"].whole();
    const size_t stride = extension["byteStride"].whole();
    const size_t mode = extension["mode"].choice(kCodecNames);
    const Json filter_name = extension["filter"];
    const auto filter = static_cast<Filter>(filter_name ? filter_name.choice(kFilterNames) : 0);
    if (count == 0 || !is_sound_layout(static_cast<Codec>(mode), filter, count, stride)) {
        extension.fail("has a count or byteStride that its mode and filter do not allow");
    }
    const bool version1 = !packed.empty() && packed[0] == kAttributesVersion1;
    if (filter == Filter::Color) require_meshoptimizer(extension, kReadsColor);
    if (version1) require_meshoptimizer(extension, kReadsVersion1);
    if (count * stride > packed.size() * (version1 ? kBestRatioVersion1 : kBestRatio)) {
        extension.fail("has a count too large for its data");
    }
    std::vector<uint8_t> bytes(count * stride);
    if (kDecoders[mode](bytes.data(), count, stride, packed.data(), packed.size()) != 0) {
        extension.fail("has truncated or damaged data");
    }
    if (filter == Filter::Octahedral) meshopt_decodeFilterOct(bytes.data(), count, stride);
    if (filter == Filter::Quaternion) meshopt_decodeFilterQuat(bytes.data(), count, stride);
    if (filter == Filter::Exponential) meshopt_decodeFilterExp(bytes.data(), count, stride);
#if MESHOPTIMIZER_VERSION >= 250
    if (filter == Filter::Color) meshopt_decodeFilterColor(bytes.data(), count, stride);
#endif
    return bytes;
}

}  // namespace gnomon::scene::gltf
