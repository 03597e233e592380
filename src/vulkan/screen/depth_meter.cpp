#include "vulkan/screen/depth_meter.h"

#include <bit>

namespace gnomon::vulkan {
namespace {

constexpr uint32_t kMarkCode[] =
#include "mark.spv.inc"
    ;

dvec3 position_of(const Camera& camera) {
    return dvec3(inverse(detail::to_mat(camera.view))[3]);
}

double view_depth(uint32_t word, const Conventions& conventions) {
    const auto z = std::bit_cast<float>(word ^ (word >= 0x80000000 ? 0x80000000 : kNone));
    return conventions.handedness == Handedness::Right ? -z : z;
}

}  // namespace

Status DepthMeter::create(const Pipelines& pipelines) {
    GNOMON_TRY(device_.create_buffer(kMaxCameras * sizeof(DepthSpan), Residence::Gpu, spans_));
    section_ = readback_.add_section(spans_.size);
    return pipelines.make_compute(kMarkCode, mark_);
}

std::span<const Camera> DepthMeter::advise(std::span<const Camera> cameras) {
    advised_.count = std::min<size_t>(cameras.size(), kMaxCameras);
    for (size_t i = 0; i < advised_.count; ++i) {
        Camera& camera = advised_.cameras[i] = cameras[i];
        if (camera.cut || camera.visible_near != 0.0F || camera.visible_far != 0.0F ||
            !sightings_[i]) {
            continue;
        }
        const double moved = distance(position_of(camera), sightings_[i]->position);
        const dvec2 depths = sightings_[i]->depths + dvec2(-moved, moved);
        if (depths.x > -1e15 && depths.y < 1e15) {
            camera.visible_near = static_cast<float>(depths.x);
            camera.visible_far = static_cast<float>(depths.y);
        }
    }
    // The planner refuses more.
    return cameras.size() > kMaxCameras ? cameras
                                        : std::span(advised_.cameras).first(advised_.count);
}

void DepthMeter::begin_frame() {
    shots_[device_.slot()] = advised_;
    for (size_t i = 0; i < advised_.count; ++i) {
        if (advised_.cameras[i].cut) {
            last_cut_[i] = device_.frame();
            sightings_[i].reset();
        }
    }
}

void DepthMeter::record_mark(VkCommandBuffer commands) {
    for (ScreenConstants screen : screens_.all()) {
        const Camera& camera = shots_[device_.slot()].cameras[screen.camera];
        screen.eye_from_pixel =
            to_floats(view_from_pixel(camera, device_.options.planner.conventions));
        screen.spans = spans_.address;
        screens_.dispatch(commands, mark_, screen, {32, 32});
    }
    readback_.send(spans_, spans_.size, section_);
    shots_[device_.slot()].marked = true;
}

void DepthMeter::read(uint64_t frame, uint32_t slot) {
    const Shot& shot = shots_[slot];
    const Conventions& conventions = device_.options.planner.conventions;
    sightings_ = {};
    for (size_t i = 0; shot.marked && i < shot.count; ++i) {
        const auto span = readback_.read<DepthSpan>(slot, section_, i);
        if (span.least_inverted != 0 && frame >= last_cut_[i]) {
            const double a = view_depth(~span.least_inverted, conventions);
            const double b = view_depth(span.greatest, conventions);
            sightings_[i] = {{std::min(a, b), std::max(a, b)}, position_of(shot.cameras[i])};
        }
    }
}

}  // namespace gnomon::vulkan
