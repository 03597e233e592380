// An OpenGL 3.3 or OpenGL ES 3.0 context with no window, and short ways to make things in it.
#pragma once

#include <stdbool.h>

#define GL_GLEXT_PROTOTYPES
#include <GL/glcorearb.h>

// Unless the error is empty, prints it and ends the program.
void check(const char* error);

// Draws into an RGBA8 picture with depth. Whatever is made in the context is freed with it.
void open_context(bool es, int width, int height);
void close_context(void);

// `library`, which may be null, goes before the fragment shader. Both get their #version.
GLuint make_program(bool es, const char* vertex, const char* library, const char* fragment);

// Of texture unit 0's own texture, which they make RGBA32UI and unfiltered.
void resize_texture(GLuint width, GLuint height);
void write_texels(GLuint x, GLuint y, GLuint width, GLuint height, const void* texels);

void save_picture(const char* path, int width, int height);
