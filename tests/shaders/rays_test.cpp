// Rays, executed in each language and stage on the same bytes, against closed forms.
#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>
#include <glm/gtc/type_ptr.hpp>

#include "shaders/runners.h"

namespace gnomon::test {
namespace {

using shaders::Language;

// A band of 8 rows for each light, over 8 m of ground. The last band is made in view space.
constexpr Rect kBands{0, 0, 64, 40};
constexpr const char* kBandProbe = R"(
float gnomon_depth(vec2 pixel) {
    uint band = uint(pixel.y) / 8u;
    vec3 position = vec3(pixel.x / 8.0 - 4.0, 0.0, fract(pixel.y / 8.0) - 0.5);
    GnomonReceiver receiver = gnomon_receiver(position, vec3(0.0, 1.0, 0.0), pixel, 0u);
    if (band == 4u) {
        receiver = gnomon_receiver(vec3(position.x, -position.z, -9.0), vec3(0.0, 0.0, 1.0), pixel, 0u);
        receiver = gnomon_from_view(receiver, vec3(1.0, 0.0, 0.0), vec3(0.0, 0.0, -1.0), vec3(0.0, 1.0, 0.0),
                                    vec3(0.0, 9.0, 0.0));
    }
    return gnomon_transmittance(band % 4u, receiver).r;
}
)";

constexpr float kRoofHeight = 2.0F;
constexpr float kRed = 0.25F;  // of the pane
constexpr float kSunAngle = 0.4F;

void fail(const char* message) {
    throw std::runtime_error(message);
}

// Along x: a roof from -3 to -1; a pane from 0 to 1; and from 2 to 3 a sheet cut away past 2.5.
// Each is many triangles, so that the walk has a tree to descend.
class RayLanguages : public Languages {
protected:
    RayLanguages() {
        std::vector<float> positions;
        std::vector<float> uvs;
        constexpr int kStrips = 40;
        for (int strip = 0; strip < kStrips; ++strip) {
            for (const int corner : {0, 1, 2, 2, 1, 3}) {
                const float x = static_cast<float>(strip + (corner & 1)) / kStrips;
                positions.insert(positions.end(), {x, kRoofHeight, corner < 2 ? -4.0F : 4.0F});
                uvs.insert(uvs.end(), {x, 0.5F});
            }
        }
        const MeshId sheet =
            planner
                ->add_mesh(
                    {.vertex_count = 6 * kStrips, .positions = positions.data(), .uvs = uvs.data()})
                .or_else(fail);
        const uint8_t alpha[] = {255, 0};
        const AlphaMapId map =
            planner->add_alpha_map({.alpha = alpha, .width = 2, .height = 1, .nearest = true})
                .or_else(fail);
        const auto add = [&](double from, double to, const Geometry& geometry) {
            const glm::dmat4 transform = glm::scale(
                glm::translate(glm::dmat4(1.0), {from, 0.0, 0.0}), {to - from, 1.0, 1.0});
            planner->add_caster({.transform = matrix_from(&transform[0][0])}, geometry)
                .or_else(fail);
        };
        add(-3.0, -1.0, {sheet});
        add(0.0, 1.0, {.mesh = sheet, .tint = {kRed, 1.0F, 0.0F}});
        add(2.0, 3.0, {sheet, 0.5F, map});

        for (const LightOptions& light :
             {LightOptions{.direction = {0, -1, 0}, .filter = {Filter::Hard}},
              {.direction = {0.03, -1, 0}},
              {.direction = {0, -1, 0}, .angular_diameter = kSunAngle},
              {.type = LightType::Point, .position = {0, 8, 0}, .range = 30, .radius = 0.3F}}) {
            planner->add_light(light).or_else(fail);
        }
        const glm::dmat4 view =
            glm::lookAtRH(glm::dvec3(0, 6, 6), glm::dvec3(0), glm::dvec3(0, 1, 0));
        const glm::dmat4 projection = glm::perspectiveRH_ZO(0.9, 1.0, 0.5, 30.0);
        const Camera camera{matrix_from(&view[0][0]), matrix_from(&projection[0][0]), 64, 64};
        const Plan plan = planner->plan({{&camera, 1}}).or_else(fail);
        words.resize(plan.buffer_size);
        for (const Upload& upload : plan.uploads) {
            std::copy(upload.bytes.begin(), upload.bytes.end(), &words[upload.offset]);
        }
    }

    static void expect_closed_forms(const Depths& seen) {
        const auto at = [&](uint32_t band, float x) {
            return seen.texels[(8 * band + 4) * seen.width + static_cast<uint32_t>((x + 4) * 8)];
        };
        for (const uint32_t band : {0, 1, 4}) {
            SCOPED_TRACE(band);
            EXPECT_EQ(at(band, -3.5F), 1.0F);
            EXPECT_EQ(at(band, -2.0F), 0.0F);
            EXPECT_NEAR(at(band, 0.5F), kRed, 0.01F);
            EXPECT_EQ(at(band, 2.25F), 0.0F);
            EXPECT_EQ(at(band, 2.75F), 1.0F);
        }
        EXPECT_NEAR(at(1, -3.0F), 0.5F, 0.2F) << "the edge halves this pixel";
        // The share of a disc that lies beyond a chord.
        for (const float x : {-3.3125F, -3.0625F, -2.8125F}) {
            const float chord = (x + 3.0F) / (kRoofHeight * std::tan(0.5F * kSunAngle));
            const float lit = (std::acos(chord) - chord * std::sqrt(1 - chord * chord)) / 3.14159F;
            EXPECT_NEAR(at(2, x), lit, 0.03F) << x;
        }
        EXPECT_EQ(at(3, -2.5F), 0.0F);
        EXPECT_EQ(at(3, -0.75F), 1.0F);
    }

    static constexpr MethodSet kRays = method_bit(Method::Rays);
    // A ray that grazes an edge may fall either way.
    static constexpr float kTolerance = 1.0F / 30;

    std::unique_ptr<Planner> planner =
        Planner::create({.conventions = kVulkanConventions, .methods = kRays}).or_else(fail);
    std::vector<std::byte> words;
    Depths empty{kBands.width, kBands.height,
                 std::vector<float>(size_t{kBands.width} * kBands.height)};
};

TEST_F(RayLanguages, AgreeInFragmentShaders) {
    const auto text_in = [](Language language) {
        return probe_in(
            language, kBandProbe,
            {.methods = kRays, .accessors = shaders::Accessors::Texture, .compact = true});
    };
    expect_closed_forms(run_all(text_in, {empty, {}, {}, words}, kBands, kTolerance));
}

// OpenGL 3.3 and ES 3.0 have no such stage.
TEST_F(RayLanguages, AgreeInComputeShaders) {
    for (const Language language : {Language::Glsl, Language::Hlsl, Language::Wgsl}) {
        SCOPED_TRACE(kLanguageNames[static_cast<size_t>(language)]);
        const std::string text =
            probe_in(language, kBandProbe,
                     {.methods = kRays, .accessors = shaders::Accessors::Buffer}, Stage::Compute);
        expect_closed_forms(runner(language).dispatch(text, {empty, {}, {}, words}));
    }
}

}  // namespace
}  // namespace gnomon::test
