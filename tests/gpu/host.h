// The least host of the Vulkan back end: it draws its cameras' depth and shades nothing.
#pragma once

#include "gpu/buffer.h"
#include "gpu/image.h"
#include "gpu/prober.h"

namespace gnomon::test {

enum class Role {
    Caster,
    Unseen,    // casts, but the cameras look through it
    Receiver,  // casts nothing
    Callback,  // casts, drawn by the host
};

struct Body {
    Role role = Role::Caster;
    CasterId caster;
    CasterOptions options;
    Geometry geometry;
    vulkan::PosedPositions posed;
    Shape shape;
    gpu::Buffer positions;
    gpu::Buffer indices;
    bool present = true;
};

struct Eye {
    Placement placement = aim({1.5, 3.5, 5.5}, {0.0, 0.3, 0.0});
    scene::Camera lens;
    VkExtent2D size{kWidth, kHeight};
};

LightOptions sun_along(const glm::dvec3& direction);
LightOptions spot_at(const glm::dvec3& position, const glm::dvec3& target, double cone_degrees);
LightOptions point_at(const glm::dvec3& position, float range = kUnlimited);

class Host {
public:
    explicit Host(const vulkan::BackendOptions& options = small_backend());
    Host(const Host&) = delete;
    Host& operator=(const Host&) = delete;
    ~Host();

    vulkan::Backend& backend() { return *backend_; }
    Planner& planner() { return backend_->planner(); }
    gpu::Image& depth_image() { return depth_; }

    // A body lives as long as the host. After changing its options or geometry, call `update`.
    Body& add(const Shape& shape, const Placement& placement = {}, Role role = Role::Caster);
    void update(const Body& body);
    void move(Body& body, const Placement& placement);
    // Overwrites the body's own positions, which it casts from once they are its posed ones.
    // The planner is not told.
    void deform(Body& body, const std::vector<glm::vec3>& positions);
    void remove(Body& body);

    LightId add(const LightOptions& light);
    void set(LightId light, const LightOptions& options);
    void remove(LightId light);
    const LightOptions& options(LightId light) const { return lights_.at(light.index); }

    // One frame in three steps, for tests that record the phases themselves. `begin` draws depth,
    // and fills in `planned` and `depths`.
    VkCommandBuffer begin();
    void submit();
    Frame planned;
    std::vector<vulkan::CameraDepth> depths;

    // Whole frames. They wait only for the frame that is frames_in_flight back.
    void frame(int count = 1);
    // Recorded, but never submitted.
    void drop_frame();
    // Waits, so that the statistics are the latest frame's and the next is fitted to what was seen.
    vulkan::GpuStats finish();
    // A frame fitted to what the cameras see.
    void settle();

    // These are of the latest frame. `mask` needs the light to be in `masked`.
    std::vector<float> probe(LightId light, std::span<const Probe> probes);
    float probe(LightId light, const Probe& one) { return probe(light, {&one, 1}).front(); }
    Mask mask(LightId light, uint32_t camera = 0);
    // It knows nothing of layers, alpha or unseen bodies.
    reference::Truth truth(LightId light, uint32_t camera = 0) const;
    // Where a point shows on the screen.
    glm::dvec2 pixel_of(const glm::dvec3& point, uint32_t camera = 0) const;

    std::vector<Eye> eyes{1};  // side by side in one depth image
    std::vector<LightId> masked;
    glm::dvec3 origin{0.0};
    uint32_t update_budget = 0;
    uint32_t noise_index = 0;
    float time_budget_ms = 0.0F;
    float measured_ms = 0.0F;
    bool transparent_receivers = false;
    bool cut = false;  // for the next frame alone
    int callback_draws = 0;

private:
    void draw(VkCommandBuffer commands, const Command& command);
    void draw_body(VkCommandBuffer commands, const Body& body,
                   const glm::dmat4& clip_from_world) const;
    void describe_frame();
    void draw_depth(VkCommandBuffer commands);
    scene::Bounds bounds(bool receivers_only) const;

    std::unique_ptr<vulkan::Backend> backend_;
    Prober prober_;
    gpu::Owned<VkPipelineLayout> layout_;
    gpu::Owned<VkPipeline> pipeline_;
    gpu::Image depth_;
    std::vector<std::unique_ptr<Body>> bodies_;
    std::map<uint32_t, LightOptions> lights_;
    std::vector<Camera> cameras_;
    std::vector<std::unique_ptr<gpu::Commands>> slots_;
    bool has_pages_;
    size_t frames_ = 0;
};

}  // namespace gnomon::test
