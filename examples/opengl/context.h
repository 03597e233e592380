// An OpenGL 4.5 context with no window. Whatever is made in it is freed with it.
#pragma once

#include <span>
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

// It stays at its binding.
class StorageBuffer {
public:
    explicit StorageBuffer(GLuint binding);
    void resize(size_t size) const;  // and forget what it held
    void write(size_t offset, std::span<const std::byte> bytes) const;

private:
    GLuint buffer_ = 0;
};

// With no fragment shader, the program writes only depth.
GLuint make_program(const std::string& vertex, const std::string& fragment = {});
GLuint make_buffer(size_t size, const void* data = nullptr);
GLuint make_texture(GLenum format, uint32_t width, uint32_t height);  // nearest, with one level
GLuint make_framebuffer(GLuint depth, GLuint colour = 0);

}  // namespace example::opengl
