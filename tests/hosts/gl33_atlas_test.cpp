// The atlas and its command shaders, on real OpenGL 3.3 and ES 3.0 contexts, against a closed form.
#include <cstdlib>
#include <set>

#include <gtest/gtest.h>

#include <gnomon/planner.h>
#include <gnomon/shaders.h>

extern "C" {
#include "c/gl.h"
}

namespace gnomon::test {
namespace {

using namespace shaders;

constexpr int kPixels = 64;

// From above, the ground from -4 to 4 fills the picture.
constexpr Camera kCamera{{1, 0, 0, 0, 0, 0, 1, 0, 0, -1, 0, 0, 0, 0, -8, 1},
                         {2, 0, 0, 0, 0, 2, 0, 0, 0, 0, -1.125, -1, 0, 0, -2.125, 0},
                         kPixels,
                         kPixels};

// A roof a metre up, from `west` to 2 m east of it.
constexpr const char* kRoof = R"(
uniform mat4 clip_from_origin;
uniform float west;
void main() {
    vec3 corner = vec3(west + 2.0 * float(gl_VertexID & 1), 1.0, gl_VertexID < 2 ? -3.0 : 3.0);
    gl_Position = clip_from_origin * vec4(corner, 1.0);
})";

constexpr const char* kGround = R"(
out vec4 colour;
void main() {
    vec3 position = vec3(gl_FragCoord.x / 8.0 - 4.0, 0.0, 4.0 - gl_FragCoord.y / 8.0);
    colour = vec4(gnomon_visibility(0u, gnomon_receiver(position, vec3(0, 1, 0), gl_FragCoord.xy, 0u)));
})";

void fail(const char* message) {
    throw std::runtime_error(message);
}

class Gl33Atlas : public testing::TestWithParam<Language> {
protected:
    Gl33Atlas() {
        // Mesa would give its newest version.
        setenv("MESA_GL_VERSION_OVERRIDE", "3.3", 1);
        setenv("MESA_GLES_VERSION_OVERRIDE", "3.0", 1);
        open_context(es, kPixels, kPixels);
        glGetIntegerv(GL_FRAMEBUFFER_BINDING, &picture);
        GLuint vertices = 0;
        glGenVertexArrays(1, &vertices);
        glBindVertexArray(vertices);
        GLuint constants = 0;
        glGenBuffers(1, &constants);
        glBindBufferBase(GL_UNIFORM_BUFFER, 0, constants);

        // Unit 0 has the rows, and units 1 and 2 the targets.
        const Rect size = planner->atlas();
        resize_texture(kDataTextureWidth, 1);
        for (const GLuint target : {0, 1}) {
            GLuint texture = 0;
            glGenTextures(1, &texture);
            glActiveTexture(GL_TEXTURE1 + target);
            glBindTexture(GL_TEXTURE_2D, texture);
            glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT32F, GLsizei(size.width),
                         GLsizei(size.height), 0, GL_DEPTH_COMPONENT, GL_FLOAT, nullptr);
            glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
            glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
            glGenFramebuffers(1, &framebuffers[target]);
            glBindFramebuffer(GL_FRAMEBUFFER, framebuffers[target]);
            glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, texture, 0);
        }
        glActiveTexture(GL_TEXTURE0);
        programs = {fill(CommandShader::Clear), fill(CommandShader::Copy),
                    make_program(es, kRoof, nullptr, "void main() {}"), fill(CommandShader::Blur)};
    }
    ~Gl33Atlas() override { close_context(); }

    // make_program adds a version of its own.
    static std::string body_of(CommandShader shader) {
        const std::string text = command_shader(GetParam(), shader).or_else(fail);
        return text.substr(text.find('\n', text.find("#version")));
    }

    GLuint fill(CommandShader shader) const {
        return make_program(es, body_of(CommandShader::Cover).c_str(), nullptr,
                            body_of(shader).c_str());
    }

    void run(const Command& command, std::span<const float> wests) const {
        const GLuint program = programs[size_t(command.kind)];
        const Rect& view = command.viewport;
        const Rect& part = command.scissor;
        glBindFramebuffer(GL_FRAMEBUFFER, framebuffers[size_t(command.target)]);
        glViewport(GLint(view.x), GLint(view.y), GLint(view.width), GLint(view.height));
        glScissor(GLint(part.x), GLint(part.y), GLint(part.width), GLint(part.height));
        glUseProgram(program);
        if (command.kind != CommandKind::Draw) {
            glDepthFunc(GL_ALWAYS);
            glUniform1i(glGetUniformLocation(program, "gnomon_source"), 2 - GLint(command.target));
            glBufferData(GL_UNIFORM_BUFFER, sizeof command.constants, &command.constants,
                         GL_STREAM_DRAW);
            glDrawArrays(GL_TRIANGLES, 0, 3);
            return;
        }
        glDepthFunc(GL_GREATER);
        glUniformMatrix4fv(glGetUniformLocation(program, "clip_from_origin"), 1, GL_FALSE,
                           command.clip_from_origin.data());
        for (const CasterId caster : command.casters) {
            glUniform1f(glGetUniformLocation(program, "west"), wests[caster.index]);
            glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
        }
    }

    void draw_atlas(std::span<const float> wests) {
        const Plan plan = planner->plan({{&kCamera, 1}}).or_else(fail);
        glEnable(GL_DEPTH_TEST);
        glEnable(GL_SCISSOR_TEST);
        for (const Command& command : plan.commands) {
            run(command, wests);
            kinds.insert(command.kind);
        }
        write_texels(0, 0, GLuint(plan.receiver_bytes.size() / 16), 1, plan.receiver_bytes.data());
        planner->commit().or_else(fail);
    }

    // The picture's middle row.
    std::array<uint32_t, kPixels> shade(Filter filter) const {
        const std::string library = receiver_library(GetParam(), {.filters = filter_bit(filter),
                                                                  .soft_lights = false,
                                                                  .accessors = Accessors::Texture})
                                        .or_else(fail);
        const GLuint program =
            make_program(es, body_of(CommandShader::Cover).c_str(), library.c_str(), kGround);
        glUseProgram(program);
        glUniform1i(glGetUniformLocation(program, "gnomon_atlas"), 1);
        glBindFramebuffer(GL_FRAMEBUFFER, GLuint(picture));
        glViewport(0, 0, kPixels, kPixels);
        glDisable(GL_DEPTH_TEST);
        glDisable(GL_SCISSOR_TEST);
        glDrawArrays(GL_TRIANGLES, 0, 3);
        std::array<uint32_t, kPixels> row{};
        glReadPixels(0, kPixels / 2, kPixels, 1, GL_RGBA, GL_UNSIGNED_BYTE, row.data());
        return row;
    }

    bool es = GetParam() == Language::Essl300;
    std::unique_ptr<Planner> planner =
        Planner::create({.conventions = kOpenGlConventions, .memory_budget = 8 << 20})
            .or_else(fail);
    GLint picture = 0;
    std::array<GLuint, 2> framebuffers{};  // by Target
    std::array<GLuint, 4> programs{};      // by CommandKind
    std::set<CommandKind> kinds;
};

