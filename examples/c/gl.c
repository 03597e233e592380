#include "gl.h"

#include <stdio.h>
#include <stdlib.h>

#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <stb_image_write.h>

void check(const char* error) {
    if (error[0] != '\0') {
        fprintf(stderr, "c99_host: %s\n", error);
        exit(1);
    }
}

static void attach_target(GLenum attachment, GLenum format, int width, int height) {
    GLuint target = 0;
    glGenRenderbuffers(1, &target);
    glBindRenderbuffer(GL_RENDERBUFFER, target);
    glRenderbufferStorage(GL_RENDERBUFFER, format, width, height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, target);
}

void open_context(bool es, int width, int height) {
    EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, NULL, NULL);
    if (!eglInitialize(display, NULL, NULL) ||
        !eglBindAPI(es ? EGL_OPENGL_ES_API : EGL_OPENGL_API)) {
        check("EGL has no surfaceless display for this API");
    }
    const EGLint version[] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION, es ? 0 : 3,
                              EGL_NONE};
    EGLContext context = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, version);
    if (!context || !eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context)) {
        check(es ? "the driver has no OpenGL ES 3.0" : "the driver has no OpenGL 3.3");
    }
    GLuint framebuffer = 0;
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    attach_target(GL_COLOR_ATTACHMENT0, GL_RGBA8, width, height);
    attach_target(GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24, width, height);
    glViewport(0, 0, width, height);
}

void close_context(void) {
    EGLDisplay display = eglGetCurrentDisplay();
    eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglTerminate(display);
}

static void attach_shader(GLuint program, GLenum stage, const char* const parts[3]) {
    const GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 3, parts, NULL);
    glCompileShader(shader);
    GLint compiled = GL_FALSE;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    if (!compiled) {
        char log[1024] = "";
        glGetShaderInfoLog(shader, sizeof log, NULL, log);
        check(log);
    }
    glAttachShader(program, shader);
    glDeleteShader(shader);
}

GLuint make_program(bool es, const char* vertex, const char* library, const char* fragment) {
    const char* version = es ? "#version 300 es\nprecision highp float;\n" : "#version 330 core\n";
    const GLuint program = glCreateProgram();
    attach_shader(program, GL_VERTEX_SHADER, (const char*[]){version, "", vertex});
    attach_shader(program, GL_FRAGMENT_SHADER,
                  (const char*[]){version, library ? library : "", fragment});
    glLinkProgram(program);
    GLint linked = GL_FALSE;
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    check(linked ? "" : "the shaders do not link");
    return program;
}

void resize_texture(GLuint width, GLuint height) {
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA32UI, (GLsizei)width, (GLsizei)height, 0, GL_RGBA_INTEGER,
                 GL_UNSIGNED_INT, NULL);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
}

void write_texels(GLuint x, GLuint y, GLuint width, GLuint height, const void* texels) {
    glTexSubImage2D(GL_TEXTURE_2D, 0, (GLint)x, (GLint)y, (GLsizei)width, (GLsizei)height,
                    GL_RGBA_INTEGER, GL_UNSIGNED_INT, texels);
}

void save_picture(const char* path, int width, int height) {
    void* pixels = calloc((size_t)width * (size_t)height, 4);
    check(pixels ? "" : "out of memory");
    glReadPixels(0, 0, width, height, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    check(glGetError() == GL_NO_ERROR ? "" : "OpenGL reported an error");
    stbi_flip_vertically_on_write(1);
    const int written = stbi_write_png(path, width, height, 4, pixels, 0);
    free(pixels);
    check(written ? "" : "cannot write the picture");
}
