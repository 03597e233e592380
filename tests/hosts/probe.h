// A host with no picture: it takes a planner's uploads, and traces one receiver at a time.
#pragma once

#include <gnomon/planner.h>
#include <gnomon/shaders.h>

#include "common/settings.h"
#include "opengl/context.h"

namespace gnomon::test {

class Probe {
public:
    Probe() {
        using namespace example::opengl;
        using namespace shaders;
        const ReceiverOptions rays{.soft_lights = false,
                                   .methods = method_bit(Method::Rays),
                                   .translucent = false,
                                   .accessors = Accessors::Buffer};
        glUseProgram(make_program(
            command_shader(Language::Glsl, CommandShader::Cover).or_else(example::fail),
            "#version 450\n" + receiver_library(Language::Glsl, rays).or_else(example::fail) + R"(
            layout(location = 0) uniform vec3 position;
            layout(location = 1) uniform float error;
            out float lit;
            void main() {
                GnomonReceiver receiver = gnomon_forward_receiver(
                    position, vec3(0.01, 0, 0), vec3(0, 0, 0.01), vec3(0, 1, 0), vec4(0, 1, 0, 0));
                receiver.tolerance = error;
                lit = gnomon_visibility(0u, receiver);
            })"));
        glBindFramebuffer(GL_FRAMEBUFFER, make_framebuffer(0, make_texture(GL_R32F, 1, 1)));
        glViewport(0, 0, 1, 1);
        GLuint vertices = 0;
        glCreateVertexArrays(1, &vertices);
        glBindVertexArray(vertices);
    }

    // Light 0, in a 1 cm pixel of level ground, seen from above. The position is relative to the
    // frame's origin.
    float lit(float x, float y, float z, float tolerance = 0.0F) const {
        glUniform3f(0, x, y, z);
        glUniform1f(1, tolerance);
        glDrawArrays(GL_TRIANGLES, 0, 3);
        float visibility = -1.0F;
        glReadPixels(0, 0, 1, 1, GL_RED, GL_FLOAT, &visibility);
        return visibility;
    }

    example::opengl::Context context;
    example::opengl::StorageBuffer words{0};
};

}  // namespace gnomon::test
