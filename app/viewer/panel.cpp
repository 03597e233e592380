#include <filesystem>

#include <fmt/core.h>

#include "viewer/interface.h"
#include "viewer/widgets.h"

namespace gnomon::viewer {
namespace {

void show_animation(Document& document) {
    const std::vector<scene::Animation>& clips = document.source->animations;
    if (clips.empty()) return;
    heading("Animation");
    int clip = document.animation;
    const auto name = [&](int i) { return fmt::format("{}  {}", i, clips[i].name); };
    if (pick("Clip", clip, static_cast<int>(clips.size()), name)) document.choose_animation(clip);
    ImGui::SliderFloat("Rate", &document.rate, 0.05F, 4.0F, "%.2f",
                       ImGuiSliderFlags_Logarithmic | ImGuiSliderFlags_AlwaysClamp);
}

void show_keys() {
    constexpr const char* kKeys[][2] = {
        {"Drag, arrows", "Turn"},       {"Right drag, wheel", "Pan, zoom"},
        {"W A S D Q E", "Move"},        {"C, F", "Camera mode, reset"},
        {"1 to 0, R", "Views"},         {"[  ]  X", "Light; its shadow"},
        {"Space  ,  .", "Play, step"},  {"G, H", "Hide figures, all"},
        {"P, F5", "Screenshot, reload"}};
    heading("Keys");
    for (const auto& [keys, action] : kKeys) {
        ImGui::TextUnformatted(keys);
        ImGui::SameLine(0.48F * ImGui::GetWindowWidth());
        ImGui::TextDisabled("%s", action);
    }
}

void show_scene_tab(Session& session, Interface& interface) {
    Document& document = *session.document;
    ImGui::SetNextItemWidth(-1.0F);
    if (ImGui::InputTextWithHint(
            "##path", "Drop a glTF, or type its path", interface.path.data(), interface.path.size(),
            ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll) &&
        interface.path[0] != '\0') {
        session.open(interface.path.data());
    }
    for (const std::string& warning : document.source->warnings) note(warning, kFault);

    heading("Camera");
    pick_enum("Mode", session.navigation, {"Orbit", "First person"});
    const auto cameras = static_cast<int>(document.pose().cameras.size());
    int camera = document.riding ? static_cast<int>(document.scene_camera) : cameras;
    const auto name = [&](int i) {
        return i < cameras ? fmt::format("Scene camera {}", i) : "Free";
    };
    if (pick("Follow", camera, cameras, name)) document.choose_camera(camera);
    note(fmt::format("Moves at {:.3g} m/s", document.camera.speed));
    show_animation(document);
    show_keys();
}

void show_header(Session& session) {
    note(std::filesystem::path(session.document->name).filename().string(), kAccent);
    if (row_button("Screenshot", 0, 2)) session.save_screenshot();
    if (row_button("Copy as C++", 1, 2)) copy_settings(session);
    int view = session.view();
    if (pick("View", view,
             {"1  Picture", "2  Position", "3  Normal", "4  Albedo", "5  Specular", "6  Visibility",
              "7  Cascades or levels", "8  Redrawn", "9  Atlas or pool", "R  Cost of rays",
              "0  Ray-traced truth"})) {
        session.choose_view(view);
    }
    Lights& lights = session.document->lights;
    auto light = static_cast<int>(lights.selected);
    const auto name = [&](int i) { return light_name(lights, i); };
    if (pick("Light", light, static_cast<int>(lights.all.size()), name)) lights.selected = light;
    ImGui::Spacing();
}

void show_timeline(Document& document) {
    if (ImGui::Button(document.playing ? "Pause###play" : "Play###play",
                      {4.0F * ImGui::GetFontSize(), 0.0F})) {
        document.playing = !document.playing;
    }
    ImGui::SameLine();
    ImGui::SetNextItemWidth(-1.0F);
    const double start = 0.0;
    const double end = document.duration();
    if (ImGui::SliderScalar("##time", ImGuiDataType_Double, &document.time, &start, &end, "%.2f s",
                            ImGuiSliderFlags_AlwaysClamp)) {
        document.playing = false;
    }
}

}  // namespace

void copy_settings(Session& session) {
    ImGui::SetClipboardText(session.settings_as_cpp().c_str());
    session.notify("Copied the settings as C++");
}

void show_panel(Session& session, Interface& interface, float width) {
    ImGui::SetNextWindowPos({0.0F, 0.0F});
    ImGui::SetNextWindowSize({width, ImGui::GetIO().DisplaySize.y});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 0.0F);
    ImGui::Begin("panel", nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove |
                     ImGuiWindowFlags_NoBringToFrontOnFocus);
    ImGui::PopStyleVar();
    const float item_width = 0.55F * width;
    ImGui::PushItemWidth(item_width);
    show_header(session);

    const bool animated = session.document->duration() > 0.0;
    ImGui::BeginTabBar("tabs");
    const auto tab = [&](const char* label, const auto& show) {
        if (!ImGui::BeginTabItem(label)) return false;
        ImGui::BeginChild(label, {0.0F, animated ? -ImGui::GetFrameHeightWithSpacing() : 0.0F});
        ImGui::PushItemWidth(item_width);
        show();
        ImGui::PopItemWidth();
        ImGui::EndChild();
        ImGui::EndTabItem();
        return true;
    };
    tab("Scene", [&] { show_scene_tab(session, interface); });
    interface.markers = tab("Lights", [&] { show_lights_tab(session); });
    tab("Shadow", [&] { show_shadows_tab(session, interface); });
    tab("Method", [&] { show_maps_tab(session, interface); });
    ImGui::EndTabBar();
    if (animated) show_timeline(*session.document);
    ImGui::PopItemWidth();
    ImGui::End();
}

}  // namespace gnomon::viewer
