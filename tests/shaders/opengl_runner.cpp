#include <map>

#include "opengl/context.h"
#include "shaders/runners.h"

namespace gnomon::test {
namespace {

using example::opengl::make_buffer;
using example::opengl::make_texture;

// The languages share it. Desktop OpenGL compiles GLSL ES by that language's own rules.
std::shared_ptr<example::opengl::Context> shared_context() {
    static std::weak_ptr<example::opengl::Context> shared;
    auto context = shared.expired() ? std::make_shared<example::opengl::Context>() : shared.lock();
    shared = context;
    return context;
}

class OpenGlRunner final : public Runner {
public:
    explicit OpenGlRunner(shaders::Language language) : language_(language) {
        GLuint vertices = 0;
        glCreateVertexArrays(1, &vertices);
        glBindVertexArray(vertices);
        glEnable(GL_DEPTH_TEST);
        glEnable(GL_SCISSOR_TEST);
        glDepthFunc(GL_ALWAYS);
    }

    Depths run(const std::string& fragment, const ShaderInputs& inputs, const Rect& part) override {
        GLuint& program = programs_[fragment];
        if (program == 0) {
            program = example::opengl::make_program(cover_in(language_), fragment);
        }
        glUseProgram(program);
        const auto bind = [&](const char* name, GLint unit, GLuint texture) {
            glUniform1i(glGetUniformLocation(program, name), unit);
            glBindTextureUnit(unit, texture);
        };
        const GLuint source = upload(inputs.source);
        const bool buffers = fragment.find("usamplerBuffer") != std::string::npos;
        bind("gnomon_source", 0, source);
        bind("gnomon_atlas", 1, source);
        bind("gnomon_map_rows", 2, upload(inputs.map_rows, buffers));
        bind("gnomon_ray_words", 3, upload(inputs.ray_words, buffers));
        glBindBufferBase(GL_UNIFORM_BUFFER, 0,
                         make_buffer(sizeof inputs.constants, &inputs.constants));

        Depths result = inputs.source;
        std::fill(result.texels.begin(), result.texels.end(), 0.0F);
        const GLuint target = upload(result);
        glBindFramebuffer(GL_FRAMEBUFFER, example::opengl::make_framebuffer(target));
        glViewport(0, 0, GLsizei(result.width), GLsizei(result.height));
        glScissor(GLint(part.x), GLint(part.y), GLsizei(part.width), GLsizei(part.height));
        glDrawArrays(GL_TRIANGLES, 0, 3);
        glGetTextureImage(target, 0, GL_DEPTH_COMPONENT, GL_FLOAT,
                          GLsizei(result.texels.size() * sizeof(float)), result.texels.data());
        EXPECT_EQ(glGetError(), GLenum{GL_NO_ERROR});
        return result;
    }

private:
    static GLuint upload(const Depths& depths) {
        const GLuint texture = make_texture(GL_DEPTH_COMPONENT32F, depths.width, depths.height);
        glTextureSubImage2D(texture, 0, 0, 0, GLsizei(depths.width), GLsizei(depths.height),
                            GL_DEPTH_COMPONENT, GL_FLOAT, depths.texels.data());
        return texture;
    }

    static GLuint upload(std::span<const std::byte> bytes, bool as_buffer) {
        const std::vector<std::byte> rows = whole_rows(bytes);
        GLuint texture = 0;
        if (as_buffer) {
            glCreateTextures(GL_TEXTURE_BUFFER, 1, &texture);
            glTextureBuffer(texture, GL_RGBA32UI, make_buffer(rows.size(), rows.data()));
        } else {
            texture = make_texture(GL_RGBA32UI, kDataTextureWidth, texture_height(rows));
            glTextureSubImage2D(texture, 0, 0, 0, kDataTextureWidth, GLsizei(texture_height(rows)),
                                GL_RGBA_INTEGER, GL_UNSIGNED_INT, rows.data());
        }
        return texture;
    }

    std::shared_ptr<example::opengl::Context> context_ = shared_context();
    shaders::Language language_;
    std::map<std::string, GLuint> programs_;
};

}  // namespace

std::unique_ptr<Runner> make_opengl_runner(shaders::Language language) {
    return std::make_unique<OpenGlRunner>(language);
}

}  // namespace gnomon::test
