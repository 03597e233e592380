#include <algorithm>
#include <numeric>

#include <fmt/core.h>

#include "viewer/interface.h"
#include "viewer/widgets.h"

namespace gnomon::viewer {
namespace {

// A box in a corner of the picture that takes no input. `corner` is 0 or 1 on each axis.
void begin_overlay(const char* name, const Area& area, glm::vec2 corner, float ems) {
    const float margin = 0.7F * ImGui::GetFontSize();
    const glm::vec2 place = area.corner + margin + corner * (area.size - 2.0F * margin);
    ImGui::SetNextWindowPos({place.x, place.y}, ImGuiCond_Always, {corner.x, corner.y});
    ImGui::SetNextWindowSize(
        {std::min(ems * ImGui::GetFontSize(), area.size.x - 2.0F * margin), 0.0F});
    ImGui::SetNextWindowBgAlpha(0.92F);
    ImGui::Begin(name, nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoInputs |
                     ImGuiWindowFlags_NoFocusOnAppearing);
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0.0F, 0.12F * ImGui::GetFontSize()});
}

void end_overlay() {
    ImGui::PopStyleVar();
    ImGui::End();
}

// With a bar behind it, as long as its `share` of the row.
void figure(const std::string& label, const std::string& value, double share = 0.0) {
    const ImVec2 start = ImGui::GetCursorScreenPos();
    const float width = ImGui::GetContentRegionAvail().x;
    if (share > 0.0) {
        const ImVec2 end{start.x + width * static_cast<float>(std::min(share, 1.0)),
                         start.y + ImGui::GetFontSize()};
        ImGui::GetWindowDrawList()->AddRectFilled(start, end, IM_COL32(240, 176, 76, 64));
    }
    ImGui::TextDisabled("%s", label.c_str());
    ImGui::SameLine(ImGui::GetWindowContentRegionMax().x - ImGui::CalcTextSize(value.c_str()).x);
    ImGui::TextUnformatted(value.c_str());
}

void gap() {
    ImGui::Dummy({0.0F, 0.3F * ImGui::GetFontSize()});
}

void show_times(const renderer::FrameStats& stats, bool library) {
    const double total = std::accumulate(stats.pass_ms.begin(), stats.pass_ms.end(), 1e-9);
    const auto time = [&](const std::string& label, double ms) {
        figure(label, fmt::format("{:.2f} ms", ms), ms / total);
    };
    for (size_t i = 0; i < stats.pass_ms.size(); ++i) {
        time(std::string(renderer::kPassNames[i]), stats.pass_ms[i]);
        if (renderer::kPassNames[i] != "shadows" || !library) continue;
        time("   update", stats.shadow_gpu.update_ms);
        time("   mark", stats.shadow_gpu.mark_ms);
        time("   draw", stats.shadow_gpu.draw_ms);
        time("   resolve", stats.shadow_gpu.resolve_ms);
    }
    figure("shadow CPU", fmt::format("{:.2f} ms", stats.shadow_cpu_ms));
}

void show_method(const renderer::FrameStats& frame) {
    const Stats& stats = frame.shadows;
    figure("method", renderer::method_names(frame.methods));
    if (stats.effort != Effort::Full) figure("effort", renderer::effort_name(stats.effort));
    if (stats.lights_traced == 0) return;
    figure("lights traced", std::to_string(stats.lights_traced));
    figure("triangles stored", std::to_string(stats.triangles_stored));
    figure("bytes uploaded", std::to_string(stats.bytes_uploaded));
}

void show_counts(const renderer::FrameStats& frame, const std::string& units) {
    const Stats& stats = frame.shadows;
    figure(units + " drawn", std::to_string(stats.views_drawn));
    figure(units + " cached", std::to_string(stats.views_cached));
    if (stats.views_deferred > 0) figure("views deferred", std::to_string(stats.views_deferred));
    figure("triangles drawn", std::to_string(frame.shadow_gpu.triangles_drawn));
    figure("lights seen", std::to_string(stats.lights_visible));
    if (stats.lights_degraded > 0) figure("lights degraded", std::to_string(stats.lights_degraded));
    const double used = static_cast<double>(stats.resident_texels) /
                        std::max(static_cast<double>(stats.atlas_texels), 1.0);
    figure("texels in use",
           fmt::format("{:.1f} M", static_cast<double>(stats.resident_texels) * 1e-6), used);
}

