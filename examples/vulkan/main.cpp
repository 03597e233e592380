// A forward renderer on Vulkan 1.3, with a depth prepass and skinning in compute.
#include <cstring>

#include <glm/gtc/type_ptr.hpp>

#include "common/run.h"
#include "vulkan/pipelines.h"

namespace example::vulkan {

using namespace gnomon;  // SHADOWS

class Renderer {
public:
    Renderer(const Scene& scene, Settings& settings) : scene_(scene), settings_(settings) {
        const Axes& axes = settings.axes;
        if (axes.minus_one_to_one) {
            fail("Vulkan has only --depth 0..1");
        }
        const size_t maps = settings.choice("--maps", {"rays", "atlas", "paged"});
        upload_scene();
        std::vector<VkDescriptorSetLayout> sets;

        // SHADOWS BEGIN
        gnomon::vulkan::BackendOptions options{device_.instance, device_.physical, device_.handle,
                                               vkGetInstanceProcAddr, kFramesInFlight};
        options.planner.methods = method_bit(Method::Rays) | method_bit(Method::Atlas);
        // Maps alone, with room in the atlas for two cameras.
        if (maps > 0) options.planner = {.memory_budget = 240 << 20, .methods = kMapMethods};
        options.planner.conventions = {DepthRange::ZeroToOne, axes.reversed_z,
                                       gnomon::YAxis(axes.y), Handedness(axes.left_handed)};
        if (maps > 1) options.pages.emplace();
        options.allocator.allocate = [this](const auto& needs, auto properties, auto& to) {
            return device_.heap->allocate(needs, properties, to.memory, to.offset, to.mapped);
        };
        options.allocator.release = [this](auto& a) { device_.heap->release(a.memory, a.offset); };
        options.drawer = [this](VkCommandBuffer commands, const Command& draw) {
            vkCmdBindPipeline(commands, kGraphics, pipelines_.depth);
            vkCmdSetDepthCompareOp(commands, VK_COMPARE_OP_GREATER);
            for (auto id : draw.casters) draw_object(commands, id.index, &draw.clip_from_origin[0]);
        };
        shadows_ = gnomon::vulkan::Backend::create(options).or_else(fail);
        sets.push_back(shadows_->receiver_layout());

        // Added in order, so that each handle's index is the scene's own.
        for (const Light& light : scene.lights) {
            const LightOptions lamp{gnomon::LightType(light.type), vector_from(light.position),
                                    vector_from(light.direction), light.range, light.cone_angle};
            lights_.push_back(shadows_->planner().add_light(lamp).or_else(fail));
        }
        for (size_t i = 0; i < scene.objects.size(); ++i) {
            const Mesh& mesh = scene.meshes[scene.objects[i].mesh];
            const Bounds bounds{vector_from(mesh.min), vector_from(mesh.max)};
            casters_.push_back(shadows_->planner().add_caster({bounds}).or_else(fail));
            if (scene.objects[i].motion == Motion::Displaced) continue;  // left to the drawer
            const MeshData data{mesh.indices, uint32_t(mesh.vertices.size()),
                                &mesh.vertices[0].position.x, sizeof(Vertex)};
            const MeshId copy = shadows_->add_mesh(data).or_else(fail);
            shadows_->set_geometry(casters_[i], {copy}, {posed_[i], sizeof(Vertex)}).or_else(fail);
        }
        // SHADOWS END

        pipelines_ = make_pipelines(device_, sets);
    }

    ~Renderer() { vkDeviceWaitIdle(device_.handle); }

