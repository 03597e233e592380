// What the user sees and touches: the side panel, the overlays on the picture, and the keys.
#pragma once

#include <glm/vec2.hpp>

#include "viewer/session.h"

namespace gnomon::viewer {

// Where the picture lies, in the window's units.
struct Area {
    glm::vec2 corner{};
    glm::vec2 size{};
};

// The interface's own state.
struct Interface {
    bool shown = true;  // the panel, and what lies over the picture
    bool figures = true;
    bool markers = false;     // the Lights tab is open
    bool every_light = true;  // shadow edits go to all lights
    bool quit = false;
    float resolution = 1.0F;  // of the picture, as a share of its area's
    std::array<char, 1024> path{};
};

inline constexpr float kPanelWidth = 320.0F;  // before magnification

// panel.cpp, and its tabs.
void show_panel(Session& session, Interface& interface, float width);
void show_lights_tab(Session& session);
void show_shadows_tab(Session& session, Interface& interface);
void show_maps_tab(Session& session, Interface& interface);
void copy_settings(Session& session);

// figures.cpp: timings and counts, notices, and the legend of a debug view.
void show_figures(const Session& session, const Area& area);
void show_legend(const Session& session, const Area& area);
void show_notices(const Session& session, const Area& area);

// handles.cpp: what can be dragged on the picture.
void show_handles(Session& session, const Interface& interface, const Area& area);

// controls.cpp: the keys, and the mouse on the picture.
void read_controls(Session& session, Interface& interface, const Area& area, double seconds);

}  // namespace gnomon::viewer
