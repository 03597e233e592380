#include "renderer/renderer.h"

#include "renderer/classic_shadows.h"
#include "renderer/library_shadows.h"
#include "renderer/passes.h"
#include "renderer/post.h"

namespace gnomon::renderer {

class Renderer::State {
public:
    State(const gpu::Device& device, const scene::Scene& scene)
        : device_(device), source_(scene), post_(device), slots_{Slot(device), Slot(device)} {}

    void render(const scene::Pose& pose, const scene::PosedCamera& camera, const Settings& settings,
                bool cut) {
        if (settings.width == 0 || settings.height == 0) throw SettingsError("the size is empty");
        if (settings.mask_light && *settings.mask_light >= pose.lights.size()) {
            throw SettingsError("the scene has no light " + std::to_string(*settings.mask_light));
        }
        follow_scene(pose);
        follow_size({settings.width, settings.height});
        follow_shadows(pose, settings);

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

    Picture read() {
        if (!drawn_) throw std::logic_error("no frame has been rendered");
        wait();
        Picture picture{targets_->extent.width, targets_->extent.height,
                        targets_->picture.download(device_)};
        picture.mask.resize(picture.rgba.size() / 4);
        for (size_t i = 0; i < picture.mask.size(); ++i) {
            picture.mask[i] = std::exchange(picture.rgba[4 * i + 3], 255);
        }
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
    };

    void follow_scene(const scene::Pose& pose) {
        if (frame_data_ && frame_data_->light_count() == pose.lights.size() &&
            scene_->placements.fits(pose)) {
            scene_->placements.update(pose);
            return;
        }
        wait();
        shadows_.reset();
        targets_.reset();
        frame_data_.reset();
        scene_ = std::make_unique<GpuScene>(device_, source_, pose);
        draws_ = std::make_unique<DrawList>(device_, *scene_);
        frame_data_ = std::make_unique<FrameData>(device_, pose.lights.size());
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
        }
        shadows_->follow(pose, settings);
    }

    std::unique_ptr<Shadows> make_shadows(const scene::Pose& pose, const Settings& settings) const {
        if (settings.shadows == ShadowMode::Gnomon) {
            return std::make_unique<LibraryShadows>(device_, *scene_, pose, settings);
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
        const FrameInput frame{pose, view, settings, next, targets_->depth.view(), measuring};
        record(slot.commands.begin(), frame, slot.timestamps);
        frame_data_->write(frame, *shadows_);
        slot.commands.submit();
        shadows_->submitted();
        slot_ = next;
        in_flight_ = true;
        drawn_ = drawn_ || !measuring;
    }

    // Each span is one of kPassNames.
    void record(VkCommandBuffer commands, const FrameInput& frame, gpu::Timestamps& timestamps) {
        const bool forward = frame.settings.path == Path::Forward;
        PassInput input{commands, *targets_, *draws_, frame_data_->set(frame.slot)};
        draws_->build(frame.view, frame.slot);
        timestamps.start(commands);
        scene_->deformer.record(commands, frame.slot);
        if (forward || frame.measuring) {
            passes_->draw_depth(input);
        } else {
            passes_->draw_gbuffer(input);
        }
        timestamps.end_span(commands);

        input.shadows = shadows_->record(commands, frame);
        timestamps.end_span(commands);
        if (frame.measuring) return;

        passes_->meter(input);
        if (forward) {
            passes_->shade_forward(input);
        } else if (frame.settings.lighting == LightingStage::Fragment) {
            passes_->light_in_fragments(input);
        } else {
            passes_->light_in_compute(input);
        }
        timestamps.end_span(commands);
        passes_->draw_blended(input);
        timestamps.end_span(commands);
        post_.record(commands, *targets_);
        timestamps.end_span(commands);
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
    std::vector<double> pass_ms_;
    uint32_t slot_ = 0;  // the latest frame's
    bool in_flight_ = false;
    bool measured_ = false;
    bool drawn_ = false;
    // Last, so that destroying them waits for the GPU before anything else goes.
    std::array<Slot, kFramesInFlight> slots_;
};

Renderer::Renderer(const gpu::Device& device, const scene::Scene& scene)
    : state_(std::make_unique<State>(device, scene)) {}

Renderer::~Renderer() = default;

void Renderer::render(const scene::Pose& pose, const scene::PosedCamera& camera,
                      const Settings& settings, bool cut) {
    state_->render(pose, camera, settings, cut);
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

vulkan::Backend& Renderer::backend() {
    return state_->library().backend();
}

LightId Renderer::light_id(size_t light) const {
    return state_->library().light(light);
}

CasterId Renderer::caster_id(size_t instance) const {
    return state_->library().caster(instance);
}

}  // namespace gnomon::renderer
