#include "cli/commands.h"

#include <set>

#include <fmt/core.h>

#include "builtin/builtin.h"
#include "cli/report.h"
#include "cli/shot.h"
#include "scene/files.h"
#include "scene/gltf.h"

namespace gnomon::cli {
namespace {

// The files that a command writes, by flag. All are tried before the work begins.
class Outputs {
public:
    Outputs(const Flags& flags, std::initializer_list<const char*> names) {
        std::set<std::filesystem::path> taken;
        for (const char* name : names) {
            const std::optional<Value> value = find(flags, name);
            if (!value) continue;
            if (value->text.empty()) value->refuse("a file name");
            const std::filesystem::path& path = paths_[name] = value->text;
            if (!taken.insert(std::filesystem::absolute(path).lexically_normal()).second) {
                value->refuse("a file of its own");
            }
            scene::check_writable(path);
        }
    }

    bool wants(const std::string& flag) const { return paths_.contains(flag); }

    void write(const std::string& flag, std::span<const uint8_t> bytes) const {
        scene::write_file(paths_.at(flag), bytes);
    }

    void write_png(const std::string& flag, const renderer::Picture& picture,
                   std::span<const uint8_t> pixels) const {
        const auto channels = static_cast<int>(pixels.size() / picture.mask.size());
        write(flag, scene::encode_png(static_cast<int>(picture.width),
                                      static_cast<int>(picture.height), channels, pixels));
    }

private:
    std::map<std::string, std::filesystem::path> paths_;
};

// Frames follow one another without a wait, unless their statistics are wanted.
renderer::Picture play(Shot& shot, uint32_t frames, bool masked,
                       std::vector<renderer::FrameStats>* stats = nullptr) {
    const gpu::Device device;
    renderer::Renderer renderer(device, shot.scene());
    const renderer::Settings settings = shot.settings(masked);
    for (uint32_t frame = 0; frame < frames; ++frame) {
        shot.seek(frame);
        shot.draw(renderer, settings);
        if (stats == nullptr) continue;
        renderer.wait();
        stats->push_back(renderer.stats());
    }
    return renderer.read();
}

}  // namespace

void run_render(const Request& request) {
    const ShotOptions options(request);
    if (options.light != 0 && !request.has("--mask")) {
        throw UsageError("--light has no effect: it needs --mask");
    }
    Flags flags = request.flags;
    const bool unnamed =
        !request.has("--output") && !request.has("--mask") && !request.has("--stats");
    if (unnamed) flags["--output"] = "gnomon.png";
    const Outputs outputs(flags, {"--output", "--mask", "--stats"});

    Shot shot(request.scene(), options);
    std::vector<renderer::FrameStats> stats;
    const renderer::Picture picture =
        play(shot, options.frames.value_or(1), outputs.wants("--mask"),
             outputs.wants("--stats") ? &stats : nullptr);
    if (outputs.wants("--output")) outputs.write_png("--output", picture, picture.rgba);
    if (outputs.wants("--mask")) outputs.write_png("--mask", picture, picture.mask);
    if (outputs.wants("--stats")) {
        const std::string text = stats_json(stats);
        outputs.write("--stats", std::vector<uint8_t>(text.begin(), text.end()));
    }
    if (unnamed) fmt::print("Wrote gnomon.png\n");
}

void run_check(const Request& request) {
    const ShotOptions options(request);
    const Outputs outputs(request.flags, {"--diff"});
    Shot shot(request.scene(), options);
    const renderer::Picture picture = play(shot, options.frames.value_or(1), true);
    const reference::Truth truth = shot.trace();
    if (outputs.wants("--diff")) {
        outputs.write_png("--diff", picture, reference::difference(truth, picture.mask).rgba);
    }
    const reference::Score score = reference::score(truth, picture.mask);
    fmt::print("{}", request.has("--json") ? score_json(score) : score_table(score));
}

void run_export(const Request& request) {
    const std::optional<scene::Scene> scene = builtin::make(request.scene());
    if (!scene) {
        throw UsageError(
            fmt::format("no built-in scene is named '{}' (see export --help)", request.scene()));
    }
    Flags flags = request.flags;
    flags.try_emplace("--output", request.scene() + ".glb");
    Outputs(flags, {"--output"}).write("--output", scene::encode_glb(*scene));
}

}  // namespace gnomon::cli