    void draw() {
        VkCommandBuffer commands = device_.begin_frame();
        std::memcpy(worlds_[device_.slot()].mapped, static_cast<const World*>(&scene_),
                    sizeof(World));
        skin(commands);

        transition(commands, depth_, VK_IMAGE_LAYOUT_ATTACHMENT_OPTIMAL);
        vkCmdSetDepthCompareOp(
            commands, settings_.axes.reversed_z ? VK_COMPARE_OP_GREATER : VK_COMPARE_OP_LESS);
        draw_pass(commands, pipelines_.depth);
        transition(commands, depth_, VK_IMAGE_LAYOUT_READ_ONLY_OPTIMAL);

        const auto [width, height] = area_from(0).extent;
        // SHADOWS BEGIN
        std::vector<gnomon::Camera> cameras;
        std::vector<gnomon::vulkan::CameraDepth> depths;
        for (const auto& [view, lens, left] : scene_.cameras) {
            cameras.push_back({matrix_from(&view[0][0]), matrix_from(&lens[0][0]), width, height});
            // Only the sun is masked; the lamps are looked up in the fragment shader.
            depths.push_back({depth_.view, depth_.layout, {lights_.data(), 1}, area_from(left)});
        }
        for (const CasterId id : casters_) {
            const Object& object = scene_.objects[id.index];
            shadows_->planner().move_caster(id, matrix_from(&object.model[0][0])).or_else(fail);
            if (object.deforms()) shadows_->planner().touch_caster(id).or_else(fail);
        }
        shadows_->record(commands, {cameras, {}, Bounds{}}, depths).or_else(fail);
        VkDescriptorSet set = shadows_->receiver_set();
        vkCmdBindDescriptorSets(commands, kGraphics, pipelines_.layout, 0, 1, &set, 0, nullptr);
        // SHADOWS END

        transition(commands, colour_, VK_IMAGE_LAYOUT_ATTACHMENT_OPTIMAL);
        vkCmdSetDepthCompareOp(commands, VK_COMPARE_OP_EQUAL);
        draw_pass(commands, pipelines_.shade);
        device_.submit();
        shadows_->commit().or_else(fail);  // SHADOWS
    }

    std::span<const uint32_t> read() {
        const size_t count = size_t{size_.width} * size_.height;
        const Buffer pixels = device_.make_buffer(count * sizeof(uint32_t));
        const VkBufferImageCopy all{.imageSubresource = {colour_.aspect, 0, 0, 1},
                                    .imageExtent = {size_.width, size_.height, 1}};
        VkCommandBuffer commands = device_.begin_frame();
        transition(commands, colour_, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL);
        vkCmdCopyImageToBuffer(commands, colour_.handle, colour_.layout, pixels.handle, 1, &all);
        barrier(commands);
        device_.submit();
        check(vkDeviceWaitIdle(device_.handle));
        return {static_cast<const uint32_t*>(pixels.mapped), count};
    }

private:
    static constexpr VkPipelineBindPoint kGraphics = VK_PIPELINE_BIND_POINT_GRAPHICS;

    void upload_scene() {
        for (const Mesh& mesh : scene_.meshes) {
            vertices_.push_back(upload(mesh.vertices));
            indices_.push_back(upload(mesh.indices));
        }
        for (const Object& object : scene_.objects) {
            const bool skinned = object.motion == Motion::Skinned;
            posed_.push_back(skinned ? upload(scene_.meshes[object.mesh].vertices).address : 0);
        }
        for (Buffer& world : worlds_) {
            world = device_.make_buffer(sizeof(World));
        }
    }

    template <class T>
    Buffer upload(const std::vector<T>& items) {
        return device_.make_buffer(items.size() * sizeof(T), items.data());
    }

    VkRect2D area_from(int32_t left) const {
        return {{left, 0}, {settings_.width, settings_.height}};
    }

    void push(VkCommandBuffer commands, Constants constants) const {
        constants.world = worlds_[device_.slot()].address;
        vkCmdPushConstants(commands, pipelines_.layout, VK_SHADER_STAGE_ALL, 0, sizeof constants,
                           &constants);
    }

    void skin(VkCommandBuffer commands) const {
        barrier(commands);
        vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipelines_.skin);
        for (uint32_t object = 0; object < posed_.size(); ++object) {
            if (posed_[object] != 0) {
                const uint32_t mesh = scene_.objects[object].mesh;
                const auto count = uint32_t(scene_.meshes[mesh].vertices.size());
                push(commands, {.vertices = vertices_[mesh].address,
                                .posed = posed_[object],
                                .vertex_count = count});
                vkCmdDispatch(commands, (count + 63) / 64, 1, 1);
            }
        }
        barrier(commands);
    }

