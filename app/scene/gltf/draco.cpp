#include <cstring>

#include <draco/compression/decode.h>
#include <draco/compression/point_cloud/point_cloud_decoder.h>
#include <draco/core/varint_decoding.h>
#include <draco/metadata/metadata_decoder.h>

#include "scene/gltf/compression.h"

namespace gnomon::scene::gltf {
namespace {

Component stored_component(const draco::PointAttribute& attribute, const Json& id) {
    switch (attribute.data_type()) {
        case draco::DT_INT8:
            return Component::I8;
        case draco::DT_UINT8:
            return Component::U8;
        case draco::DT_INT16:
            return Component::I16;
        case draco::DT_UINT16:
            return Component::U16;
        case draco::DT_UINT32:
            return Component::U32;
        case draco::DT_FLOAT32:
            return Component::F32;
        default:
            id.fail("has a component type that glTF does not allow");
    }
}

draco::DecoderBuffer buffer_over(Bytes packed) {
    draco::DecoderBuffer buffer;
    buffer.Init(reinterpret_cast<const char*>(packed.data()), packed.size());
    return buffer;
}

}  // namespace

// Draco has no call for this, so it follows the bitstream's specification as far as the counts.
DracoCounts draco_counts(const Json& extension, Bytes packed) {
    const auto expect = [&](bool sound) {
        if (!sound) extension.fail("has truncated or damaged data");
    };
    draco::DecoderBuffer buffer = buffer_over(packed);
    draco::DracoHeader header{};
    expect(draco::PointCloudDecoder::DecodeHeader(&buffer, &header).ok());
    const int version = DRACO_BITSTREAM_VERSION(header.version_major, header.version_minor);
    buffer.set_bitstream_version(version);
    if (version >= DRACO_BITSTREAM_VERSION(1, 3) && (header.flags & METADATA_FLAG_MASK) != 0) {
        draco::GeometryMetadata unused;
        expect(draco::MetadataDecoder().DecodeGeometryMetadata(&buffer, &unused));
    }
    const bool sequential = header.encoder_method == draco::MESH_SEQUENTIAL_ENCODING;
    const bool is_current = version >= DRACO_BITSTREAM_VERSION(2, 2);
    const bool varints = sequential ? is_current : header.version_major >= 2;
    const auto next_count = [&] {
        uint32_t count = 0;
        expect(varints ? draco::DecodeVarint(&count, &buffer) : buffer.Decode(&count));
        return count;
    };
    if (sequential) return {.triangles = next_count(), .vertices = next_count()};

    uint8_t traversal = 0;
    expect(buffer.Decode(&traversal));
    if (!is_current) next_count();  // of split vertices
    const size_t vertices = next_count();
    return {.triangles = next_count(), .vertices = vertices};
}

DracoMesh::DracoMesh(const Json& extension, Bytes packed) {
    draco::DecoderBuffer buffer = buffer_over(packed);
    auto decoded = draco::Decoder().DecodeMeshFromBuffer(&buffer);
    if (!decoded.ok()) {
        extension.fail("has truncated or damaged data: " + decoded.status().error_msg_string());
    }
    mesh_ = std::move(decoded).value();
    kTriangles.check(mesh_->num_faces());
    kVertices.check(mesh_->num_points());
}

DracoMesh::~DracoMesh() = default;

std::vector<uint32_t> DracoMesh::indices() const {
    std::vector<uint32_t> corners;
    corners.reserve(size_t{mesh_->num_faces()} * 3);
    for (draco::FaceIndex face(0); face < mesh_->num_faces(); ++face) {
        for (const draco::PointIndex& point : mesh_->face(face)) corners.push_back(point.value());
    }
    return corners;
}

Accessor DracoMesh::attribute(const Json& id, const Json& declared) const {
    const draco::PointAttribute* stored = mesh_->GetAttributeByUniqueId(id.whole());
    if (stored == nullptr) id.fail("is not in the compressed data");
    Accessor accessor{.source = declared,
                      .count = mesh_->num_points(),
                      .width = stored->num_components(),
                      .component = stored_component(*stored, id),
                      .normalized = declared["normalized"].flag(false)};
    if (accessor.width == 0 || accessor.width > 4) id.fail("has damaged data");
    accessor.stride = accessor.element_bytes();
    std::vector<uint8_t> bytes(accessor.count * accessor.stride);
    for (draco::PointIndex point(0); point < mesh_->num_points(); ++point) {
        const draco::AttributeValueIndex value = stored->mapped_index(point);
        if (value.value() >= stored->size()) id.fail("has damaged data");
        std::memcpy(&bytes[point.value() * accessor.stride], stored->GetAddress(value),
                    accessor.stride);
    }
    accessor.bytes = Blob(std::move(bytes));
    return accessor;
}

}  // namespace gnomon::scene::gltf
