#include "renderer/renderer.h"

#include "renderer/classic_shadows.h"
#include "renderer/debug_pass.h"
#include "renderer/library_shadows.h"
#include "renderer/passes.h"
#include "renderer/post.h"
#include "renderer/tile_labels.h"

namespace gnomon::renderer {
namespace {

void check_settings(const Settings& settings, const scene::Pose& pose) {
    if (settings.width == 0 || settings.height == 0) throw SettingsError("the size is empty");
    if (settings.mask_light && *settings.mask_light >= pose.lights.size()) {
        throw SettingsError("the scene has no light " + std::to_string(*settings.mask_light));
    }
    if (settings.catcher && (settings.mask_light || settings.debug != DebugView::None)) {
        throw SettingsError("a transparent background rules out a mask and a debug view");
    }
    if (settings.catcher && settings.fog > 0.0F)
        throw SettingsError("a transparent background rules out fog");
    if (settings.debug >= DebugView::Levels && settings.shadows != ShadowMode::Gnomon) {
        throw SettingsError("this debug view needs the library's shadows");
    }
}

// Rays are traced within shading, so a budget counts those passes too.
double shadow_ms(const std::vector<double>& pass_ms) {
    return pass_ms.size() == kPassNames.size() ? pass_ms[1] + pass_ms[2] + pass_ms[3] : 0.0;
}

// The image's alpha is the mask, or else the coverage by which its colours are multiplied.
Picture to_picture(VkExtent2D size, std::vector<uint8_t> texels, bool transparent) {
    Picture picture{size.width, size.height, std::move(texels)};
    picture.mask.resize(picture.rgba.size() / 4, 255);
    for (size_t i = 0; i < picture.mask.size(); ++i) {
        uint8_t* texel = &picture.rgba[4 * i];
        if (!transparent) picture.mask[i] = std::exchange(texel[3], 255);
        for (int c = 0; c < 3 && transparent && texel[3] > 0; ++c) {
            texel[c] = static_cast<uint8_t>(std::min(texel[c] * 255 / texel[3], 255));
        }
    }
    return picture;
}

}  // namespace

class Renderer::State {
public:
    State(const gpu::Device& device, const scene::Scene& scene)
        : device_(device), source_(scene), post_(device), slots_{Slot(device), Slot(device)} {}

    void render(const scene::Pose& pose, const scene::PosedCamera& camera, const Settings& settings,
                bool cut, Movable movable) {
        check_settings(settings, pose);
        follow_scene(pose, movable);
        follow_lights(pose.lights.size());
        follow_size({settings.width, settings.height});
        try {
            follow_shadows(pose, settings);
        } catch (...) {
            // The shadows may have missed this pose's changes, and no later pose would repeat them.
            wait();
            shadows_.reset();
            throw;
        }

        const View view(camera, targets_->extent, scene_->placements.bounds());
        measured_ = measured_ && !cut;
        if (!measured_ && shadows_->measures()) {
            submit(pose, view, settings, true);
            wait();
            measured_ = true;
        }
        submit(pose, view, settings, false);
    }

    void wait() {
        for (Slot& slot : slots_) slot.commands.wait();
        if (std::exchange(in_flight_, false)) {
            shadows_->finished();
            pass_ms_ = slots_[slot_].timestamps.milliseconds();
        }
    }

    gpu::Image& image() {
        if (!drawn_) throw std::logic_error("no frame has been rendered");
        return targets_->picture;
    }

    Picture read() {
        wait();
        return to_picture(image().extent(), image().download(device_), transparent_);
    }

    Rect maps_size() const {
        const Planner& planner = library().backend().planner();
        const auto side = static_cast<uint32_t>(std::sqrt(planner.stats().atlas_texels));
        return library().methods().pages && side > 0 ? Rect{0, 0, side, side} : planner.atlas();
    }

    std::vector<Tile> tiles() const {
        std::vector<LightId> lights(frame_data_->light_count());
        for (size_t i = 0; i < lights.size(); ++i) lights[i] = library().light(i);
        return tiles_of(library().backend().planner(), lights);
    }

