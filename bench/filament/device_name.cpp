#include "device_name.h"

#include <memory>
#include <stdexcept>

#include <GL/glx.h>

namespace gnomon::bench {

std::string device_name() {
    const std::unique_ptr<Display, int (*)(Display*)> owner(XOpenDisplay(nullptr), XCloseDisplay);
    Display* display = owner.get();
    if (!display) throw std::runtime_error("there is no X display; try xvfb-run");

    const int wanted[] = {GLX_DRAWABLE_TYPE, GLX_PBUFFER_BIT, None};
    int count = 0;
    const std::unique_ptr<GLXFBConfig[], int (*)(void*)> configs(
        glXChooseFBConfig(display, DefaultScreen(display), wanted, &count), XFree);
    if (count == 0) throw std::runtime_error("the X display has no GLX");

    const int size[] = {GLX_PBUFFER_WIDTH, 1, GLX_PBUFFER_HEIGHT, 1, None};
    const GLXPbuffer surface = glXCreatePbuffer(display, configs[0], size);
    GLXContext context = glXCreateNewContext(display, configs[0], GLX_RGBA_TYPE, nullptr, True);
    if (!context || !glXMakeContextCurrent(display, surface, surface, context)) {
        throw std::runtime_error("could not make an OpenGL context");
    }
    std::string name = reinterpret_cast<const char*>(glGetString(GL_RENDERER));
    glXMakeContextCurrent(display, None, None, nullptr);
    glXDestroyContext(display, context);
    glXDestroyPbuffer(display, surface);
    return name;
}

}  // namespace gnomon::bench
