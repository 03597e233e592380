#include <algorithm>

#include "viewer/interface.h"
#include "viewer/widgets.h"

namespace gnomon::viewer {
namespace {

constexpr auto kHalfTurn = glm::pi<float>();

void edit_group(LightOptions& light, Group group, float size) {
    for (const Field& field : fields_of(light, size)) {
        if (field.group != group || !field.applies) continue;
        std::visit([&](const auto& value) { edit(field.label, value); }, field.value);
        hint(field.path);
    }
}

// By where the light comes from: clockwise from -Z, and above the horizon.
bool edit_direction(glm::dvec3& direction) {
    double azimuth = std::atan2(-direction.x, direction.z);
    double elevation = std::asin(std::clamp(-direction.y, -1.0, 1.0));
    bool changed = edit("Azimuth", azimuth, -kHalfTurn, kHalfTurn, Scale::Angle);
    changed |=
        edit("Elevation", elevation, -0.4999F * kHalfTurn, 0.4999F * kHalfTurn, Scale::Angle);
    if (!changed) return false;
    direction = {-std::sin(azimuth) * std::cos(elevation), -std::sin(elevation),
                 std::cos(azimuth) * std::cos(elevation)};
    return true;
}

// Above and beside the pivot, so that the shadows fall where the camera sees them.
void add_light(Document& document, scene::LightType type) {
    const glm::dvec3 pivot = document.camera.pivot();
    const glm::dvec3 right = document.camera.posed().world[0];
    const double side = document.lights.all.size() % 2 == 0 ? -0.3 : 0.3;
    document.lights.add(
        type,
        pivot + (right * side + glm::dvec3(0.0, 0.35, 0.0)) * document.camera.height_at(pivot),
        pivot);
    document.aim(document.lights.current(), document.lights.current().posed.direction);
}

void edit_bounds(std::optional<Bounds>& bounds, const Document& document) {
    bool fixed = bounds.has_value();
    if (edit("Fixed bounds", &fixed)) {
        const scene::Bounds& box = document.subject();
        bounds = fixed && !box.empty()
                     ? std::optional(Bounds{vector_from(box.min), vector_from(box.max)})
                     : std::nullopt;
    }
    if (!bounds) return;
    edit_point("Least", bounds->min.data(), document.size());
    edit_point("Greatest", bounds->max.data(), document.size());
}

// 0 is gnomon's own look, and the presets follow.
LightOptions with_look(const LightOptions& light, int look) {
    if (look > 0) return with_preset(light, static_cast<Preset>(look - 1));
    LightOptions plain = light;
    plain.resolution = 0;
    plain.update = Update::OnChange;
    plain.cull = Cull::None;
    plain.filter = {};
    plain.fit = {};
    plain.bias.reset();
    return plain;
}

LightOptions with_level(const LightOptions& light, int level) {
    return with_quality(light, static_cast<Quality>(level));
}

// A list of ready-made settings, which shows the first that the selected light matches.
void pick_ready_made(const char* label, const std::vector<const char*>& names,
                     LightOptions (*with)(const LightOptions&, int), Lights& lights, bool every) {
    int index = -1;
    for (int i = static_cast<int>(names.size()) - 1; i >= 0; --i) {
        if (with(lights.current().draft, i) == lights.current().draft) index = i;
    }
    if (pick(label, index, names))
        lights.edit(every, [&](LightOptions& light) { light = with(light, index); });
}

void edit_storage(Session& session) {
    renderer::Settings& settings = session.settings;
    PlannerOptions& planner = settings.planner;
    heading("Method");
    pick_enum("Method", settings.maps, {"Automatic", "Atlas", "Paged", "Rays"});
    hint("For the lights that name none in the Shadow tab");
    if (settings.maps == renderer::Maps::Rays) return;
    if (settings.maps == renderer::Maps::Auto) {
        edit("Time budget, ms",
             Number{&settings.time_budget_ms, 0.0F, 1000.0F, Scale::Logarithmic});
        hint("Steps down while shadows and lighting take longer; 0 is no limit");
    }
    heading("Maps");
    if (settings.maps != renderer::Maps::Atlas) {
        edit("Page density", Number{&settings.page_density, 0.0F, 8.0F});
        hint("Texels across a pixel; 0 is automatic");
        pick_enum("Rasteriser", settings.rasteriser, {"Automatic", "Compute", "Hardware"});
    }
    auto mebibytes = static_cast<uint32_t>(planner.memory_budget >> 20);
    if (edit("Memory, MiB", Steps{&mebibytes, {4, 16, 32, 64, 128, 224, 512, 1024}})) {
        planner.memory_budget = uint64_t{mebibytes} << 20;
    }
    edit("Largest texture", Steps{&planner.max_texture_size, {2048, 4096, 8192, 16384}});
    edit("Smallest tile", Steps{&planner.min_tile, {16, 32, 64, 128, 256}});
    edit("Masked lights", Count{&settings.masked_lights, 0, vulkan::kMaxMasks});
    hint("Worked out once for each pixel, in compute");

    heading("Cache");
    edit("Keep static depth", &planner.static_cache);
    edit("Evict after", Steps{&planner.eviction_frames, {1, 30, 120, 600}});
    hint("Frames that an unseen view keeps its tile");
    edit("Update budget", Count{&settings.update_budget, 0, 64});
    hint("The most views to refresh in a frame; 0 is no limit");
    constexpr uint32_t kEvery = CasterOptions{}.last_cascade;
    edit("Last cascade", Steps{&settings.last_cascade, {kEvery, 0, 1, 2, 3}, kEvery});
    hint("Casters stay out of a sun's coarser cascades");
    if (row_button("Redraw every shadow", 0, 1)) session.invalidate();
}

}  // namespace

void show_lights_tab(Session& session) {
    Document& document = *session.document;
    if (row_button("+ Sun", 0, 4)) add_light(document, scene::LightType::Sun);
    if (row_button("+ Spot", 1, 4)) add_light(document, scene::LightType::Spot);
    if (row_button("+ Point", 2, 4)) add_light(document, scene::LightType::Point);
    ImGui::BeginDisabled(document.lights.all.size() == 1);
    if (row_button("Remove", 3, 4)) document.lights.remove_selected();
    ImGui::EndDisabled();

    EditedLight& edited = document.lights.current();
    scene::PosedLight& posed = edited.posed;
    scene::Light& light = posed.light;
    const float size = document.size();
    const bool sun = light.type == scene::LightType::Sun;
    heading(light_name(document.lights, document.lights.selected).c_str());
    edit_group(edited.draft, Group::Light, size);
    ImGui::ColorEdit3("Colour", &light.color.r, ImGuiColorEditFlags_Float);
    light.color = glm::clamp(light.color, 0.0F, 1e6F);
    ImGui::SliderFloat(sun ? "Lux" : "Candela", &light.intensity, 0.0F, 1e6F, "%.2f",
                       ImGuiSliderFlags_Logarithmic | ImGuiSliderFlags_AlwaysClamp);
    const bool placed = !sun || edited.draft.fit.kind == Fit::Casters;
    if (placed && edit_point("Position", &posed.position.x, size)) edited.follows.reset();
    if (light.type != scene::LightType::Point && edit_direction(posed.direction))
        document.aim(edited, posed.direction);
    if (!sun) edit("Range", light.range, 0.01F * size, 4.0F * size, Scale::Distance);
    if (light.type == scene::LightType::Spot) {
        edit("Outer cone", light.outer_cone, 0.01F, 0.5F * kHalfTurn, Scale::Angle);
        edit("Inner cone", light.inner_cone, 0.0F, 0.5F * kHalfTurn, Scale::Angle);
        light.inner_cone = std::min(light.inner_cone, light.outer_cone);
    }
    ImGui::Spacing();
    note("Drag a marker to move its light.");
}

void show_shadows_tab(Session& session, Interface& interface) {
    if (session.settings.shadows != renderer::ShadowMode::Gnomon) {
        return note("These settings are for gnomon's shadows, which the Method tab turns on.");
    }
    Document& document = *session.document;
    Lights& lights = document.lights;
    const float size = document.size();
    edit("Edit every light", &interface.every_light);
    pick_ready_made("Preset",
                    {"gnomon", "BabylonPcf", "BabylonEsm", "BabylonCascades", "Wgpu",
                     "IdGameEngine", "Ogpu", "Spark"},
                    with_look, lights, interface.every_light);
    pick_ready_made("Quality", {"Low", "Medium", "High", "Ultra"}, with_level, lights,
                    interface.every_light);

    const LightOptions before = lights.current().draft;
    LightOptions after = before;
    edit_group(after, Group::Light, size);
    heading("Filter");
    edit_group(after, Group::Filter, size);
    heading("Fit");
    edit_group(after, Group::Fit, size);
    if (after.fit.kind == Fit::Casters) edit_bounds(after.fit.bounds, document);
    if ((after.fit.kind == Fit::Frustum) == (after.type == LightType::Sun) &&
        after.fit.kind != Fit::Automatic) {
        session.notify("Frustum is the fit for spots and points; the others are for suns", true);
        after.fit.kind = before.fit.kind;
    }
    heading("Map");
    edit_group(after, Group::Map, size);
    heading("Bias");
    bool automatic = !after.bias;
    if (edit("Automatic", &automatic))
        after.bias = automatic ? std::nullopt : std::optional(BiasOptions{});
    edit_group(after, Group::Bias, size);
    if (after != before) {
        lights.edit(interface.every_light,
                    [&](LightOptions& light) { repeat_edit(before, after, light, size); });
    }
}

void show_maps_tab(Session& session, Interface& interface) {
    renderer::Settings& settings = session.settings;
    pick_enum("Shadows", settings.shadows, {"None", "gnomon", "Classic"});
    hint("Classic is the benchmark's baseline");
    pick_enum("Path", settings.path, {"Forward", "Deferred"});
    ImGui::SliderFloat("Picture scale", &interface.resolution, 0.25F, 2.0F, "%.2f",
                       ImGuiSliderFlags_AlwaysClamp);
    edit("Fog", Number{&settings.fog, 0.0F, 1.0F, Scale::Logarithmic});
    edit("Draw continuously", &session.continuous);
    hint("Otherwise a frame is drawn only when something changes");
    if (settings.shadows == renderer::ShadowMode::Gnomon) edit_storage(session);
}

}  // namespace gnomon::viewer
