#include <cstring>

#include <draco/compression/decode.h>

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

}  // namespace

DracoMesh::DracoMesh(const Json& extension, Bytes packed) {
    draco::DecoderBuffer buffer;
    buffer.Init(reinterpret_cast<const char*>(packed.data()), packed.size());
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
