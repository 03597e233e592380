#include <meshoptimizer.h>

#include "scene/gltf/compression.h"

namespace gnomon::scene::gltf {
namespace {

enum class Codec { Attributes, Triangles, Indices };
enum class Filter { None, Octahedral, Quaternion, Exponential };

constexpr std::array<std::string_view, 3> kCodecNames{"ATTRIBUTES", "TRIANGLES", "INDICES"};
constexpr std::array<std::string_view, 4> kFilterNames{"NONE", "OCTAHEDRAL", "QUATERNION",
                                                       "EXPONENTIAL"};
constexpr std::array<decltype(&meshopt_decodeVertexBuffer), 3> kDecoders{
    meshopt_decodeVertexBuffer, meshopt_decodeIndexBuffer, meshopt_decodeIndexSequence};

// Sixteen equal bytes cost two bits, and nothing packs tighter.
constexpr size_t kBestRatio = 64;

// meshoptimizer asserts these rather than reporting them.
bool is_sound_layout(Codec codec, Filter filter, size_t count, size_t stride) {
    if (codec != Codec::Attributes) {
        return filter == Filter::None && (stride == 2 || stride == 4) &&
               (codec == Codec::Indices || count % 3 == 0);
    }
    if (filter == Filter::Octahedral) return stride == 4 || stride == 8;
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
    if (count * stride > packed.size() * kBestRatio) {
        extension.fail("has a count too large for its data");
    }
    std::vector<uint8_t> bytes(count * stride);
    if (kDecoders[mode](bytes.data(), count, stride, packed.data(), packed.size()) != 0) {
        extension.fail("has truncated or damaged data");
    }
    if (filter == Filter::Octahedral) meshopt_decodeFilterOct(bytes.data(), count, stride);
    if (filter == Filter::Quaternion) meshopt_decodeFilterQuat(bytes.data(), count, stride);
    if (filter == Filter::Exponential) meshopt_decodeFilterExp(bytes.data(), count, stride);
    return bytes;
}

}  // namespace gnomon::scene::gltf
