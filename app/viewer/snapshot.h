// What a frame was drawn from: to tell whether another would differ, and to go back to.
#pragma once

#include "viewer/document.h"

namespace gnomon::viewer {

struct Snapshot {
    Snapshot(const Document& document, renderer::Settings asked);

    // Whether the selected light's traced visibility is the same in both.
    bool same_rays(const Snapshot& other) const;
    bool same_picture(const Snapshot& other) const;

    renderer::Settings settings;
    Lights lights;
    scene::PosedCamera camera;
    int animation;
    double time;
};

}  // namespace gnomon::viewer