    scene::Image read_maps(uint32_t longer_side) {
        wait();
        vulkan::Backend& backend = library().backend();
        const Rect atlas = maps_size();
        const Rect part = extent_of(tiles()).value_or(atlas);
        scene::Image picture = debug_->read_maps(backend.receiver_set(), atlas, part, longer_side);
        label_tiles(picture, part, tiles());
        return picture;
    }

    FrameStats stats() const {
        FrameStats stats = shadows_ ? shadows_->stats() : FrameStats{};
        stats.pass_ms = pass_ms_;
        return stats;
    }

    LibraryShadows& library() const {
        auto* library = dynamic_cast<LibraryShadows*>(shadows_.get());
        if (library == nullptr) throw std::logic_error("no frame has used the library");
        return *library;
    }

private:
    struct Slot {
        explicit Slot(const gpu::Device& device)
            : timestamps(device, kPassNames.size()), commands(device) {}

        gpu::Timestamps timestamps;
        gpu::Commands commands;
        bool timed = false;
    };

    void follow_scene(const scene::Pose& pose, Movable movable) {
        if (draws_ && (movable || scene_->placements.fits(pose))) {
            scene_->placements.update(pose, movable);
            draws_->follow();
            return;
        }
        wait();
        shadows_.reset();
        draws_.reset();
        scene_ = std::make_unique<GpuScene>(device_, source_, pose);
        draws_ = std::make_unique<DrawList>(device_, *scene_);
    }

    void follow_lights(size_t count) {
        if (frame_data_ && frame_data_->light_count() == count) return;
        wait();
        shadows_.reset();
        frame_data_ = std::make_unique<FrameData>(device_, count);
        if (targets_) frame_data_->attach(*targets_);
    }

    void follow_size(VkExtent2D size) {
        if (targets_ && targets_->extent.width == size.width &&
            targets_->extent.height == size.height) {
            return;
        }
        wait();
        drawn_ = measured_ = false;
        targets_ = std::make_unique<Targets>(device_, size);
        frame_data_->attach(*targets_);
        post_.attach(*targets_);
    }

    void follow_shadows(const scene::Pose& pose, const Settings& settings) {
        if (!shadows_ || !shadows_->suits(pose, settings)) {
            wait();
            measured_ = false;
            shadows_.reset();
            shadows_ = make_shadows(pose, settings);
            std::vector sets{frame_data_->layout(), scene_->materials.layout()};
            if (shadows_->layout() != VK_NULL_HANDLE) sets.push_back(shadows_->layout());
            passes_ = std::make_unique<Passes>(device_, sets, settings.shadows);
            debug_ = std::make_unique<DebugPass>(device_, sets, settings.shadows);
        }
        shadows_->follow(pose, settings);
    }

    std::unique_ptr<Shadows> make_shadows(const scene::Pose& pose, const Settings& settings) const {
        if (settings.shadows == ShadowMode::Gnomon) {
            try {
                return std::make_unique<LibraryShadows>(device_, *scene_, pose, settings, true);
            } catch (const LimitError&) {
                // The scene may have outgrown the device's buffer, which only rays need.
                if (settings.maps == Maps::Rays) throw;
                return std::make_unique<LibraryShadows>(device_, *scene_, pose, settings, false);
            }
        }
        if (settings.shadows == ShadowMode::Classic) {
            return std::make_unique<ClassicShadows>(device_, *scene_, pose.lights.size());
        }
        return std::make_unique<Shadows>();
    }

    void submit(const scene::Pose& pose, const View& view, const Settings& settings,
                bool measuring) {
        const uint32_t next = (slot_ + 1) % kFramesInFlight;
        Slot& slot = slots_[next];
        VkCommandBuffer commands = slot.commands.begin();
        const double timed_ms = slot.timed ? shadow_ms(slot.timestamps.milliseconds()) : 0.0;
        const FrameInput frame{pose,      view,    settings, next, targets_->depth.view(),
                               measuring, timed_ms};
        record(commands, frame, slot.timestamps);
        slot.timed = !measuring && settings.time_budget_ms > 0.0F;
        frame_data_->write(frame, *shadows_, scene_->placements.bounds(), draws_->has_blended());
        slot.commands.submit();
        shadows_->submitted();
        slot_ = next;
        in_flight_ = true;
        drawn_ = drawn_ || !measuring;
        transparent_ = settings.catcher.has_value();
    }

