// The scene on the GPU, and the one way that any pass draws it.
#pragma once

#include "common/scene.h"
#include "opengl/context.h"

namespace example::opengl {

// A shader's text after the version, the world's types and its buffer.
inline std::string with_world(const std::string& text) {
    return std::string("#version 450\n") +
#include "world.glsl.inc"
           +"layout(binding = 1, std430) readonly buffer WorldBuffer { World world; };\n" + text;
}

inline const std::string kMeshVertexShader = with_world(
#include "mesh.vert.inc"
);

class Meshes {
public:
    explicit Meshes(const Scene& scene) : scene_(scene) { world_.resize(sizeof(World)); }

    void add(const Mesh& mesh) {
        GLuint& array = arrays_.emplace_back();
        glCreateVertexArrays(1, &array);
        glVertexArrayElementBuffer(array, upload(mesh.indices));
        glVertexArrayVertexBuffer(array, 0, upload(mesh.vertices), 0, sizeof(Vertex));
        for (const GLuint attribute : {0, 1}) {
            glEnableVertexArrayAttrib(array, attribute);
            glVertexArrayAttribFormat(array, attribute, 4, GL_FLOAT, GL_FALSE, 16 * attribute);
            glVertexArrayAttribBinding(array, attribute, 0);
        }
        glBindVertexArray(array);
    }

    void update_globals() const { world_.write(0, scene_.globals()); }
    void update(uint32_t index, const Object& object) const {
        world_.write(World::offset_of(index), std::as_bytes(std::span(&object, 1)));
    }

    // With a program that has kMeshVertexShader, whose uniform 0 is the matrix into clip space.
    void draw(uint32_t object) const {
        const uint32_t mesh = scene_.objects[object].mesh;
        glUniform1ui(1, object);
        glBindVertexArray(arrays_[mesh]);
        glDrawElements(GL_TRIANGLES, GLsizei(scene_.meshes[mesh].indices.size()), GL_UNSIGNED_INT,
                       nullptr);
    }

private:
    template <class T>
    static GLuint upload(const std::vector<T>& items) {
        return make_buffer(items.size() * sizeof(T), items.data());
    }

    const Scene& scene_;
    StorageBuffer world_{1};
    std::vector<GLuint> arrays_;
};

}  // namespace example::opengl
