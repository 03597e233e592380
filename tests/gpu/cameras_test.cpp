// Any projection, under any conventions, gives the same shadows in every method.
#include <cstring>

#include <glm/ext/matrix_transform.hpp>
#include <glm/gtc/type_ptr.hpp>

#include "builtin/random.h"
#include "gpu/set.h"
#include "renderer/view.h"

namespace gnomon::test {
namespace {

enum class Lens {
    Perspective,
    Endless,
    Oblique,
    Orthographic,
    Sheared,
    OneRow,
    TwoColumns,
    kCount
};

struct Shot {
    glm::dmat4 view;
    glm::dmat4 projection;
    VkExtent2D size{96, 64};
};

glm::dmat4 scaling(double x, double y, double z) {
    return glm::scale(glm::dmat4(1.0), {x, y, z});
}

// In the renderer's conventions: right-handed, with Y down and reversed Z.
Shot random_shot(Lens lens, Random& random) {
    const glm::dvec3 eye = on_circle(random.between(0.0, 6.28), 6.0, random.between(4.0, 7.0));
    Shot shot{glm::lookAt(eye, glm::dvec3(0.0), kY)};
    shot.size = lens == Lens::OneRow       ? VkExtent2D{160, 1}
                : lens == Lens::TwoColumns ? VkExtent2D{2, 120}
                                           : shot.size;
    // Pixels need not be square.
    const glm::dvec2 half =
        glm::dvec2(shot.size.width, shot.size.height * random.between(0.7, 1.4)) *
        (0.5 / std::max(shot.size.width, shot.size.height));
    const bool parallel = lens == Lens::Orthographic || lens == Lens::Sheared;
    shot.projection =
        parallel ? renderer::orthographic(9.0 * half, -2.0, 40.0)
                 : renderer::perspective(half, 0.3, lens == Lens::Endless ? kUnlimited : 40.0);
    if (lens == Lens::Sheared) {
        glm::dmat4 shear(1.0);
        const glm::dvec2 slide(random.between(-0.8, 0.8), random.between(-0.3, 0.3));
        shear[2] = {slide, 1.0, 0.0};
        shear[3] = {slide * glm::length(eye), 0.0, 1.0};
        shot.projection *= shear;
    } else if (lens == Lens::Oblique) {
        // As for a mirror, the near plane is tilted, and cuts the picture.
        const glm::dvec4 plane(random.between(-0.8, 0.8), random.between(-0.8, 0.8), -1.0, -4.0);
        glm::dmat4 rows = glm::transpose(shot.projection);
        rows[2] = rows[3] - 0.4 * plane;
        shot.projection = glm::transpose(rows);
    }
    // Off centre, as in a headset or with jitter.
    const glm::dvec3 shift(random.between(-0.2, 0.2), random.between(-0.2, 0.2), 0.0);
    shot.projection = glm::translate(glm::dmat4(1.0), shift) * shot.projection;
    return shot;
}

Shot converted(Shot shot, const Conventions& to) {
    if (to.handedness == Handedness::Left) {
        shot.view = scaling(-1.0, 1.0, -1.0) * shot.view;
        shot.projection *= scaling(1.0, 1.0, -1.0);
    }
    if (to.y_axis == YAxis::UpFromTop) shot.projection = scaling(1.0, -1.0, 1.0) * shot.projection;
    if (!to.reversed_z) {
        shot.projection =
            glm::translate(glm::dmat4(1.0), kZ) * scaling(1.0, 1.0, -1.0) * shot.projection;
    }
    return shot;
}

// The cameras see only a floor. A square awning hangs over it.
constexpr double kFloorReach = 8.0;
constexpr double kAwningReach = 1.0;
constexpr double kAwningHeight = 1.5;

struct Sight {
    glm::dvec3 point;
    float depth;
};

std::optional<Sight> sight_at(const Shot& shot, const Conventions& conventions, int x, int y) {
    const glm::dmat4 clip_from_world = shot.projection * shot.view;
    glm::dvec2 place =
        2.0 * (glm::dvec2(x, y) + 0.5) / glm::dvec2(shot.size.width, shot.size.height) - 1.0;
    place.y *= conventions.y_axis == YAxis::UpFromTop ? -1.0 : 1.0;
    // The floor's plane in clip space gives its depth at the pixel.
    const glm::dmat4 world_from_clip = glm::inverse(clip_from_world);
    const glm::dvec4 floor = glm::transpose(world_from_clip)[1];
    const double depth = -glm::dot(floor, glm::dvec4(place, 0.0, 1.0)) / floor.z;
    const glm::dvec4 found = world_from_clip * glm::dvec4(place, depth, 1.0);
    const glm::dvec3 point = glm::dvec3(found) / found.w;
    const bool seen = depth > 0.0 && depth < 1.0 && found.w > 0.0 &&
                      std::max(std::abs(point.x), std::abs(point.z)) < kFloorReach;
    return seen ? std::optional(Sight{point, static_cast<float>(depth)}) : std::nullopt;
}

bool is_lit(const LightOptions& light, const glm::dvec3& point) {
    const glm::dvec3 to_light = light.type == LightType::Sun
                                    ? -glm::make_vec3(light.direction.data())
                                    : glm::make_vec3(light.position.data()) - point;
    const glm::dvec3 crossing = point + to_light * (kAwningHeight / to_light.y);
    return std::max(std::abs(crossing.x), std::abs(crossing.z)) > kAwningReach;
}

gpu::Image depth_of(const Shot& shot, const Conventions& conventions) {
    std::vector<uint8_t> bytes(sizeof(float) * shot.size.width * shot.size.height);
    for (uint32_t i = 0; i < shot.size.width * shot.size.height; ++i) {
        const auto sight = sight_at(shot, conventions, i % shot.size.width, i / shot.size.width);
        const float depth = sight ? sight->depth : conventions.reversed_z ? 0.0F : 1.0F;
        std::memcpy(&bytes[i * sizeof(float)], &depth, sizeof(float));
    }
    gpu::Image image(device(), {VK_FORMAT_R32_SFLOAT, shot.size,
                                VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT |
                                    VK_IMAGE_USAGE_TRANSFER_DST_BIT});
    image.upload(device(), bytes);
    return image;
}

void record(Host& host, const Shot& shot, const gpu::Image& depth, bool cut) {
    host.eyes[0].size = shot.size;
    VkCommandBuffer commands = host.begin();
    const Camera camera{matrix_from(glm::value_ptr(shot.view)),
                        matrix_from(glm::value_ptr(shot.projection)),
                        shot.size.width,
                        shot.size.height,
                        0.0F,
                        0.0F,
                        cut};
    host.planned.cameras = {&camera, 1};
    host.depths[0].view = depth.view();
    host.depths[0].layout = gpu::kSampled.layout;
    must(host.backend().record(commands, host.planned, host.depths));
    host.submit();
    must(host.backend().commit());
    host.finish();
}

// Pixels more than two from a true edge must be within a tenth of the truth.
void expect_right(Host& host, LightId light, const Shot& shot, const Conventions& conventions) {
    const Mask mask = host.mask(light);
    std::array<int, 2> judged{};
    int wrong = 0;
    for (uint32_t i = 0; i < mask.size(); ++i) {
        const glm::ivec2 pixel(i % shot.size.width, i / shot.size.width);
        int seen = 0;
        int lit = 0;
        for (int k = 0; k < 9; ++k) {
            const auto sight =
                sight_at(shot, conventions, pixel.x + 2 * (k % 3 - 1), pixel.y + 2 * (k / 3 - 1));
            seen += sight ? 1 : 0;
            lit += sight && is_lit(host.options(light), sight->point) ? 1 : 0;
        }
        if (seen == 9 && lit % 9 == 0) {
            ++judged[lit / 9];
            wrong += std::abs(mask[i] - 255 * (lit / 9)) > 25 ? 1 : 0;
        }
    }
    EXPECT_GT(std::min(judged[0], judged[1]), 5) << "light " << light.index;
    EXPECT_EQ(wrong, 0) << "light " << light.index << ", of " << judged[0] + judged[1];
}

using Cameras = EitherMaps;

TEST_P(Cameras, AnyProjectionUnderAnyConventionsShowsTheShadow) {
    Random random(7);
    // Each pair of choices comes together once, and the other tests take the fourth combination.
    for (const Conventions& conventions :
         {Conventions{.reversed_z = false, .y_axis = YAxis::UpFromTop},
          {.reversed_z = false, .y_axis = YAxis::Down, .handedness = Handedness::Left},
          {.reversed_z = true, .y_axis = YAxis::UpFromTop, .handedness = Handedness::Left}}) {
        vulkan::BackendOptions options = small_backend(GetParam());
        options.planner.conventions = conventions;
        Host host(options);
        host.add(quad(2.0 * kFloorReach, 2.0 * kFloorReach));
        host.add(quad(2.0 * kAwningReach, 2.0 * kAwningReach), at(0.0, kAwningHeight, 0.0));
        add_masked(host, sun_along({0.2, -1.0, 0.1}));
        add_masked(host, point_at({-0.3, 6.0, 0.4}));
        for (int round = 0; round < static_cast<int>(Lens::kCount) * (long_tests() ? 20 : 1);
             ++round) {
            const auto lens = static_cast<Lens>(round % static_cast<int>(Lens::kCount));
            SCOPED_TRACE(testing::Message() << "lens " << static_cast<int>(lens) << ", reversed "
                                            << conventions.reversed_z << ", left "
                                            << (conventions.handedness == Handedness::Left));
            const Shot shot = converted(random_shot(lens, random), conventions);
            const gpu::Image depth = depth_of(shot, conventions);
            // The second frame is fitted to the depths that the first saw.
            for (const bool cut : {true, false}) {
                record(host, shot, depth, cut);
                for (const LightId light : host.masked)
                    expect_right(host, light, shot, conventions);
            }
        }
    }
}

GNOMON_FOR_EVERY_METHOD(Cameras);

}  // namespace
}  // namespace gnomon::test
