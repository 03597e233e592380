// Two hosts get the same random edits. One caches and the other redraws everything each frame.
#include "gpu/set.h"

namespace gnomon::test {
namespace {

class EditedWorld {
public:
    EditedWorld(const vulkan::BackendOptions& options, uint32_t seed)
        : host(options),
          random_(seed),
          filters_(options.planner.filters),
          host_draws_(seed % 3 == 0) {
        host.eyes[0].size = {96, 54};
        host.transparent_receivers = seed % 3 == 0;
        host.add(quad(16.0, 16.0), {}, seed % 2 == 0 ? Role::Caster : Role::Receiver);
        alpha_map_ = must(host.backend().add_alpha_map(new_alpha()));
        for (int i = 0; i < 8; ++i) add_body();
        add_key_lights(host);
    }

    // Most frames only move what moved before, so that the static cache comes into use.
    void edit() {
        for (size_t i = 0; i < 2; ++i) {
            if (random_.below(3) > 0) host.move(*bodies_[i], somewhere());
        }
        if (random_.below(2) == 0) edit_casters();
        if (random_.below(8) == 0) edit_lights();
        if (random_.below(8) == 0) edit_view();
        if (random_.below(10) == 0) host.drop_frame();
    }

    Host host;

private:
    Placement somewhere() {
        return {{random_.between(-3.0, 3.0), random_.between(0.2, 2.0), random_.between(-3.0, 2.0)},
                random_.heading(),
                {random_.below(4) == 0 ? -1.0 : 1.0, 1.0, 1.0}};
    }

    AlphaMapData new_alpha() {
        const uint32_t size = 2 + random_.below(5);
        alpha_.resize(size * size);
        for (uint8_t& texel : alpha_) texel = static_cast<uint8_t>(random_.below(256));
        return {alpha_.data(), size, size};
    }

    void add_body() {
        const int kind = random_.below(5);
        const Shape shape = kind == 0   ? quad(2.0, 2.0)
                            : kind == 1 ? sphere(0.5, 8)
                                        : box({1, 1, 0.3});
        Body& body =
            host.add(shape, somewhere(), kind == 4 && host_draws_ ? Role::Callback : Role::Caster);
        if (kind == 0) body.geometry = {body.geometry.mesh, 0.5F, alpha_map_};
        if (kind == 1) body.posed.address = body.positions.address();
        host.update(body);
        bodies_.push_back(&body);
    }

    void edit_casters() {
        Body& body = *random_.pick(bodies_);
        const int kind = random_.below(6);
        if (kind == 0) {
            add_body();
        } else if (kind == 1 && bodies_.size() > 4) {
            host.remove(body);
            std::erase(bodies_, &body);
        } else if (kind == 2) {
            body.options.layers = random_.below(4);
            must(host.planner().set_caster(body.caster, body.options));
        } else if (kind == 3) {
            must(host.backend().set_alpha_map(alpha_map_, new_alpha()));
        } else if (body.posed.address != 0) {
            std::vector<glm::vec3> positions = sphere(0.5, 8).positions;
            const auto squash = static_cast<float>(random_.between(0.2, 1.0));
            for (glm::vec3& position : positions) position.x *= squash;
            host.deform(body, positions);
            must(host.planner().touch_caster(body.caster));
        } else {
            host.move(body, somewhere());
        }
    }

    void edit_lights() {
        const LightId id = random_.pick(host.masked);
        LightOptions light = host.options(id);
        const int kind = random_.below(6);
        if (kind == 0) {
            host.remove(id);
            add_masked(host, random_.pick(key_lights()));
            return;
        }
        if (kind == 1) {
            (light.type == LightType::Sun ? light.direction : light.position)[2] +=
                random_.between(-1.0, 1.0);
        } else if (kind == 2 && light.type != LightType::Sun) {
            light.range = static_cast<float>(random_.between(6.0, 20.0));
            light.cone_angle = static_cast<float>(random_.between(0.8, 3.0));
        } else if (kind == 3) {
            light.layers = 1 + random_.below(3);
        } else if (kind == 4) {
            const auto filter = static_cast<Filter>(random_.below(5));
            if ((filters_ & filter_bit(filter)) != 0) light.filter.kind = filter;
        }
        light.enabled = kind != 5 || !light.enabled;
        host.set(id, light);
    }

    void edit_view() {
        // The host's own drawing rounds differently about each origin, which can flip a texel.
        host.origin = (host_draws_ ? 0.0 : 40.0) * random_.direction();
        Placement& placement = host.eyes[0].placement;
        host.cut = random_.below(4) == 0;
        placement = aim(host.cut ? on_circle(random_.between(0.0, kTau), 6.0, 3.5)
                                 : placement.position + 0.3 * random_.direction(),
                        {});
    }

    Random random_;
    FilterSet filters_;
    bool host_draws_;
    std::vector<uint8_t> alpha_;
    AlphaMapId alpha_map_;
    std::vector<Body*> bodies_;
};

void expect_never_stale(const vulkan::BackendOptions& options, uint32_t seed) {
    EditedWorld cached(options, seed);
    EditedWorld redrawn(options, seed);
    uint64_t cached_triangles = 0;
    uint64_t redrawn_triangles = 0;
    int shadowed_masks = 0;
    constexpr int kFrames = 60;
    for (int frame = 0; frame < kFrames; ++frame) {
        cached.edit();
        redrawn.edit();
        redrawn.host.planner().invalidate();
        cached.host.frame();
        redrawn.host.frame();
        cached_triangles += cached.host.backend().stats().triangles_drawn;
        redrawn_triangles += redrawn.host.backend().stats().triangles_drawn;
        for (const LightId light : cached.host.masked) {
            const Mask mask = cached.host.mask(light);
            ASSERT_EQ(differing(mask, redrawn.host.mask(light)), 0)
                << "seed " << seed << ", frame " << frame << ", light " << light.index;
            shadowed_masks += shadowed(mask) > 0.5 ? 1 : 0;
        }
    }
    EXPECT_GT(shadowed_masks, kFrames);
    EXPECT_LT(cached_triangles, redrawn_triangles);
}

using NeverStale = EitherMaps;

TEST_P(NeverStale, UnderRandomEdits) {
    for (uint32_t seed = 1; seed <= (long_tests() ? 24U : 3U); ++seed) {
        vulkan::BackendOptions options = small_backend(GetParam());
        if (options.pages) options.pages->density = 1.0F;
        options.frames_in_flight = 1 + seed % 3;
        options.planner.static_cache = seed % 3 != 0;
        options.planner.filters |= filter_bit(Filter::Hard);
        if (!paged() && options.planner.static_cache) {
            options.planner.filters |= filter_bit(Filter::Esm);
        }
        expect_never_stale(options, seed);
    }
}

GNOMON_FOR_EITHER_MAPS(NeverStale);

}  // namespace
}  // namespace gnomon::test