TEST_P(Gl33Atlas, RunsEveryCommandAndShadowsTheGround) {
    const auto roof = [](double west) { return CasterOptions{{{west, 1, -3}, {west + 2, 1, 3}}}; };
    const LightId sun = planner->add_light({}).or_else(fail);
    planner->add_caster(roof(-3.0)).or_else(fail);
    const CasterId sliding = planner->add_caster(roof(0.0)).or_else(fail);
    for (const Filter filter : {Filter::Pcf, Filter::Esm}) {
        planner->set_light(sun, {.filter = {filter}}).or_else(fail);
        for (int frame = 0; frame <= 8; ++frame) {
            const float wests[] = {-3.0F, float(frame) / 8};
            planner->set_caster(sliding, roof(wests[1])).or_else(fail);
            draw_atlas(wests);
        }
        const std::array<uint32_t, kPixels> row = shade(filter);
        const int leak = filter == Filter::Esm ? 7 : 0;  // it fades near a blocker
        for (size_t metre = 0; metre < 8; ++metre) {
            const bool under = metre == 1 || metre == 2 || metre == 5 || metre == 6;
            EXPECT_NEAR(row[8 * metre + 4] & 0xFF, under ? 0 : 255, leak)
                << metre << ", filter " << int(filter);
        }
    }
    EXPECT_EQ(kinds.size(), programs.size());
    EXPECT_EQ(glGetError(), GLenum{GL_NO_ERROR});
    const std::string version = reinterpret_cast<const char*>(glGetString(GL_VERSION));
    EXPECT_TRUE(version.starts_with(es ? "OpenGL ES 3.0" : "3.3")) << version;
}

INSTANTIATE_TEST_SUITE_P(, Gl33Atlas, testing::Values(Language::Glsl330, Language::Essl300));

}  // namespace
}  // namespace gnomon::test