    // Each span is one of kPassNames.
    void record(VkCommandBuffer commands, const FrameInput& frame, gpu::Timestamps& timestamps) {
        const Settings& settings = frame.settings;
        const bool forward = settings.path == Path::Forward;
        const bool debugging = settings.debug != DebugView::None;
        PassInput input{commands, *targets_, *draws_, frame_data_->set(frame.slot)};
        auto span = [&, name = kPassNames.begin()](const auto& passes) mutable {
            device_.instance().begin_label(commands, (name++)->data());
            passes();
            device_.instance().end_label(commands);
            timestamps.end_span(commands);
        };
        draws_->build(frame.view, frame.slot);
        timestamps.start(commands);
        span([&] {
            scene_->deformer.record(commands, frame.slot);
            if ((forward && !debugging) || frame.measuring) return passes_->draw_depth(input);
            passes_->draw_gbuffer(input);
        });
        span([&] { input.shadows = shadows_->record(commands, frame); });
        if (frame.measuring) return;
        span([&] {
            passes_->draw_veil(input);
            passes_->meter(input);
            if (forward) return passes_->shade_forward(input);
            if (settings.lighting == LightingStage::Fragment)
                return passes_->light_in_fragments(input);
            passes_->light_in_compute(input);
        });
        span([&] {
            passes_->draw_blended(input, settings);
            if (settings.fog > 0.0F) passes_->add_fog(input);
        });
        span([&] {
            post_.record(commands, *targets_, settings.catcher.has_value());
            if (!debugging) return;
            const bool maps = settings.debug == DebugView::Maps;
            debug_->record(input, frame, scene_->placements.bounds(), maps ? maps_size() : Rect{});
        });
    }

    const gpu::Device& device_;
    const scene::Scene& source_;
    Post post_;
    std::unique_ptr<GpuScene> scene_;
    std::unique_ptr<DrawList> draws_;
    std::unique_ptr<FrameData> frame_data_;
    std::unique_ptr<Targets> targets_;
    std::unique_ptr<Shadows> shadows_;
    std::unique_ptr<Passes> passes_;
    std::unique_ptr<DebugPass> debug_;
    std::vector<double> pass_ms_;
    uint32_t slot_ = 0;  // the latest frame's
    bool in_flight_ = false;
    bool measured_ = false;
    bool drawn_ = false;
    bool transparent_ = false;
    // Last, so that destroying them waits for the GPU before anything else goes.
    std::array<Slot, kFramesInFlight> slots_;
};

Renderer::Renderer(const gpu::Device& device, const scene::Scene& scene)
    : state_(std::make_unique<State>(device, scene)) {}

Renderer::~Renderer() = default;

void Renderer::render(const scene::Pose& pose, const scene::PosedCamera& camera,
                      const Settings& settings, bool cut, Movable movable) {
    state_->render(pose, camera, settings, cut, movable);
}

void Renderer::wait() {
    state_->wait();
}

Picture Renderer::read() {
    return state_->read();
}

FrameStats Renderer::stats() const {
    return state_->stats();
}

gpu::Image& Renderer::image() {
    return state_->image();
}

const Methods& Renderer::methods() const {
    return state_->library().methods();
}

Rect Renderer::maps_size() const {
    return state_->maps_size();
}

std::vector<Tile> Renderer::tiles() const {
    return state_->tiles();
}

scene::Image Renderer::read_maps(uint32_t longer_side) {
    return state_->read_maps(longer_side);
}

vulkan::Backend& Renderer::backend() {
    return state_->library().backend();
}

}  // namespace gnomon::renderer
