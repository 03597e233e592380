// An OpenGL 4.5 context with no window. Whatever is made in it is freed with it.
#pragma once

#include <string>

#define GL_GLEXT_PROTOTYPES
#include <GL/glcorearb.h>

namespace example::opengl {

class Context {
public:
    Context();
    Context(const Context&) = delete;
    ~Context();

private:
    void* display_;
};

// With no fragment shader, the program writes only depth.
GLuint make_program(const std::string& vertex, const std::string& fragment = {});
GLuint make_buffer(size_t size, const void* data = nullptr);
GLuint make_texture(GLenum format, uint32_t width, uint32_t height);  // nearest, with one level
GLuint make_framebuffer(GLuint depth, GLuint colour = 0);

}  // namespace example::opengl
