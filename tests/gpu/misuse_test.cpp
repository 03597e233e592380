// Each misuse of the back end has its own message, and leaves it able to go on.
#include "gpu/set.h"

namespace gnomon::test {
namespace {

using vulkan::Backend;

Status created(const std::function<void(vulkan::BackendOptions&)>& spoil) {
    vulkan::BackendOptions options = small_backend();
    spoil(options);
    return Backend::create(options).status;
}

#define EXPECT_REFUSED(status, error, words) EXPECT_TRUE(refused(status, Error::error, words))

TEST(MisusedOptions, AreNamed) {
    EXPECT_REFUSED(created([](auto& o) { o.device = VK_NULL_HANDLE; }), InvalidArgument,
                   "the device");
    EXPECT_REFUSED(created([](auto& o) { o.get_instance_proc_addr = nullptr; }), InvalidArgument,
                   "get_instance_proc_addr");
    for (const uint32_t frames : {0U, 9U}) {
        EXPECT_REFUSED(created([&](auto& o) { o.frames_in_flight = frames; }), InvalidArgument,
                       "frames_in_flight");
    }
    EXPECT_REFUSED(created([](auto& o) { o.allocator.release = [](const auto&) {}; }),
                   InvalidArgument, "both allocate and release");
    EXPECT_REFUSED(
        created([](auto& o) { o.planner.conventions.depth_range = DepthRange::MinusOneToOne; }),
        InvalidArgument, "depth range");
    EXPECT_REFUSED(created([](auto& o) { ++o.planner.shader_version; }), InvalidArgument,
                   "another version");
    EXPECT_REFUSED(created([](auto& o) { o.planner.memory_budget = 1000; }), InvalidArgument,
                   "memory_budget");
}

TEST(MisusedCaster, WithNeitherGeometryNorDrawerIsNamed) {
    const std::unique_ptr<Backend> backend = must(Backend::create(small_backend()));
    must(backend->planner().add_caster({}));
    Host host;
    VkCommandBuffer commands = host.begin();
    EXPECT_REFUSED(backend->update(commands, host.planned), InvalidArgument, "set_geometry");
}

class Misuse : public EitherMaps {
protected:
    void TearDown() override {
        host.settle();
        EXPECT_TRUE(is_accurate(host));
    }

