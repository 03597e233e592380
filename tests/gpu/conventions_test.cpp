// Hosts whose matrices work in other ways get the same shadows from the back end.
#include <cstring>

#include <glm/ext/matrix_transform.hpp>
#include <glm/gtc/type_ptr.hpp>

#include "gpu/set.h"

namespace gnomon::test {
namespace {

// A left-handed camera sees the same coordinates mirrored.
template <class T>
std::vector<T> mirrored_if(bool mirror, std::vector<T> pixels) {
    for (auto row = pixels.begin(); mirror && row != pixels.end(); row += kWidth) {
        std::reverse(row, row + kWidth);
    }
    return pixels;
}

Camera converted(Camera camera, const Conventions& to) {
    const auto scaling = [](double x, double y, double z) {
        return glm::scale(glm::dmat4(1.0), {x, y, z});
    };
    glm::dmat4 view = glm::make_mat4(camera.view.data());
    glm::dmat4 projection = glm::make_mat4(camera.projection.data());
    if (to.handedness == Handedness::Left) {
        view = scaling(-1.0, 1.0, -1.0) * view;
        projection *= scaling(1.0, 1.0, -1.0);
    }
    if (to.y_axis == YAxis::UpFromTop) projection = scaling(1.0, -1.0, 1.0) * projection;
    if (!to.reversed_z) {
        projection = glm::translate(glm::dmat4(1.0), kZ) * scaling(1.0, 1.0, -1.0) * projection;
    }
    camera.view = matrix_from(glm::value_ptr(view));
    camera.projection = matrix_from(glm::value_ptr(projection));
    return camera;
}

gpu::Image converted(gpu::Image& depth, const Conventions& to) {
    std::vector<uint8_t> bytes = depth.download(device());
    std::vector<float> depths(bytes.size() / sizeof(float));
    std::memcpy(depths.data(), bytes.data(), bytes.size());
    for (float& value : depths) value = to.reversed_z ? value : 1.0F - value;
    std::memcpy(bytes.data(), mirrored_if(to.handedness == Handedness::Left, depths).data(),
                bytes.size());
    gpu::Image image(device(), {VK_FORMAT_R32_SFLOAT, depth.extent(),
                                VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT |
                                    VK_IMAGE_USAGE_TRANSFER_DST_BIT});
    image.upload(device(), bytes);
    return image;
}

using HostConventions = EitherMaps;

TEST_P(HostConventions, AllGiveTheSameShadows) {
    std::vector<reference::Truth> truths;
    // Each pair of choices comes together once, and the other tests take the fourth combination.
    for (const Conventions& conventions :
         {Conventions{.reversed_z = false, .y_axis = YAxis::UpFromTop},
          {.reversed_z = false, .handedness = Handedness::Left},
          {.reversed_z = true, .y_axis = YAxis::UpFromTop, .handedness = Handedness::Left}}) {
        const bool left = conventions.handedness == Handedness::Left;
        vulkan::BackendOptions options = roomy_backend(GetParam());
        options.planner.conventions = conventions;
        options.planner.conventions.front_face =
            left ? Winding::Clockwise : Winding::CounterClockwise;
        Host host(options);
        host.eyes[0].lens.far = 50.0;
        add_set(host);
        host.add(quad(1.0, 1.0), at(1.0, 1.0, 2.0));
        std::array lights = key_lights();
        lights[1].cull = Cull::Back;
        for (const LightOptions& light : lights) add_masked(host, light);

        host.begin();
        host.submit();
        const gpu::Image depth = converted(host.depth_image(), conventions);
        for (int frame = 0; frame < 2; ++frame) {
            VkCommandBuffer commands = host.begin();
            const Camera camera = converted(host.planned.cameras[0], conventions);
            host.planned.cameras = {&camera, 1};
            host.depths[0].view = depth.view();
            host.depths[0].layout = gpu::kSampled.layout;
            must(host.backend().record(commands, host.planned, host.depths));
            host.submit();
            must(host.backend().commit());
            host.finish();
        }
        for (const LightId light : host.masked) {
            if (truths.size() == light.index) truths.push_back(host.truth(light));
            EXPECT_TRUE(scores_within(truths[light.index], mirrored_if(left, host.mask(light))))
                << "light " << light.index << (left ? ", left" : ", right")
                << (conventions.reversed_z ? ", reversed" : "");
        }
    }
}

GNOMON_FOR_EITHER_MAPS(HostConventions);

}  // namespace
}  // namespace gnomon::test
