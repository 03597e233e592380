// Every filter and command shader, executed in each language on the same inputs.
#include <gtest/gtest.h>
#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>
#include <glm/gtc/type_ptr.hpp>

#include "shaders/runners.h"

namespace gnomon::test {
namespace {

using shaders::CommandShader;
using shaders::Language;

constexpr glm::dvec4 kBalls[] = {{-0.8, 0.7, 0.3, 0.6}, {0.9, 1.5, -0.4, 0.5}};  // and their radii

// A square of 64 pixels for each light, over the ground beneath the balls. Rows take turns with
// the ways to make a receiver.
constexpr Rect kProbes{0, 0, 192, 64};
constexpr const char* kProbe = R"(
float gnomon_depth(vec2 pixel) {
    vec2 place = (fract(pixel / 64.0) - 0.5) * 5.0;
    vec3 position = vec3(place.x, 0.0, place.y);
    vec3 normal = gnomon_geometric_normal(vec3(1.0, 0.0, 0.0), vec3(0.0, 0.0, 1.0), vec3(0.6, 0.8, 0.0));
    GnomonReceiver receiver = gnomon_receiver(position, normal, pixel, 0u);
    if (uint(pixel.y) % 8u == 1u) {
        receiver = gnomon_volume_receiver(position + 0.05 * normal, pixel, 0u);
    }
    return gnomon_visibility(uint(pixel.x) / 64u, receiver);
}
)";

// Draws the balls, and perhaps the ground, by casting a ray through each texel.
void draw_balls(const Command& draw, bool ground, Depths& atlas) {
    const glm::dmat4 to_clip = glm::make_mat4(draw.clip_from_origin.data());
    const glm::dmat4 from_clip = glm::inverse(to_clip);
    const Rect& view = draw.viewport;
    for (uint32_t i = 0; i < view.width * view.height; ++i) {
        const glm::uvec2 texel(i % view.width, i / view.width);
        const glm::dvec2 clip =
            2.0 * (glm::dvec2(texel) + 0.5) / glm::dvec2(view.width, view.height) - 1.0;
        const auto at_depth = [&](double depth) {
            const glm::dvec4 point = from_clip * glm::dvec4(clip, depth, 1.0);
            return glm::dvec3(point) / point.w;
        };
        const glm::dvec3 start = at_depth(1.0);
        const glm::dvec3 way = glm::normalize(at_depth(0.5) - start);
        double nearest = ground && way.y < 0.0 ? -start.y / way.y : INFINITY;
        for (const glm::dvec4& ball : kBalls) {
            const double along = glm::dot(glm::dvec3(ball) - start, way);
            const double miss = glm::distance(start + along * way, glm::dvec3(ball));
            if (along > 0.0 && miss < ball.w) {
                nearest = std::min(nearest, along - std::sqrt(ball.w * ball.w - miss * miss));
            }
        }
        if (std::isfinite(nearest)) {
            const glm::dvec4 hit = to_clip * glm::dvec4(start + nearest * way, 1.0);
            atlas.texels[(view.y + texel.y) * atlas.width + view.x + texel.x] =
                std::clamp(static_cast<float>(hit.z / hit.w), 0.0F, 1.0F);
        }
    }
}

void paste(const Depths& from, const Rect& part, Depths& to) {
    for (uint32_t y = part.y; y < part.y + part.height; ++y) {
        std::copy_n(&from.texels[y * to.width + part.x], part.width,
                    &to.texels[y * to.width + part.x]);
    }
}

class MapLanguages : public Languages {
protected:
    static Depths run_command(CommandShader shader, const ShaderInputs& inputs, const Rect& part) {
        const auto text_in = [&](Language language) {
            return shaders::command_shader(language, shader).value;
        };
        return run_all(text_in, inputs, part, 1e-5F);
    }

    // For a sun, a spot and a point light, each as `adapt` leaves it.
    template <class Adapt>
    static void expect_agreement(const Adapt& adapt) {
        const auto fail = [](const char* message) { throw std::runtime_error(message); };
        const std::unique_ptr<Planner> planner =
            Planner::create({.conventions = kVulkanConventions, .memory_budget = 2 << 20})
                .or_else(fail);
        LightOptions last;
        for (const LightOptions& light :
             {LightOptions{.direction = {0.3, -1, 0.2}},
              {.type = LightType::Spot, .position = {0.5, 5, 0}, .range = 12, .cone_angle = 1.3F},
              {.type = LightType::Point, .position = {-0.3, 3.5, 0.6}, .range = 12}}) {
            last = light;
            adapt(last);
            planner->add_light(last).or_else(fail);
        }
        planner->add_caster({{{-3, 0, -3}, {3, 2, 3}}}).or_else(fail);
        const glm::dmat4 view =
            glm::lookAtRH(glm::dvec3(0, 6, 6), glm::dvec3(0), glm::dvec3(0, 1, 0));
        const glm::dmat4 projection = glm::perspectiveRH_ZO(0.9, 1.0, 0.5, 30.0);
        const Camera camera{matrix_from(&view[0][0]), matrix_from(&projection[0][0]), 96, 96};
        const Plan plan = planner->plan({{&camera, 1}}).or_else(fail);

        const Rect size = planner->atlas();
        const Depths empty{size.width, size.height,
                           std::vector<float>(size_t{size.width} * size.height)};
        Depths textures[] = {empty, empty};
        for (const Command& command : plan.commands) {
            const auto target = static_cast<size_t>(command.target);
            if (command.kind == CommandKind::Draw) {
                draw_balls(command, !last.filter.esm.receive_only, textures[target]);
            } else if (command.kind == CommandKind::Blur) {
                paste(run_command(CommandShader::Blur, {textures[1 - target], command.constants},
                                  command.scissor),
                      command.scissor, textures[target]);
            }
        }

        const ShaderInputs inputs{textures[0], {}, plan.receiver_bytes};
        const auto text_in = [](Language language) {
            return probe_in(language, kProbe, {.accessors = shaders::Accessors::Buffer});
        };
        const Depths whole = run_all(text_in, inputs, kProbes, 1.0F / 255);
        const auto least_text_in = [&](Language language) {
            return probe_in(language, kProbe,
                            {.filters = filter_bit(last.filter.kind),
                             .soft_lights = last.filter.kind == Filter::Pcf && last.radius > 0.0F,
                             .accessors = shaders::Accessors::Texture,
                             .compact = true});
        };
        const Depths pruned = run_all(least_text_in, inputs, kProbes, 1.0F / 255);
        EXPECT_LE(greatest_difference(whole, pruned), 1.0F / 255)
            << "compact, from textures, with the other filters left out";
        expect_shadows(whole);
    }

