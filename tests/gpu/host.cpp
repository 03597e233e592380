#include "gpu/host.h"

#include <glm/ext/matrix_transform.hpp>
#include <glm/gtc/type_ptr.hpp>

#include "renderer/library_scene.h"
#include "renderer/view.h"

namespace gnomon::test {
namespace {

using renderer::to_matrix;
using renderer::to_vector;

constexpr uint32_t kBodyCode[] =
#include "body.spv.inc"
    ;

std::unique_ptr<vulkan::Backend> backend_for(vulkan::BackendOptions options,
                                             vulkan::CasterDrawer drawer) {
    options.drawer = std::move(drawer);
    return must(vulkan::Backend::create(options));
}

glm::dmat4 world_of(const Body& body) {
    return glm::make_mat4(body.options.transform.data());
}

scene::Bounds bounds_of(const Shape& shape) {
    scene::Bounds bounds;
    for (const glm::vec3& position : shape.positions) bounds.add(position);
    return bounds;
}

glm::dmat4 clip_from_world(const Camera& camera) {
    return glm::make_mat4(camera.projection.data()) * glm::make_mat4(camera.view.data());
}

scene::PosedLight posed_light(const LightOptions& light) {
    return {.light = {.type = static_cast<scene::LightType>(light.type),
                      .range = light.range,
                      .outer_cone = 0.5 * light.cone_angle},
            .position = glm::make_vec3(light.position.data()),
            .direction = glm::normalize(glm::make_vec3(light.direction.data())),
            .angular_diameter = light.angular_diameter,
            .radius = light.radius};
}

}  // namespace

LightOptions sun_along(const glm::dvec3& direction) {
    return {.direction = to_vector(direction)};
}

LightOptions spot_at(const glm::dvec3& position, const glm::dvec3& target, double cone_degrees) {
    return {.type = LightType::Spot,
            .position = to_vector(position),
            .direction = to_vector(target - position),
            .cone_angle = static_cast<float>(glm::radians(cone_degrees))};
}

LightOptions point_at(const glm::dvec3& position, float range) {
    return {.type = LightType::Point, .position = to_vector(position), .range = range};
}

Host::Host(const vulkan::BackendOptions& options)
    : backend_(backend_for(options, std::bind_front(&Host::draw, this))),
      prober_(*backend_),
      layout_(gpu::make_pipeline_layout(device(), {}, sizeof(glm::mat4))),
      pipeline_(gpu::make_graphics_pipeline(
          device(), {.layout = layout_,
                     .vertex = kBodyCode,
                     .streams = {{{{VK_FORMAT_R32G32B32_SFLOAT, sizeof(glm::vec3)}}}},
                     .depth = gpu::Depth::Write})),
      slots_(options.frames_in_flight),
      has_pages_(options.pages.has_value()) {
    for (auto& slot : slots_) slot = std::make_unique<gpu::Commands>(device());
}

Host::~Host() = default;

Body& Host::add(const Shape& shape, const Placement& placement, Role role) {
    Body& body = *bodies_.emplace_back(std::make_unique<Body>());
    body.role = role;
    body.shape = shape;
    body.options = {renderer::to_bounds(bounds_of(shape)), to_matrix(placement.matrix())};
    body.positions = gpu::upload(device(), shape.positions, VK_BUFFER_USAGE_VERTEX_BUFFER_BIT);
    body.indices = gpu::upload(device(), shape.indices, VK_BUFFER_USAGE_INDEX_BUFFER_BIT);
    if (role == Role::Receiver) return body;
    body.caster = must(planner().add_caster(body.options));
    if (role == Role::Callback) return body;
    body.geometry.mesh =
        must(backend_->add_mesh({.indices = shape.indices,
                                 .vertex_count = static_cast<uint32_t>(shape.positions.size()),
                                 .positions = &shape.positions[0].x,
                                 .uvs = &shape.uvs[0][0].x}));
    update(body);
    return body;
}

void Host::update(const Body& body) {
    must(planner().set_caster(body.caster, body.options));
    if (body.geometry.mesh) must(backend_->set_geometry(body.caster, body.geometry, body.posed));
}

void Host::move(Body& body, const Placement& placement) {
    body.options.transform = to_matrix(placement.matrix());
    must(planner().move_caster(body.caster, body.options.transform));
}

void Host::deform(Body& body, const std::vector<glm::vec3>& positions) {
    body.shape.positions = positions;
    device().wait_idle();
    gpu::submit_now(device(), [&](VkCommandBuffer commands) {
        vkCmdUpdateBuffer(commands, body.positions, 0, positions.size() * sizeof(glm::vec3),
                          positions.data());
    });
}

void Host::remove(Body& body) {
    body.present = false;
    must(planner().remove_caster(body.caster));
    if (body.geometry.mesh) must(backend_->remove_mesh(body.geometry.mesh));
}

LightId Host::add(const LightOptions& light) {
    const LightId id = must(planner().add_light(light));
    lights_[id.index] = light;
    return id;
}

void Host::set(LightId light, const LightOptions& options) {
    must(planner().set_light(light, options));
    lights_[light.index] = options;
}

void Host::remove(LightId light) {
    must(planner().remove_light(light));
    std::erase(masked, light);
}

scene::Bounds Host::bounds(bool receivers_only) const {
    scene::Bounds all;
    for (const auto& body : bodies_) {
        if (!body->present || (receivers_only && body->role != Role::Receiver)) continue;
        const scene::Bounds box = renderer::transformed(bounds_of(body->shape), world_of(*body));
        all = {glm::min(all.min, box.min), glm::max(all.max, box.max)};
    }
    return all;
}

void Host::describe_frame() {
    cameras_.clear();
    depths.clear();
    VkExtent2D whole{};
    for (const Eye& eye : eyes) {
        const renderer::View view({eye.lens, eye.placement.matrix()}, eye.size, bounds(false));
        cameras_.push_back({.view = to_matrix(view.view_from_world),
                            .projection = to_matrix(view.projection),
                            .width = eye.size.width,
                            .height = eye.size.height,
                            .cut = cut});
        depths.push_back(
            {.masked_lights = masked, .area = {{static_cast<int32_t>(whole.width), 0}, eye.size}});
        whole = {whole.width + eye.size.width, std::max(whole.height, eye.size.height)};
    }
    cut = false;
    if (whole.width != depth_.extent().width || whole.height != depth_.extent().height) {
        device().wait_idle();
        depth_ = {device(),
                  {gpu::kDepthFormat, whole,
                   VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT | VK_IMAGE_USAGE_SAMPLED_BIT |
                       VK_IMAGE_USAGE_TRANSFER_SRC_BIT}};
    }
    for (vulkan::CameraDepth& depth : depths) {
        depth.view = depth_.view();
        depth.transparent_receivers = transparent_receivers;
    }
    planned = {.cameras = cameras_,
               .origin = to_vector(origin),
               .update_budget = update_budget,
               .noise_index = noise_index,
               .time_budget_ms = time_budget_ms,
               .measured_ms = measured_ms};
    if (const scene::Bounds receivers = bounds(true); !receivers.empty()) {
        planned.receivers = renderer::to_bounds(receivers);
    }
}

void Host::draw_body(VkCommandBuffer commands, const Body& body,
                     const glm::dmat4& clip_from_world) const {
    VkBuffer positions = body.positions;
    const VkDeviceSize start = 0;
    vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline_);
    vkCmdSetCullMode(commands, VK_CULL_MODE_NONE);
    vkCmdSetFrontFace(commands, VK_FRONT_FACE_COUNTER_CLOCKWISE);
    vkCmdBindVertexBuffers(commands, 0, 1, &positions, &start);
    vkCmdBindIndexBuffer(commands, body.indices, 0, VK_INDEX_TYPE_UINT32);
    gpu::push_constants(commands, layout_, glm::mat4(clip_from_world * world_of(body)));
    vkCmdDrawIndexed(commands, static_cast<uint32_t>(body.shape.indices.size()), 1, 0, 0, 0);
}

