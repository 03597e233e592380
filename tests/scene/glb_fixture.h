// Hand-made glTF files, for what encode_glb never writes.
#pragma once

#include "scene/gltf/glb_builder.h"
#include "scene/support.h"

namespace gnomon::scene::test {

inline std::vector<glm::vec3> square_corners() {
    return {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {1, 1, 0}};
}

// Starts as a square of two triangles: accessor 0 holds its positions, and 1 its indices.
class WithSquare : public WithFiles {
protected:
    WithSquare() {
        glb.add_accessor(square_corners());
        glb.add_accessor(std::vector<uint32_t>{0, 1, 2, 2, 1, 3}, gltf::Component::U32);
        set("meshes", "/0/primitives/0", R"({"attributes": {"POSITION": 0}, "indices": 1})");
        set("nodes", "/0/mesh", "0");
        set("scenes", "/0/nodes", "[0]");
    }

    // Replaces the value at a JSON pointer below a top-level key.
    void set(const char* key, const std::string& pointer, const std::string& value) {
        glb[key][nlohmann::json::json_pointer(pointer)] = nlohmann::json::parse(value);
    }

    nlohmann::json& primitive() { return glb["meshes"][0]["primitives"][0]; }

    template <typename T>
    size_t add_view(const std::vector<T>& values) {
        return glb.add_view(std::as_bytes(std::span(values)));
    }

    Scene load_square() const { return load(gltf::GlbBuilder(glb).finish()); }

    void expect_refusal(const std::string& cause) const {
        EXPECT_THAT([&] { load_square(); }, refuses(cause));
    }

    gltf::GlbBuilder glb;
};

}  // namespace gnomon::scene::test
