// A forward renderer on OpenGL 4.5.
#include "common/run.h"
#include "opengl/meshes.h"
#include "opengl/shadows.h"  // SHADOWS

namespace example::opengl {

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
        std::string fragment =
#include "mesh.frag.inc"
            ;
        fragment.insert(0, shadows_.receiver_text());  // SHADOWS
        program_ = make_program(kMeshVertexShader, with_world(fragment));
    }

    void draw() {
        meshes_.update();
        shadows_.draw(meshes_, settings_);  // SHADOWS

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
            glUniform1ui(2, index);  // SHADOWS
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
    const Scene& scene_;
    Settings& settings_;
    Context context_;
    Meshes meshes_{scene_};
    Shadows shadows_{scene_, settings_};  // SHADOWS
    GLuint framebuffer_ = 0;
    GLuint program_ = 0;
};

}  // namespace example::opengl

int main(int count, char** words) {
    using namespace example;
    return run<opengl::Renderer>(count, words,
                                 {.minus_one_to_one = true, .y = YAxis::UpFromBottom});
}