void Host::draw_depth(VkCommandBuffer commands) {
    depth_.overwrite(commands, gpu::kDepthTarget);
    {
        const gpu::Rendering rendering(commands, depth_.extent(), {}, {depth_.view()});
        for (size_t i = 0; i < eyes.size(); ++i) {
            const VkRect2D& area = depths[i].area;
            const glm::vec3 place(area.offset.x, area.extent.width, area.extent.height);
            const VkViewport viewport{place.x, 0.0F, place.y, place.z, 0.0F, 1.0F};
            vkCmdSetViewport(commands, 0, 1, &viewport);
            vkCmdSetScissor(commands, 0, 1, &area);
            for (const auto& body : bodies_) {
                if (body->present && body->role != Role::Unseen) {
                    draw_body(commands, *body, clip_from_world(cameras_[i]));
                }
            }
        }
    }
    depth_.use(commands, gpu::kDepthRead);
}

void Host::draw(VkCommandBuffer commands, const Command& command) {
    const glm::dmat4 clip_from_origin(glm::make_mat4(command.clip_from_origin.data()));
    for (const auto& body : bodies_) {
        if (std::ranges::count(command.casters, body->caster) > 0) {
            draw_body(commands, *body, glm::translate(clip_from_origin, -origin));
            ++callback_draws;
        }
    }
}

