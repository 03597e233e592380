// Carries out the planner's commands in OpenGL.
// ATLAS BEGIN
#pragma once

#include "common/atlas_scene.h"
#include "opengl/meshes.h"

namespace example::opengl {

class Atlas {
public:
    Atlas(const Scene& scene, Settings& settings) : scene_(scene, settings) {
        const gnomon::Rect size = scene_.planner->atlas();
        for (const size_t target : {0, 1}) {
            textures_[target] = make_texture(GL_DEPTH_COMPONENT32F, size.width, size.height);
            framebuffers_[target] = make_framebuffer(textures_[target]);
        }
        rows_.resize(scene_.planner->receiver_capacity());
        constants_ = make_buffer(sizeof(gnomon::Command::constants));

        using enum gnomon::shaders::CommandShader;
        const auto text = [](gnomon::shaders::CommandShader shader) {
            return gnomon::shaders::command_shader(kLanguage, shader).or_else(fail);
        };
        programs_ = {make_program(text(Cover), text(Clear)), make_program(text(Cover), text(Copy)),
                     make_program(kMeshVertexShader), make_program(text(Cover), text(Blur))};
    }

    std::string library() {
        scene_.receiver.binding = 2;  // the rows; the atlas follows
        return gnomon::shaders::receiver_library(kLanguage, scene_.receiver).or_else(fail);
    }

    void draw(const Meshes& meshes) {
        const gnomon::Plan plan = scene_.plan();
        glEnable(GL_SCISSOR_TEST);
        for (const gnomon::Command& command : plan.commands) {
            run(command, meshes);
        }
        glDisable(GL_SCISSOR_TEST);
        rows_.write(0, plan.receiver_bytes);
        glBindTextureUnit(3, textures_[size_t(gnomon::Target::Atlas)]);
        scene_.planner->commit().or_else(fail);
    }

private:
    static constexpr auto kLanguage = gnomon::shaders::Language::Glsl;

    void run(const gnomon::Command& command, const Meshes& meshes) const {
        const gnomon::Rect& view = command.viewport;
        const gnomon::Rect& part = command.scissor;
        glBindFramebuffer(GL_FRAMEBUFFER, framebuffers_[size_t(command.target)]);
        glViewport(GLint(view.x), GLint(view.y), GLint(view.width), GLint(view.height));
        glScissor(GLint(part.x), GLint(part.y), GLint(part.width), GLint(part.height));
        glUseProgram(programs_[size_t(command.kind)]);
        (command.cull == gnomon::Cull::None ? glDisable : glEnable)(GL_CULL_FACE);
        glCullFace(command.cull == gnomon::Cull::Front ? GL_FRONT : GL_BACK);
        if (command.kind == gnomon::CommandKind::Draw) {
            glDepthFunc(GL_GREATER);
            glUniformMatrix4fv(0, 1, GL_FALSE, command.clip_from_origin.data());
            for (const gnomon::CasterId caster : command.casters) meshes.draw(caster.index);
        } else {
            glDepthFunc(GL_ALWAYS);
            glBindTextureUnit(0, textures_[1 - size_t(command.target)]);
            glNamedBufferSubData(constants_, 0, sizeof command.constants, command.constants.data());
            glBindBufferBase(GL_UNIFORM_BUFFER, 1, constants_);
            glDrawArrays(GL_TRIANGLES, 0, 3);
        }
    }

    AtlasScene scene_;
    std::array<GLuint, 2> textures_{};  // by gnomon::Target
    std::array<GLuint, 2> framebuffers_{};
    std::array<GLuint, 4> programs_{};  // by gnomon::CommandKind
    StorageBuffer rows_{2};
    GLuint constants_ = 0;
};

}  // namespace example::opengl
// ATLAS END