    Host host{small_backend(GetParam())};
    Backend& backend = host.backend();
    Body& props = add_set(host);
    LightId sun = add_masked(host, key_lights()[0]);
};

TEST_P(Misuse, PhasesOutOfOrder) {
    VkCommandBuffer commands = host.begin();
    for (const auto phase : {&Backend::mark, &Backend::draw, &Backend::resolve}) {
        EXPECT_REFUSED((backend.*phase)(commands), OutOfOrder, "call update");
    }
    EXPECT_REFUSED(backend.commit(), OutOfOrder, "no frame is open");
    EXPECT_REFUSED(backend.abandon(), OutOfOrder, "no frame is open");
    EXPECT_REFUSED(backend.update(VK_NULL_HANDLE, host.planned), InvalidArgument, "command buffer");
    EXPECT_REFUSED(backend.planner().plan(host.planned).status, OutOfOrder, "back end");

    must(backend.update(commands, host.planned, host.depths));
    EXPECT_REFUSED(backend.update(commands, host.planned, host.depths), OutOfOrder, "still open");
    EXPECT_REFUSED(backend.planner().commit(), OutOfOrder, "back end");
    EXPECT_REFUSED(backend.resolve(commands), OutOfOrder, "draw must come first");
    if (paged()) {
        EXPECT_REFUSED(backend.draw(commands), OutOfOrder, "mark");
    }
    EXPECT_REFUSED(backend.mark(VK_NULL_HANDLE), InvalidArgument, "command buffer");
    must(backend.mark(commands));
    must(backend.draw(commands));
    EXPECT_REFUSED(backend.draw(commands), OutOfOrder, "already recorded");
    EXPECT_REFUSED(backend.commit(), OutOfOrder, "resolve was not recorded");
    must(backend.resolve(commands));
    host.submit();
    must(backend.commit());
}

TEST_P(Misuse, CameraDepths) {
    VkCommandBuffer commands = host.begin();
    const auto with = [&](const std::function<void(vulkan::CameraDepth&)>& spoil) {
        vulkan::CameraDepth depth = host.depths[0];
        spoil(depth);
        return backend.update(commands, host.planned, {&depth, 1});
    };
    const std::array two{host.depths[0], host.depths[0]};
    EXPECT_REFUSED(backend.update(commands, host.planned, two), InvalidArgument, "for each camera");
    EXPECT_REFUSED(backend.update(commands, {}), InvalidArgument, "from 1 to 4 cameras");
    EXPECT_REFUSED(with([](auto& d) { d.view = VK_NULL_HANDLE; }), InvalidArgument, "depth");
    EXPECT_REFUSED(with([](auto& d) { ++d.area.extent.width; }), InvalidArgument, "size");
    EXPECT_REFUSED(with([](auto& d) { d.area.offset.y = -1; }), InvalidArgument, "outside");

    std::vector<LightId> lights(2, sun);
    const auto listing = [&] { return with([&](auto& d) { d.masked_lights = lights; }); };
    EXPECT_REFUSED(listing(), InvalidArgument, "twice");
    lights.resize(vulkan::kMaxMasks + 1);
    EXPECT_REFUSED(listing(), InvalidArgument, "at most 16");
    lights.resize(1);
    ++lights[0].generation;
    EXPECT_REFUSED(listing(), StaleHandle, "LightId");
}

TEST_P(Misuse, MeshesAndAlphaMaps) {
    const std::array<uint32_t, 3> indices{0, 1, 2};
    std::array<float, 9> floats{};
    const auto mesh = [&](const MeshData& data) { return backend.add_mesh(data).status; };
    EXPECT_REFUSED(mesh({std::span(indices).first(2), 3, floats.data()}), InvalidArgument,
                   "three indices");
    EXPECT_REFUSED(mesh({indices, 2, floats.data()}), InvalidArgument, "vertex_count");
    EXPECT_REFUSED(mesh({indices, 3, floats.data(), 3}), InvalidArgument, "in bytes");
    floats[4] = std::nanf("");
    EXPECT_REFUSED(mesh({indices, 3, floats.data()}), InvalidArgument, "NaN");

    const uint8_t texel = 255;
    EXPECT_REFUSED(backend.add_alpha_map({nullptr, 1, 1}).status, InvalidArgument, "texels");
    EXPECT_REFUSED(backend.add_alpha_map({&texel, 0, 1}).status, InvalidArgument, "width");
    EXPECT_REFUSED(backend.set_alpha_map({}, {&texel, 1, 1}), StaleHandle, "AlphaMapId");
    EXPECT_REFUSED(backend.remove_alpha_map({}), StaleHandle, "AlphaMapId");
    EXPECT_REFUSED(backend.remove_mesh({}), StaleHandle, "MeshId");

    const AlphaMapId map = must(backend.add_alpha_map({&texel, 1, 1}));
    const MeshId bare = must(backend.add_mesh({indices, 3}));
    const auto geometry = [&](const Geometry& g, const vulkan::PosedPositions& posed = {}) {
        return backend.set_geometry(props.caster, g, posed);
    };
    EXPECT_REFUSED(backend.set_geometry({}, props.geometry), StaleHandle, "CasterId");
    EXPECT_REFUSED(geometry({}), StaleHandle, "MeshId");
    must(geometry({bare}));
    VkCommandBuffer commands = host.begin();
    EXPECT_REFUSED(backend.update(commands, host.planned, host.depths), InvalidArgument,
                   "no positions");
    must(geometry(props.geometry));
    EXPECT_REFUSED(geometry({bare}, {4096, 10}), InvalidArgument, "stride");
    EXPECT_REFUSED(geometry({bare, 0.5F}, {4096}), InvalidArgument, "uvs or alphas");
    EXPECT_REFUSED(geometry({bare, 0.5F, map}, {4096}), InvalidArgument, "mesh with uvs");
    EXPECT_REFUSED(geometry({props.geometry.mesh, -1.0F}), InvalidArgument, "alpha_cutoff");
    EXPECT_REFUSED(geometry({props.geometry.mesh, 0.0F, map}), InvalidArgument, "cuts nothing");

    must(geometry({props.geometry.mesh, 0.5F, map}));
    EXPECT_REFUSED(backend.remove_mesh(props.geometry.mesh), OutOfOrder, "still uses this mesh");
    EXPECT_REFUSED(backend.remove_alpha_map(map), OutOfOrder, "still uses this alpha map");
    must(backend.remove_mesh(bare));
    EXPECT_REFUSED(geometry({bare}, {4096}), StaleHandle, "MeshId");
}

TEST_P(Misuse, AFilterThatWasLeftOut) {
    LightOptions light = key_lights()[0];
    light.filter.kind = Filter::Hard;
    EXPECT_REFUSED(host.planner().set_light(sun, light), InvalidArgument, "filters");
    light = key_lights()[0];
    light.angular_diameter = 0.01F;
    EXPECT_REFUSED(host.planner().set_light(sun, light), InvalidArgument, "soft_lights");
}

GNOMON_FOR_EITHER_MAPS(Misuse);

}  // namespace
}  // namespace gnomon::test
