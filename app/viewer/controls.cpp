#include <algorithm>

#include <GLFW/glfw3.h>

#include "viewer/interface.h"
#include "viewer/widgets.h"

namespace gnomon::viewer {
namespace {

constexpr double kFrameStep = 1.0 / 30.0;  // seconds

bool tapped(int key) {
    return ImGui::IsKeyPressed(ImGuiKey(key), false);
}

double axis(int less, int more) {
    return static_cast<double>(ImGui::IsKeyDown(ImGuiKey(more))) -
           static_cast<double>(ImGui::IsKeyDown(ImGuiKey(less)));
}

void read_shortcuts(Session& session, Interface& interface) {
    Document& document = *session.document;
    Lights& lights = document.lights;
    for (int view = 0; view <= kTruthView; ++view) {
        if (tapped("123456789R0"[view])) session.choose_view(view);  // GLFW's codes are ASCII
    }
    if (tapped(GLFW_KEY_C)) {
        session.navigation =
            session.navigation == Navigation::Orbit ? Navigation::FirstPerson : Navigation::Orbit;
    }
    if (tapped(GLFW_KEY_F)) document.choose_camera(document.scene_camera);
    if (tapped(GLFW_KEY_G)) interface.figures = !interface.figures;
    if (tapped(GLFW_KEY_H)) interface.shown = !interface.shown;
    if (tapped(GLFW_KEY_P)) session.save_screenshot();
    if (tapped(GLFW_KEY_F5)) session.open(document.name);

    const size_t count = lights.all.size();
    if (tapped(GLFW_KEY_RIGHT_BRACKET)) lights.selected = (lights.selected + 1) % count;
    if (tapped(GLFW_KEY_LEFT_BRACKET)) lights.selected = (lights.selected + count - 1) % count;
    if (tapped(GLFW_KEY_X)) lights.current().draft.enabled = !lights.current().draft.enabled;

    if (tapped(GLFW_KEY_SPACE)) document.playing = !document.playing;
    for (const auto& [key, step] :
         {std::pair(GLFW_KEY_COMMA, -kFrameStep), {GLFW_KEY_PERIOD, kFrameStep}}) {
        if (!ImGui::IsKeyPressed(ImGuiKey(key))) continue;
        document.playing = false;
        document.time = std::clamp(document.time + step, 0.0, document.duration());
    }
}

// An invisible button over the whole picture, behind its handles, takes drags for the camera.
void read_mouse(Steering& steering, const Area& area) {
    const ImGuiIO& io = ImGui::GetIO();
    ImGui::SetCursorScreenPos({area.corner.x, area.corner.y});
    ImGui::InvisibleButton("camera", {area.size.x, area.size.y},
                           ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight |
                               ImGuiButtonFlags_MouseButtonMiddle);
    if (ImGui::IsWindowHovered(ImGuiHoveredFlags_AllowWhenBlockedByActiveItem))
        steering.wheel = io.MouseWheel;
    if (!ImGui::IsItemActive()) return;
    glm::dvec2& motion = ImGui::IsMouseDown(ImGuiMouseButton_Left) ? steering.drag : steering.pan;
    motion = glm::vec2(io.MouseDelta.x, io.MouseDelta.y) / area.size.y;
}

void read_keys(Steering& steering, Session& session, Interface& interface) {
    const ImGuiIO& io = ImGui::GetIO();
    // A held key would keep a screenshot from ever being final.
    if (io.WantTextInput || session.saving()) return;
    if (io.KeyCtrl) {
        if (tapped(GLFW_KEY_C)) copy_settings(session);
        interface.quit = tapped(GLFW_KEY_Q);
        return;
    }
    read_shortcuts(session, interface);
    steering.walk = {axis(GLFW_KEY_A, GLFW_KEY_D), axis(GLFW_KEY_Q, GLFW_KEY_E),
                     axis(GLFW_KEY_S, GLFW_KEY_W)};
    steering.turn = {axis(GLFW_KEY_LEFT, GLFW_KEY_RIGHT), axis(GLFW_KEY_DOWN, GLFW_KEY_UP)};
    steering.hurry = io.KeyShift;
}

}  // namespace

void read_controls(Session& session, Interface& interface, const Area& area, double seconds) {
    ImGui::SetNextWindowPos({area.corner.x, area.corner.y});
    ImGui::SetNextWindowSize({area.size.x, area.size.y});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {0.0F, 0.0F});
    ImGui::Begin("picture", nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoBackground |
                     ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoScrollWithMouse |
                     ImGuiWindowFlags_NoBringToFrontOnFocus);
    ImGui::PopStyleVar();
    show_handles(session, interface, area);
    Steering steering{.seconds = seconds};
    if (!session.shows_tiles()) read_mouse(steering, area);
    ImGui::End();
    read_keys(steering, session, interface);
    session.document->steer(steering, session.navigation);
}

}  // namespace gnomon::viewer