VkCommandBuffer Host::begin() {
    describe_frame();
    VkCommandBuffer commands = slots_[frames_ % slots_.size()]->begin();
    draw_depth(commands);
    return commands;
}

void Host::submit() {
    slots_[frames_++ % slots_.size()]->submit();
}

void Host::frame(int count) {
    for (int i = 0; i < count; ++i) {
        VkCommandBuffer commands = begin();
        must(backend_->record(commands, planned, depths));
        submit();
        must(backend_->commit());
    }
}

void Host::drop_frame() {
    VkCommandBuffer commands = begin();
    must(backend_->record(commands, planned, depths));
    must(backend_->abandon());
}

vulkan::GpuStats Host::finish() {
    for (const auto& slot : slots_) slot->wait();
    must(backend_->frames_finished());
    return backend_->stats();
}

void Host::settle() {
    cut = true;
    frame();
    finish();
    frame();
}

std::vector<float> Host::probe(LightId light, std::span<const Probe> probes) {
    const LightOptions& shown = options(light);
    const bool sized = shown.radius + shown.angular_diameter > 0.0F;
    const Code code{filter_bit(shown.filter.kind), sized && shown.filter.kind == Filter::Pcf,
                    has_pages_, (backend_->methods() & method_bit(Method::Rays)) != 0};
    return prober_.run(light, code, probes, glm::make_vec3(planned.origin.data()));
}

Mask Host::mask(LightId light, uint32_t camera) {
    const auto [width, height] = eyes[camera].size;
    std::vector<Probe> probes(width * height, {.camera = camera});
    for (uint32_t i = 0; i < probes.size(); ++i) {
        probes[i].pixel =
            glm::vec2(glm::uvec2(depths[camera].area.offset.x + i % width, i / width)) + 0.5F;
    }
    Mask mask;
    for (const float visibility : prober_.run(light, {}, probes, origin)) {
        mask.push_back(static_cast<uint8_t>(std::lround(255.0F * visibility)));
    }
    return mask;
}

reference::Truth Host::truth(LightId light, uint32_t camera) const {
    scene::Scene scene{.materials = {{.double_sided = true}}};
    scene::Pose pose;
    for (const auto& body : bodies_) {
        if (!body->present) continue;
        pose.instances.push_back({.primitive = static_cast<int>(scene.primitives.size()),
                                  .world = world_of(*body),
                                  .bounds = bounds_of(body->shape),
                                  .casts_shadow = body->role != Role::Receiver});
        scene.primitives.push_back(body->shape);
    }
    const Eye& eye = eyes[camera];
    return reference::Tracer(scene, pose)
        .trace({eye.lens, eye.placement.matrix()}, posed_light(options(light)),
               static_cast<int>(eye.size.width), static_cast<int>(eye.size.height));
}

glm::dvec2 Host::pixel_of(const glm::dvec3& point, uint32_t camera) const {
    const Camera& shown = cameras_.at(camera);
    const glm::dvec4 clip = clip_from_world(shown) * glm::dvec4(point, 1.0);
    return (0.5 * glm::dvec2(clip) / clip.w + 0.5) * glm::dvec2(shown.width, shown.height) +
           glm::dvec2(depths[camera].area.offset.x, 0.0);
}

}  // namespace gnomon::test
