// Whatever the host does, the atlas ends up as a full redraw would leave it.
//
// A twin planner hears the same edits but is invalidated before every frame, so its plans name the
// views that are wanted now. Every caster is drawn into those, listed or not.
#include "core/cpu_host.h"
#include "core/random_scene.h"

namespace gnomon::test {
namespace {

class Twins {
public:
    Twins(uint32_t seed, bool static_cache)
        : dice_(seed),
          options_{.conventions = kVulkanConventions,
                   .memory_budget = kMebibyte,
                   .static_cache = static_cache,
                   .min_tile = 16,
                   .eviction_frames = 20},
          cached_(must(Planner::create(options_))),
          fresh_(must(Planner::create(options_))),
          host_(cached_->atlas()),
          truth_(cached_->atlas()),
          shots_{random_shot(dice_), random_shot(dice_)} {
        for (int i = 0; i < 12; ++i) {
            add_caster();
        }
        for (int i = 0; i < 3; ++i) {
            add_light();
        }
    }

    // Spells of upheaval, of casters alone changing, and of rest, in which movers settle.
    void run(int frames) {
        for (int frame = 0; frame < frames && !testing::Test::HasFailure(); ++frame) {
            SCOPED_TRACE(frame);
            if (frame % 40 == 0) {
                pace_ = dice_.below(4);
                frame_.update_budget = dice_.one_in(3) ? 1 + dice_.below(4) : 0;
            }
            edit();
            plan_and_draw();
        }
    }

    uint32_t views_compared = 0;
    uint32_t copies = 0;
    uint32_t degraded_frames = 0;

private:
    struct Caster {
        CasterId id;
        CasterOptions options;
        std::vector<dvec3> points;
    };
    struct Light {
        LightId id;
        LightOptions options;
    };

    template <class Call>
    void both(const Call& call) {
        must(call(*cached_));
        must(call(*fresh_));
    }

    void edit() {
        for (uint32_t edits = pace_ == 0 ? 0 : dice_.below(pace_ + 1); edits > 0; --edits) {
            edit_casters();
        }
        if (pace_ >= 2 && dice_.one_in(pace_ == 2 ? 8 : 2)) {
            edit_lights();
        }
        if (pace_ >= 2 && dice_.one_in(3)) {
            edit_frame();
        }
    }

    void add_caster() {
        const CasterOptions options = random_caster(dice_);
        must(fresh_->add_caster(options));
        casters_.push_back({must(cached_->add_caster(options)), options, cloud_of(options, 0)});
    }

    void edit_casters() {
        const uint32_t kind = dice_.below(10);
        if (casters_.size() < 3 || (kind == 0 && casters_.size() < 20)) {
            add_caster();
            return;
        }
        // The first few change most, so that the others come to rest.
        Caster& caster = casters_[dice_.below(dice_.one_in(4) ? casters_.size() : 3)];
        CasterOptions& options = caster.options;
        if (kind == 1) {
            both([&](Planner& p) { return p.remove_caster(caster.id); });
            casters_.erase(casters_.begin() + (&caster - casters_.data()));
            return;
        }
        if (kind == 2) {
            options.layers = dice_.below(4);
        } else if (kind == 3) {
            options.last_cascade = dice_.one_in(2) ? 255 : dice_.below(3);
        } else if (kind == 4) {
            options = random_caster(dice_);
        } else if (kind > 5) {
            options.transform =
                matrix_of(mat_of(at(dice_.within(0.3))) * mat_of(options.transform));
        }
        both([&](Planner& p) { return p.set_caster(caster.id, options); });
        if (kind >= 4) {
            caster.points = cloud_of(options, dice_.below(100));
        }
        if (kind == 5) {
            both([&](Planner& p) { return p.touch_caster(caster.id); });
        }
    }

    void add_light() {
        const LightOptions options = random_light(dice_);
        must(fresh_->add_light(options));
        lights_.push_back({must(cached_->add_light(options)), options});
    }

    void edit_lights() {
        const uint32_t kind = dice_.below(14);
        if (lights_.empty() || (kind < 2 && lights_.size() < 8)) {
            add_light();
            return;
        }
        Light& light = dice_.among(lights_);
        if (kind == 2) {
            both([&](Planner& p) { return p.remove_light(light.id); });
            lights_.erase(lights_.begin() + (&light - lights_.data()));
            return;
        }
        change(light.options, kind);
        both([&](Planner& p) { return p.set_light(light.id, light.options); });
    }

    void change(LightOptions& light, uint32_t kind) {
        const LightOptions other = random_light(dice_);
        if (kind == 3) {
            light = other;
        } else if (kind == 4) {
            light.enabled = !light.enabled;
        } else if (kind == 5) {
            light.direction = other.direction;
        } else if (kind == 6 && light.type != LightType::Sun) {
            light.range = other.range;
        } else if (kind == 7) {
            light.resolution = other.resolution;
            light.priority = other.priority;
        } else if (kind == 8) {
            light.layers = other.layers;
        } else if (kind == 9) {
            light.update = static_cast<Update>(dice_.one_in(2) ? 0 : dice_.below(3));
        } else if (kind == 10) {
            light.radius = light.angular_diameter = 0.0F;
            light.filter.kind = static_cast<Filter>(dice_.below(options_.static_cache ? 5 : 4));
        } else if (kind == 11) {
            light.cone_angle = other.cone_angle;
            light.radius *= 0.5F;
        } else {
            light.position = other.position;
        }
    }

