// The two geometry codecs. `extension` is the JSON object that describes the packed bytes.
#pragma once

#include "scene/gltf/accessor.h"

namespace draco {
class Mesh;
}

namespace gnomon::scene::gltf {

// Unpacks one buffer view.
std::vector<uint8_t> decode_meshopt(const Json& extension, Bytes packed);

struct DracoCounts {
    size_t triangles = 0;
    size_t vertices = 0;
};

// What a primitive's data says that it holds, which is what decoding it would allocate. Reads only
// its header.
DracoCounts draco_counts(const Json& extension, Bytes packed);

// Unpacks one primitive.
class DracoMesh {
public:
    DracoMesh(const Json& extension, Bytes packed);
    ~DracoMesh();

    std::vector<uint32_t> indices() const;

    // `id` is from the extension's attributes; `declared` is the accessor that it stands for.
    Accessor attribute(const Json& id, const Json& declared) const;

private:
    std::unique_ptr<draco::Mesh> mesh_;
};

}  // namespace gnomon::scene::gltf