void show_score(const Session& session) {
    if (!session.comparison().ready()) {
        return note(session.document->playing ? "Pause to trace this view" : "Tracing...", kAccent);
    }
    const reference::Score& score = session.comparison().score();
    if (score.judged == 0) return note("This light reaches nothing in view");
    const auto percent = [](const char* label, double value) {
        figure(label, fmt::format("{:.3f}%", value));
    };
    percent("wrong", score.wrong);
    percent("   false dark (red)", score.false_dark);
    percent("   false lit (blue)", score.false_lit);
    percent("   away from an edge", score.wrong_interior);
    percent("mean error", score.mae);
    figure("pixels judged", std::to_string(score.judged));
}

const char* legend_of(const Session& session) {
    using enum renderer::DebugView;
    if (session.shows(Levels))
        return "A hue for each cascade, cube face or page level of the selected light. Squares are "
               "64 texels wide.";
    if (session.shows(Redrawn)) return "Red was drawn this frame; green came from the cache.";
    if (session.shows(Cost))
        return "The steps that rays walk for a pixel: purple is 8, red 32, yellow 128 and white "
               "512.";
    if (session.shows(Maps)) return "Wheel to zoom, drag to pan.";
    return nullptr;
}

}  // namespace

void show_figures(const Session& session, const Area& area) {
    const renderer::FrameStats stats = session.document->renderer.stats();
    const renderer::ShadowMode mode = session.settings.shadows;
    begin_overlay("figures", area, {1.0F, 0.0F}, 13.5F);
    const std::string device = session.device_name();
    note(device.substr(0, device.find(" (")), ImGui::GetColorU32(ImGuiCol_Text));
    figure(fmt::format("{}\u00D7{}", session.settings.width, session.settings.height),
           fmt::format("{:.{}f} FPS", 1000.0 / std::max(session.frame_ms, 0.01),
                       session.frame_ms > 100.0 ? 1 : 0));
    // These two views need the room.
    const bool brief = session.view() == kTruthView || session.shows(renderer::DebugView::Maps);
    if (!brief) {
        gap();
        show_times(stats, mode == renderer::ShadowMode::Gnomon);
    }
    if (!brief && mode != renderer::ShadowMode::None) {
        gap();
        if (mode == renderer::ShadowMode::Gnomon) show_method(stats);
        const bool paged = (stats.methods & method_bit(Method::Pages)) != 0;
        if (stats.methods != method_bit(Method::Rays))
            show_counts(stats, paged ? "pages" : "views");
        figure("memory", fmt::format("{:.1f} MiB",
                                     static_cast<double>(stats.shadow_gpu.memory_bytes) * 0x1p-20));
    }
    end_overlay();
}

void show_legend(const Session& session, const Area& area) {
    const char* legend = legend_of(session);
    if (legend == nullptr && session.view() != kTruthView) return;
    // The atlas fills from the top.
    const glm::vec2 corner(session.shows(renderer::DebugView::Maps) ? 1.0F : 0.0F);
    begin_overlay("legend", area, corner, 15.5F);
    legend != nullptr ? note(legend) : show_score(session);
    end_overlay();
}

void show_notices(const Session& session, const Area& area) {
    const Lights& lights = session.document->lights;
    const auto refused = std::ranges::find_if(lights.all, &EditedLight::refusal);
    if (session.notices.empty() && session.opening().empty() && refused == lights.all.end()) return;
    begin_overlay("notices", area, {0.0F, 1.0F}, 28.0F);
    for (const Notice& notice : session.notices) {
        note(notice.text, notice.fault ? kFault : ImGui::GetColorU32(ImGuiCol_Text));
    }
    if (refused != lights.all.end()) {
        note(fmt::format("Not applied to {}: {}", light_name(lights, refused - lights.all.begin()),
                         refused->refusal),
             kFault);
    }
    if (!session.opening().empty()) note("Opening " + session.opening() + "...", kAccent);
    end_overlay();
}

}  // namespace gnomon::viewer