    void edit_frame() {
        Shot& shot = dice_.among(shots_);
        const uint32_t kind = dice_.below(9);
        if (kind == 0) {
            shot = random_shot(dice_);
        } else if (kind == 1) {
            frame_.origin = vector_from(dice_.within(10.0));
        } else if (kind == 2) {
            camera_count_ = 1 + dice_.below(2);
        } else if (kind == 3) {
            seen_from_ = dice_.one_in(2) ? 0.0F : static_cast<float>(dice_.between(1.0, 6.0));
        } else if (kind == 4) {
            shots_[1] = shots_[0];  // a stereo pair
            shots_[1].eye += dice_.within(0.05);
        } else {
            shot.eye += dice_.within(0.5);
            shot.forward = glm::normalize(shot.forward + dice_.within(0.4));
        }
    }

    void plan_and_draw() {
        std::array cameras{shots_[0].camera(), shots_[1].camera()};
        cameras[0].visible_near = seen_from_;
        cameras[0].visible_far = 3.0F * seen_from_;
        frame_.cameras = std::span(cameras).first(camera_count_);
        const Plan plan = must(cached_->plan(frame_));
        Frame unlimited = frame_;
        unlimited.update_budget = 0;
        fresh_->invalidate();
        const Plan full = must(fresh_->plan(unlimited));
        must(fresh_->commit());
        check_form(plan);

        const bool dropped = pace_ != 0 && dice_.one_in(12);
        const size_t count = plan.commands.size();
        execute(host_, plan.commands.first(dropped ? dice_.below(count + 1) : count), false);
        if (!dropped && cached_->stats().views_deferred == 0) {
            execute(truth_, full.commands, true);
            compare();
        }
        if (dice_.one_in(6)) {
            edit();
        }
        must(dropped ? cached_->abandon() : cached_->commit());
    }

    void check_form(const Plan& plan) {
        int switches = 0;
        for (size_t i = 0; i < plan.commands.size(); ++i) {
            const Command& command = plan.commands[i];
            switches += i > 0 && command.target != plan.commands[i - 1].target ? 1 : 0;
            copies += command.kind == CommandKind::Copy ? 1 : 0;
            ASSERT_TRUE(inside(command.scissor, command.viewport));
            ASSERT_TRUE(options_.static_cache || command.target == Target::Atlas);
        }
        ASSERT_LE(switches, 3);
        ASSERT_LE(plan.receiver_bytes.size(), cached_->receiver_capacity());
        degraded_frames += cached_->stats().lights_degraded > 0 ? 1 : 0;
    }

    const LightOptions& options_of(LightId id) const {
        return std::find_if(lights_.begin(), lights_.end(), [&](auto& l) { return l.id == id; })
            ->options;
    }

    void execute(CpuHost& host, std::span<const Command> commands, bool unlisted_too) {
        for (const Command& command : commands) {
            if (command.kind != CommandKind::Draw) {
                host.fill(command);
                continue;
            }
            const LightOptions& light = options_of(command.light);
            const dmat4& matrix = matrices_.from_world(command, point_of(frame_.origin));
            for (const Caster& caster : casters_) {
                // Which cascade a view is, only the list tells.
                const bool capped =
                    light.type == LightType::Sun && caster.options.last_cascade < 255;
                const bool casts = (caster.options.layers & light.layers) != 0 && !capped;
                if (!(unlisted_too && casts) && !lists(command, caster.id)) {
                    continue;
                }
                for (const dvec3& point : caster.points) {
                    if (glm::distance(point, point_of(light.position)) <= light.range) {
                        host.draw(command, matrix * dvec4(point, 1.0));
                    }
                }
            }
        }
    }

    void compare() {
        for (const ViewInfo& view : views_of(*fresh_)) {
            if (view.active && options_of(view.light).update != Update::OnRequest) {
                ASSERT_TRUE(host_.matches(truth_, view.rect))
                    << "light " << view.light.index << ", view " << view.index;
                ++views_compared;
            }
        }
        std::vector<Rect> rects;
        for (const ViewInfo& view : views_of(*cached_)) {
            rects.push_back(view.rect);
        }
        ASSERT_TRUE(apart_within(rects, cached_->atlas()));
    }

    Dice dice_;
    PlannerOptions options_;
    std::unique_ptr<Planner> cached_;
    std::unique_ptr<Planner> fresh_;
    CpuHost host_;
    CpuHost truth_;
    ViewMatrices matrices_;
    std::vector<Caster> casters_;
    std::vector<Light> lights_;
    std::array<Shot, 2> shots_;
    size_t camera_count_ = 1;
    float seen_from_ = 0.0F;
    Frame frame_;
    uint32_t pace_ = 0;
};

class NeverStale : public testing::TestWithParam<bool> {};

TEST_P(NeverStale, UnderRandomEdits) {
    const bool static_cache = GetParam();
    uint32_t compared = 0;
    uint32_t copies = 0;
    uint32_t degraded_frames = 0;
    for (uint32_t seed = 0; seed < (static_cache ? 8U : 3U); ++seed) {
        SCOPED_TRACE(seed);
        Twins twins(seed, static_cache);
        twins.run(600);
        compared += twins.views_compared;
        copies += twins.copies;
        degraded_frames += twins.degraded_frames;
    }
    // The edits did reach what they are meant to test.
    EXPECT_GT(compared, 5000U);
    EXPECT_GT(degraded_frames, 300U);
    EXPECT_EQ(copies > 1000, static_cache);
}

INSTANTIATE_TEST_SUITE_P(WithAndWithoutCache, NeverStale, testing::Bool());

}  // namespace
}  // namespace gnomon::test
