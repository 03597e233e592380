// Every example's main: draw some frames with no window, and save the last.
#pragma once

#include <cstdio>

#include <stb_image_write.h>

#include "common/scene.h"

namespace example {

// Renderer::read gives RGBA8 pixels, from the picture's first row.
template <class Renderer>
int run(int count, char** words, const Axes& usual) {
    try {
        Settings settings({words + 1, words + count}, usual);
        Scene scene(settings);
        Renderer renderer(scene, settings);
        settings.refuse_unread_flags();
        for (uint32_t frame = 0; frame < settings.frames; ++frame) {
            scene.pose(frame);
            renderer.draw();
        }
        stbi_flip_vertically_on_write(settings.axes.y == YAxis::UpFromBottom);
        if (!stbi_write_png(settings.output.c_str(), int(settings.picture_width()),
                            int(settings.height), 4, renderer.read().data(), 0)) {
            fail("cannot write " + settings.output);
        }
        return 0;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "%s: %s\n", words[0], error.what());
        return 1;
    }
}

}  // namespace example