    // Agreeing on a blank picture would show nothing.
    static void expect_shadows(const Depths& picture) {
        for (uint32_t light = 0; light < 3; ++light) {
            std::array<int, 3> dark_between_lit{};
            for (uint32_t i = 0; i < 64 * 64; ++i) {
                const float value = picture.texels[i / 64 * picture.width + 64 * light + i % 64];
                ++dark_between_lit[value < 0.3F ? 0 : value < 0.95F ? 1 : 2];
            }
            EXPECT_GT(dark_between_lit[0], 50) << "light " << light;
            EXPECT_GT(dark_between_lit[1], 5) << "light " << light;
            EXPECT_GT(dark_between_lit[2], 1000) << "light " << light;
        }
    }

    static void give_size(LightOptions& light) {
        (light.type == LightType::Sun ? light.angular_diameter : light.radius) = 0.2F;
    }
};

TEST_F(MapLanguages, AgreeOnPcf) {
    expect_agreement([](LightOptions&) {});
}

TEST_F(MapLanguages, AgreeOnSoftShadows) {
    expect_agreement(give_size);
}

TEST_F(MapLanguages, AgreeOnHardShadowsWithManualBiasAndFades) {
    expect_agreement([](LightOptions& light) {
        light.filter = {.kind = Filter::Hard, .darkness = 0.1F};
        light.filter.edge_falloff = light.type == LightType::Spot ? 0.2F : 0.0F;
        if (light.type != LightType::Sun) {
            light.fit = {.kind = Fit::Frustum, .near_plane = 1, .far_plane = 12};
        }
        light.bias = {.constant = 1e-4F, .secant_limit = 4, .slope = 1, .normal_texels = 0.5F};
    });
}

TEST_F(MapLanguages, AgreeOnEachSquareKernel) {
    for (const SquareTaps taps : {SquareTaps::Bilinear, SquareTaps::Nearest, SquareTaps::Tent}) {
        SCOPED_TRACE(static_cast<int>(taps));
        expect_agreement([&](LightOptions& light) { light.filter = {Filter::Square, {5, taps}}; });
    }
}

TEST_F(MapLanguages, AgreeOnEachPcssPattern) {
    for (const PcssOptions& pcss :
         {PcssOptions{},
          {.pattern = SamplePattern::Poisson, .rotation = SampleRotation::PerBlock},
          {.pattern = SamplePattern::Grid, .rotation = SampleRotation::None}}) {
        SCOPED_TRACE(static_cast<int>(pcss.pattern));
        expect_agreement([&](LightOptions& light) {
            light.filter = {.kind = Filter::Pcss, .pcss = pcss};
            give_size(light);
        });
    }
}

TEST_F(MapLanguages, AgreeOnExponentialMapsAndTheirBlur) {
    for (const EsmOptions& esm :
         {EsmOptions{}, {.blur_samples = 5, .blur_scale = 2, .receive_only = true}}) {
        SCOPED_TRACE(esm.receive_only);
        expect_agreement([&](LightOptions& light) {
            light.filter = {.kind = Filter::Esm, .esm = esm};
            // Or the blur would be as wide as the balls.
            light.resolution = light.type == LightType::Sun ? 256 : 128;
        });
    }
}

TEST_F(MapLanguages, CopyAndClearExactly) {
    const Depths empty{16, 8, std::vector<float>(size_t{16} * 8)};
    Depths source = empty;
    for (size_t i = 0; i < source.texels.size(); ++i) {
        source.texels[i] = static_cast<float>(i + 1) / 131.0F;
    }
    const Rect part{3, 1, 9, 4};
    Depths copied = empty;
    paste(source, part, copied);
    EXPECT_EQ(run_command(CommandShader::Copy, {source}, part).texels, copied.texels);
    EXPECT_EQ(run_command(CommandShader::Clear, {source}, part).texels, empty.texels);
}

}  // namespace
}  // namespace gnomon::test
