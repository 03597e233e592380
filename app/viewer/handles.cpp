#include <algorithm>

#include "renderer/debug_pass.h"
#include "renderer/tile_labels.h"
#include "viewer/interface.h"
#include "viewer/widgets.h"

namespace gnomon::viewer {
namespace {

constexpr ImU32 kInk = IM_COL32(16, 17, 20, 220);
constexpr double kSunDistance = 0.38;  // picture heights from the pivot

ImVec2 to_imgui(glm::vec2 point) {
    return {point.x, point.y};
}

// An invisible button, which takes the mouse from the camera. True while it is held.
bool grip(int id, glm::vec2 centre, glm::vec2 reach, ImGuiMouseCursor cursor) {
    ImGui::SetCursorScreenPos(to_imgui(centre - reach));
    ImGui::PushID(id);
    ImGui::InvisibleButton("grip", to_imgui(2.0F * reach));
    ImGui::PopID();
    if (ImGui::IsItemHovered() || ImGui::IsItemActive()) ImGui::SetMouseCursor(cursor);
    return ImGui::IsItemActive();
}

void tag(glm::vec2 corner, const std::string& text, ImU32 color) {
    const ImVec2 size = ImGui::CalcTextSize(text.c_str());
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(to_imgui(corner), {corner.x + size.x + 6.0F, corner.y + size.y + 2.0F}, kInk,
                       2.0F);
    list.AddText({corner.x + 3.0F, corner.y + 1.0F}, color, text.c_str());
}

void show_wipe(Session& session, const Area& area) {
    const float em = ImGui::GetFontSize();
    const glm::vec2 centre = area.corner + area.size * glm::vec2(session.wipe, 0.5F);
    if (grip(-1, centre, {0.6F * em, 0.5F * area.size.y}, ImGuiMouseCursor_ResizeEW)) {
        session.wipe =
            std::clamp((ImGui::GetIO().MousePos.x - area.corner.x) / area.size.x, 0.0F, 1.0F);
    }
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddLine({centre.x, area.corner.y}, {centre.x, area.corner.y + area.size.y}, kAccent, 2.0F);
    list.AddCircleFilled(to_imgui(centre), 0.45F * em, kAccent);
    tag(centre + glm::vec2(-em - 6.0F - ImGui::CalcTextSize("drawn").x, -0.55F * em), "drawn",
        kAccent);
    tag(centre + glm::vec2(em, -0.55F * em), "traced", kAccent);
}

// The wheel zooms about the mouse, and a drag pans.
void move_atlas(renderer::Zoom& zoom, glm::dvec2 size, const Area& area) {
    const ImGuiIO& io = ImGui::GetIO();
    const glm::vec2 middle = area.corner + 0.5F * area.size;
    glm::dvec2 centre(zoom.x, zoom.y);
    if (grip(-1, middle, 0.5F * area.size, ImGuiMouseCursor_Arrow)) {
        centre -= glm::dvec2(io.MouseDelta.x, io.MouseDelta.y) / size;
    }
    const double wheel = ImGui::IsItemHovered() ? io.MouseWheel : 0.0;
    const double factor = std::clamp(zoom.factor * std::pow(1.3, wheel), 1.0, 128.0);
    centre += glm::dvec2(glm::vec2(io.MousePos.x, io.MousePos.y) - middle) / size *
              (1.0 - zoom.factor / factor);
    centre = factor > 1.0 ? glm::clamp(centre, 0.0, 1.0) : glm::dvec2(0.5);
    zoom = {factor, centre.x, centre.y};
}

void show_tiles(Session& session, const Area& area) {
    const Rect atlas = session.document->renderer.maps_size();
    const glm::uvec2 room = glm::max(area.size, 1.0F);
    const VkRect2D place = renderer::place_atlas(atlas, {room.x, room.y}, session.settings.zoom);
    move_atlas(session.settings.zoom, {place.extent.width, place.extent.height}, area);
    const glm::vec2 origin = area.corner + glm::vec2(place.offset.x, place.offset.y);
    const float scale = static_cast<float>(place.extent.width) / static_cast<float>(atlas.width);
    for (const renderer::Tile& tile : session.document->renderer.tiles()) {
        const Rect& rect = tile.view.rect;
        const glm::vec2 low = origin + glm::vec2(rect.x, rect.y) * scale;
        const glm::vec2 size = glm::vec2(rect.width, rect.height) * scale;
        const glm::u8vec3 rgb = renderer::tile_color(tile);
        const ImU32 color = IM_COL32(rgb.r, rgb.g, rgb.b, 255);
        const std::string label = renderer::tile_label(tile);
        ImGui::GetWindowDrawList()->AddRect(to_imgui(low), to_imgui(low + size), color);
        const ImVec2 text = ImGui::CalcTextSize(label.c_str());
        if (text.x + 8.0F < size.x && text.y + 4.0F < size.y) tag(low + 1.0F, label, color);
        if (ImGui::IsWindowHovered() &&
            ImGui::IsMouseHoveringRect(to_imgui(low), to_imgui(low + size))) {
            ImGui::SetTooltip("%s\n%u x %u", label.c_str(), rect.width, rect.height);
        }
    }
}

// A sun is nowhere, so its marker stands off from the camera's pivot, towards it.
void show_marker(Document& document, size_t index, const Area& area) {
    const Camera& camera = document.camera;
    EditedLight& light = document.lights.all[index];
    scene::PosedLight& posed = light.posed;
    const bool sun = posed.light.type == scene::LightType::Sun;
    const glm::dvec3 pivot = camera.pivot();
    const double sun_distance = kSunDistance * camera.height_at(pivot);
    const glm::dvec3 point = sun ? pivot - posed.direction * sun_distance : posed.position;
    const auto on_screen = [&](const glm::dvec3& world) -> std::optional<glm::vec2> {
        const std::optional<glm::dvec2> seen = camera.project(world);
        if (!seen || glm::length(*seen) > 4.0) return std::nullopt;
        return area.corner + 0.5F * area.size + glm::vec2(*seen) * area.size.y;
    };
    const std::optional<glm::vec2> centre = on_screen(point);
    if (!centre) return;

    const bool selected = index == document.lights.selected;
    const float radius = (selected ? 0.55F : 0.4F) * ImGui::GetFontSize();
    if (grip(static_cast<int>(index), *centre, glm::vec2(radius + 3.0F), ImGuiMouseCursor_Hand)) {
        document.lights.selected = index;
        const ImVec2 delta = ImGui::GetIO().MouseDelta;
        const glm::dvec3 moved = camera.dragged(point, glm::vec2(delta.x, delta.y) / area.size.y);
        if (moved != point && moved != pivot) {
            posed.position = moved;
            document.aim(light, sun ? glm::normalize(pivot - moved) : posed.direction);
        }
    }
    const glm::vec3 rgb = glm::sqrt(glm::min(posed.light.color, 1.0F));
    const ImU32 color = ImColor(rgb.r, rgb.g, rgb.b);
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const double beam = sun ? sun_distance : 0.12 * camera.height_at(point);
    const std::optional<glm::vec2> tip = on_screen(point + posed.direction * beam);
    if (tip && posed.light.type != scene::LightType::Point) {
        list.AddLine(to_imgui(*centre), to_imgui(*tip), color, selected ? 2.0F : 1.0F);
    }
    list.AddCircleFilled(to_imgui(*centre), radius + 2.0F, selected ? kAccent : kInk);
    list.AddCircleFilled(to_imgui(*centre), radius - 1.0F, color);
    if (selected)
        tag(*centre + glm::vec2(radius + 6.0F, -radius), light_name(document.lights, index),
            kAccent);
}

}  // namespace

void show_handles(Session& session, const Interface& interface, const Area& area) {
    if (session.shows_tiles()) return show_tiles(session, area);
    if (session.view() == kTruthView) show_wipe(session, area);
    if (!interface.shown || !interface.markers) return;
    for (size_t i = 0; i < session.document->lights.all.size(); ++i)
        show_marker(*session.document, i, area);
}

}  // namespace gnomon::viewer