    void draw_object(VkCommandBuffer commands, uint32_t object, const float* clip_from_world,
                     uint32_t camera = 0) const {
        const uint32_t mesh = scene_.objects[object].mesh;
        push(commands, {.clip_from_world = glm::make_mat4(clip_from_world),
                        .vertices = posed_[object] != 0 ? posed_[object] : vertices_[mesh].address,
                        .object = object,
                        .camera = camera});
        vkCmdBindIndexBuffer(commands, indices_[mesh].handle, 0, VK_INDEX_TYPE_UINT32);
        vkCmdDrawIndexed(commands, uint32_t(scene_.meshes[mesh].indices.size()), 1, 0, 0, 0);
    }

    void draw_pass(VkCommandBuffer commands, VkPipeline pipeline) const {
        const bool shading = pipeline == pipelines_.shade;
        const VkRenderingAttachmentInfo colour{
            .sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
            .imageView = colour_.view,
            .imageLayout = colour_.layout,
            .loadOp = VK_ATTACHMENT_LOAD_OP_CLEAR,
            .clearValue = {.color = {{0.45F, 0.6F, 0.8F, 1.0F}}}};
        const VkRenderingAttachmentInfo depth{
            .sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
            .imageView = depth_.view,
            .imageLayout = depth_.layout,
            .loadOp = shading ? VK_ATTACHMENT_LOAD_OP_LOAD : VK_ATTACHMENT_LOAD_OP_CLEAR,
            .storeOp = shading ? VK_ATTACHMENT_STORE_OP_NONE : VK_ATTACHMENT_STORE_OP_STORE,
            .clearValue = {.depthStencil = {settings_.axes.reversed_z ? 0.0F : 1.0F}}};
        const VkRenderingInfo pass{.sType = VK_STRUCTURE_TYPE_RENDERING_INFO,
                                   .renderArea = {{}, size_},
                                   .layerCount = 1,
                                   .colorAttachmentCount = shading ? 1U : 0U,
                                   .pColorAttachments = &colour,
                                   .pDepthAttachment = &depth};
        vkCmdBeginRendering(commands, &pass);
        vkCmdBindPipeline(commands, kGraphics, pipeline);
        for (uint32_t index = 0; index < scene_.cameras.size(); ++index) {
            const Camera& camera = scene_.cameras[index];
            const glm::mat4 clip_from_world = camera.projection * camera.view;
            const VkRect2D area = area_from(camera.left);
            const auto height = float(size_.height);
            const bool flipped = settings_.axes.y == YAxis::UpFromTop;
            const VkViewport viewport{float(camera.left),
                                      flipped ? height : 0,
                                      float(settings_.width),
                                      flipped ? -height : height,
                                      0,
                                      1};
            vkCmdSetViewport(commands, 0, 1, &viewport);
            vkCmdSetScissor(commands, 0, 1, &area);
            for (uint32_t object = 0; object < scene_.objects.size(); ++object) {
                draw_object(commands, object, &clip_from_world[0][0], index);
            }
        }
        vkCmdEndRendering(commands);
    }

    const Scene& scene_;
    const Settings& settings_;
    const VkExtent2D size_{settings_.picture_width(), settings_.height};
    Device device_;
    Image colour_ = device_.make_image(kColourFormat, size_);
    Image depth_ = device_.make_image(kDepthFormat, size_);
    std::vector<Buffer> vertices_;  // by mesh
    std::vector<Buffer> indices_;
    std::vector<VkDeviceAddress> posed_;  // by object; 0 unless it is skinned
    std::array<Buffer, kFramesInFlight> worlds_;
    Pipelines pipelines_;
    // SHADOWS BEGIN
    std::unique_ptr<gnomon::vulkan::Backend> shadows_;
    std::vector<LightId> lights_;
    std::vector<CasterId> casters_;
    // SHADOWS END
};

}  // namespace example::vulkan

int main(int count, char** words) {
    return example::run<example::vulkan::Renderer>(count, words, {.reversed_z = true});
}
