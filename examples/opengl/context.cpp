#include "opengl/context.h"

#include <array>
#include <cstdio>

#include <EGL/egl.h>
#include <EGL/eglext.h>

#include "common/settings.h"

namespace example::opengl {
namespace {

void print_error(GLenum /*source*/, GLenum type, GLuint /*id*/, GLenum /*severity*/,
                 GLsizei /*length*/, const GLchar* message, const void* /*user*/) {
    if (type == GL_DEBUG_TYPE_ERROR) {
        std::fprintf(stderr, "OpenGL: %s\n", message);
    }
}

void attach(GLuint program, GLenum stage, const std::string& text) {
    const GLuint shader = glCreateShader(stage);
    const char* start = text.c_str();
    glShaderSource(shader, 1, &start, nullptr);
    glCompileShader(shader);
    glAttachShader(program, shader);
    glDeleteShader(shader);
}

}  // namespace

Context::Context()
    : display_(eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY, nullptr)) {
    if (!eglInitialize(display_, nullptr, nullptr) || !eglBindAPI(EGL_OPENGL_API)) {
        fail("EGL has no surfaceless OpenGL display");
    }
    const EGLint version[] = {EGL_CONTEXT_MAJOR_VERSION, 4, EGL_CONTEXT_MINOR_VERSION, 5, EGL_NONE};
    EGLContext context = eglCreateContext(display_, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, version);
    if (!context || !eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, context)) {
        fail("the driver has no OpenGL 4.5");
    }
    glEnable(GL_DEBUG_OUTPUT);
    glDebugMessageCallback(print_error, nullptr);
}

Context::~Context() {
    eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglTerminate(display_);
}

StorageBuffer::StorageBuffer(GLuint binding) {
    glCreateBuffers(1, &buffer_);
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, binding, buffer_);
}

void StorageBuffer::resize(size_t size) const {
    glNamedBufferData(buffer_, GLsizeiptr(size), nullptr, GL_DYNAMIC_DRAW);
}

void StorageBuffer::write(size_t offset, std::span<const std::byte> bytes) const {
    glNamedBufferSubData(buffer_, GLintptr(offset), GLsizeiptr(bytes.size()), bytes.data());
}

GLuint make_program(const std::string& vertex, const std::string& fragment) {
    const GLuint program = glCreateProgram();
    attach(program, GL_VERTEX_SHADER, vertex);
    if (!fragment.empty()) {
        attach(program, GL_FRAGMENT_SHADER, fragment);
    }
    glLinkProgram(program);
    GLint linked = GL_FALSE;
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    if (!linked) {
        std::array<char, 1024> log{};
        glGetProgramInfoLog(program, log.size(), nullptr, log.data());
        fail(log.data());
    }
    return program;
}

GLuint make_buffer(size_t size, const void* data) {
    GLuint buffer = 0;
    glCreateBuffers(1, &buffer);
    glNamedBufferStorage(buffer, GLsizeiptr(size), data, GL_DYNAMIC_STORAGE_BIT);
    return buffer;
}

GLuint make_texture(GLenum format, uint32_t width, uint32_t height) {
    GLuint texture = 0;
    glCreateTextures(GL_TEXTURE_2D, 1, &texture);
    glTextureStorage2D(texture, 1, format, GLsizei(width), GLsizei(height));
    glTextureParameteri(texture, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTextureParameteri(texture, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    glTextureParameteri(texture, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTextureParameteri(texture, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    return texture;
}

GLuint make_framebuffer(GLuint depth, GLuint colour) {
    GLuint framebuffer = 0;
    glCreateFramebuffers(1, &framebuffer);
    glNamedFramebufferTexture(framebuffer, GL_DEPTH_ATTACHMENT, depth, 0);
    glNamedFramebufferTexture(framebuffer, GL_COLOR_ATTACHMENT0, colour, 0);
    return framebuffer;
}

}  // namespace example::opengl
