// A forward renderer on OpenGL 4.5. Its shadows are traced, unless --maps asks for the atlas.
// SHADOWS BEGIN
#include <gnomon/planner.h>
#include <gnomon/shaders.h>
// SHADOWS END

#include "common/run.h"
#include "opengl/atlas.h"  // ATLAS
#include "opengl/meshes.h"

namespace example::opengl {

// SHADOWS BEGIN
using namespace gnomon;
constexpr shaders::ReceiverOptions kRays{.methods = method_bit(Method::Rays),
                                         .accessors = shaders::Accessors::Buffer};
// SHADOWS END

class Renderer {
public:
    Renderer(const Scene& scene, Settings& settings) : scene_(scene), settings_(settings) {
        const Axes& axes = settings.axes;
        glClipControl(axes.y == YAxis::UpFromTop ? GL_UPPER_LEFT : GL_LOWER_LEFT,
                      axes.minus_one_to_one ? GL_NEGATIVE_ONE_TO_ONE : GL_ZERO_TO_ONE);
        glFrontFace(axes.y == YAxis::Down ? GL_CW : GL_CCW);
        glEnable(GL_DEPTH_TEST);

        const uint32_t width = settings.picture_width();
        framebuffer_ = make_framebuffer(make_texture(GL_DEPTH_COMPONENT32F, width, settings.height),
                                        make_texture(GL_RGBA8, width, settings.height));
        add_scene();

        std::string fragment;
        // SHADOWS BEGIN
        fragment += shaders::receiver_library(shaders::Language::Glsl, kRays).or_else(fail);
        // SHADOWS END
        // ATLAS BEGIN
        if (settings.choice("--maps", {"rays", "atlas"}) == 1) {
            fragment = atlas_.emplace(scene, settings).library();
        }
        // ATLAS END
        fragment +=
#include "mesh.frag.inc"
            ;
        program_ = make_program(kMeshVertexShader, with_world(fragment));
    }

    void draw() {
        update_scene();

        glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
        glClearColor(0.45F, 0.6F, 0.8F, 1.0F);
        glClearDepth(settings_.axes.reversed_z ? 0.0 : 1.0);
        glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
        glDepthFunc(settings_.axes.reversed_z ? GL_GREATER : GL_LESS);
        glCullFace(GL_BACK);
        glUseProgram(program_);
        for (uint32_t index = 0; index < scene_.cameras.size(); ++index) {
            const Camera& camera = scene_.cameras[index];
            const glm::mat4 clip_from_world = camera.projection * camera.view;
            glViewport(camera.left, 0, GLint(settings_.width), GLint(settings_.height));
            glUniformMatrix4fv(0, 1, GL_FALSE, &clip_from_world[0][0]);
            glUniform1ui(2, index);
            for (uint32_t object = 0; object < scene_.objects.size(); ++object) {
                const bool two_sided = scene_.objects[object].motion == Motion::Displaced;
                (two_sided ? glDisable : glEnable)(GL_CULL_FACE);
                meshes_.draw(object);
            }
        }
    }

    std::vector<uint32_t> read() const {
        std::vector<uint32_t> pixels(settings_.picture_width() * settings_.height);
        glReadPixels(0, 0, GLint(settings_.picture_width()), GLint(settings_.height), GL_RGBA,
                     GL_UNSIGNED_BYTE, pixels.data());
        return pixels;
    }

private:
    void add_scene() {
        std::vector<MeshId> copies;  // SHADOWS
        for (const Mesh& mesh : scene_.meshes) {
            meshes_.add(mesh);
            // SHADOWS BEGIN
            const MeshData data{mesh.indices, mesh.count(), mesh.positions(), sizeof(Vertex)};
            copies.push_back(planner_->add_mesh(data).or_else(fail));
            // SHADOWS END
        }
        // SHADOWS BEGIN
        for (const Object& object : scene_.objects) {
            ids_.push_back(planner_->add_caster({}, {copies[object.mesh]}).or_else(fail));
        }
        for (const Light& light : scene_.lights) {
            const LightOptions lamp{gnomon::LightType(light.type), vector_from(light.position),
                                    vector_from(light.direction), light.range, light.cone_angle};
            planner_->add_light(lamp).or_else(fail);
        }
        // SHADOWS END
    }

    void update_scene() {
        meshes_.update_globals();
        for (uint32_t i = 0; i < scene_.objects.size(); ++i) {
            const Object& object = scene_.objects[i];
            meshes_.update(i, object);
            // SHADOWS BEGIN
            planner_->move_caster(ids_[i], matrix_from(&object.model[0][0])).or_else(fail);
            if (object.deforms()) planner_->set_pose(ids_[i], scene_.posed(i).data()).or_else(fail);
            // SHADOWS END
        }
        if (atlas_) return atlas_->draw(meshes_);  // ATLAS
        // SHADOWS BEGIN
        const Plan plan = planner_->plan({}).or_else(fail);
        if (plan.resized) words_.resize(plan.buffer_size);
        for (const Upload& upload : plan.uploads) words_.write(upload.offset, upload.bytes);
        planner_->commit().or_else(fail);
        // SHADOWS END
    }

    const Scene& scene_;
    Settings& settings_;
    Context context_;
    Meshes meshes_{scene_};
    // SHADOWS BEGIN
    std::unique_ptr<Planner> planner_ = Planner::create({.methods = kRays.methods}).or_else(fail);
    std::vector<CasterId> ids_;
    StorageBuffer words_{kRays.binding};
    // SHADOWS END
    std::optional<Atlas> atlas_;  // ATLAS
    GLuint framebuffer_ = 0;
    GLuint program_ = 0;
};

}  // namespace example::opengl

int main(int count, char** words) {
    using namespace example;
    return run<opengl::Renderer>(count, words,
                                 {.minus_one_to_one = true, .y = YAxis::UpFromBottom});
}
