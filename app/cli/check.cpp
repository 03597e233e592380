// `gnomon check`: one light's mask, scored against ray tracing.
#include <algorithm>

#include <fmt/core.h>

#include "cli/commands.h"
#include "cli/outputs.h"
#include "cli/report.h"
#include "cli/shot.h"
#include "scene/files.h"

namespace gnomon::cli {
namespace {

constexpr uint32_t kFlickerFrames = 8;  // without --frames

// Coverage costs 72 rays a pixel, so it is given unasked only at the size where it is compared.
bool wants_coverage(const Request& request, const renderer::Settings& settings) {
    return request.has("--coverage") || request.has("--flicker") ||
           (settings.width == 640 && settings.height == 360);
}

uint32_t frames_to_play(const Request& request, const ShotOptions& options) {
    if (!request.has("--flicker")) return options.frames.value_or(1);
    if (options.frames == 1U) refuse_idle("--flicker", "--frames 2 or more");
    return options.frames.value_or(kFlickerFrames);
}

struct Masks {
    std::vector<uint8_t> opaque;
    std::vector<uint8_t> blended;  // of the glass in front of that; empty if there is none
};

// Frames follow one another without a wait, unless each is scored for flicker.
Masks draw_masks(const Request& request, Shot& shot, uint32_t frames, reference::Flicker& flicker) {
    const gpu::Device device;
    renderer::Renderer renderer(device, shot.scene());
    renderer::Settings settings = shot.settings(true);
    for (uint32_t frame = 0; frame < frames; ++frame) {
        shot.seek(frame);
        shot.draw(renderer, settings);
        if (!request.has("--flicker") || frame + 1 == frames) continue;
        const reference::Tracer tracer(shot.scene(), shot.pose());
        const reference::View view(tracer, shot.camera(), static_cast<int>(settings.width),
                                   static_cast<int>(settings.height));
        flicker.add(view.lit_shares(shot.light()), renderer.read().mask);
    }
    Masks masks{.opaque = renderer.read().mask};
    warn_of_budgets(renderer.stats(), request.has("--memory-budget"));
    if (std::ranges::any_of(shot.scene().materials, &scene::Material::see_through)) {
        settings.mask_blended = true;
        shot.draw(renderer, settings);
        masks.blended = renderer.read().mask;
    }
    return masks;
}

// The image's first channel.
std::vector<uint8_t> read_mask(const std::string& path, int width, int height) {
    const scene::Image image = scene::decode_image(scene::read_file(path));
    if (image.width != width || image.height != height) {
        throw std::runtime_error(
            fmt::format("{0} is {1}x{2}: add --size {1}x{2}", path, image.width, image.height));
    }
    std::vector<uint8_t> mask(image.rgba.size() / 4);
    for (size_t i = 0; i < mask.size(); ++i) mask[i] = image.rgba[4 * i];
    return mask;
}

}  // namespace

void run_check(const Request& request) {
    using reference::Region;
    const ShotOptions options(request);
    const uint32_t frames = frames_to_play(request, options);
    for (const char* flag : {"--frames", "--flicker"}) {
        if (request.has("--score") && request.has(flag)) refuse_idle(flag, "no --score");
    }
    const Outputs outputs(request);
    Shot shot(request.scene(), options);
    const bool soft = reference::has_size(shot.light());
    for (const char* flag : {"--coverage", "--flicker"}) {
        if (soft && request.has(flag)) refuse_idle(flag, "a light with no size");
    }

    const renderer::Settings settings = shot.settings(true);
    const auto width = static_cast<int>(settings.width);
    const auto height = static_cast<int>(settings.height);
    reference::Flicker flicker;
    const auto [mask, blended_mask] =
        request.has("--score") ? Masks{read_mask(request.flags.at("--score"), width, height)}
                               : draw_masks(request, shot, frames, flicker);
    const reference::Tracer tracer(shot.scene(), shot.pose());
    const reference::View view(tracer, shot.camera(), width, height);
    const reference::Truth truth = view.truth(shot.light());

    CheckReport report{.plain = reference::score(truth, mask)};
    if (soft) report.soft_ratio = report.plain.error_ratio();
    if (!soft && wants_coverage(request, settings)) {
        const reference::Truth shares = view.lit_shares(shot.light());
        report.coverage = reference::score(shares, mask).error_ratio();
        flicker.add(shares, mask);
        report.flicker = flicker.ratio();
    }
    scene::Image difference = reference::difference(truth, mask);
    for (const Region region : {Region::Silhouette, Region::Terminator, Region::BackLitThin,
                                Region::BackLitSolid, Region::Blended}) {
        const std::vector<uint8_t>& shown = region == Region::Blended ? blended_mask : mask;
        reference::Score& score = report.regions[region];
        if (shown.empty()) continue;
        const reference::Truth part = view.truth(shot.light(), region);
        score = reference::score(part, shown);
        reference::add_errors(part, shown, difference);
    }
    outputs.write_png("--diff", width, height, difference.rgba);
    if (report.plain.judged == 0) warn("the light reaches no pixel that can be judged");
    if (request.has("--flicker") && !report.flicker) {
        warn("no shadow moves in the picture, so there is no flicker: try --drift or --sun-turn");
    }
    fmt::print("{}", request.has("--json") ? check_json(report) : check_table(report));
}

}  // namespace gnomon::cli
