#include "hosts/yard.h"

#include <cstdlib>

#include <glm/ext/matrix_transform.hpp>

#include "common/scene.h"
#include "scene/files.h"
#include "scene/gltf.h"

namespace gnomon::test {
namespace {

// Enough for still casters to reach the cache and be copied back from it.
constexpr uint32_t kFrames = 5;

const std::string kInstalled = GNOMON_INSTALLED_DIR;

// At the last frame, with one camera.
scene::Scene frozen_yard(int camera) {
    std::string words[] = {"unused.png", "--cameras", "2"};
    char* arguments[] = {words[0].data(), words[1].data(), words[2].data()};
    example::Scene yard(example::Settings(arguments, {}));
    yard.pose(kFrames - 1);

    scene::Scene frozen;
    const auto add_node = [&](const scene::Node& node) {
        frozen.roots.push_back(static_cast<int>(frozen.nodes.size()));
        frozen.nodes.push_back(node);
    };
    frozen.materials = {{.double_sided = true}};
    for (const example::Object& object : yard.objects) {
        const auto index = static_cast<int>(frozen.meshes.size());
        scene::Primitive& primitive = frozen.primitives.emplace_back();
        primitive.indices = yard.meshes[object.mesh].indices;
        for (const glm::vec3& position : yard.deformed(object)) {
            primitive.positions.emplace_back(object.model * glm::vec4(position, 1.0F));
        }
        frozen.meshes.push_back({{index}});
        add_node({.mesh = index});
    }
    for (const example::Light& light : yard.lights) {
        add_node({.translation = light.position,
                  .rotation = glm::quatLookAt(glm::dvec3(light.direction), glm::dvec3(1, 0, 0)),
                  .light = static_cast<int>(frozen.lights.size())});
        scene::Light& made = frozen.lights.emplace_back();
        made.type = static_cast<scene::LightType>(light.type);
        made.range = light.range;
        made.outer_cone =
            made.type == scene::LightType::Spot ? light.cone_angle / 2 : made.outer_cone;
    }
    frozen.cameras = {
        {.yfov = example::kFieldOfView, .near = example::kNearPlane, .far = example::kFarPlane}};
    add_node({.matrix = glm::inverse(glm::dmat4(yard.cameras[camera].view)), .camera = 0});
    return frozen;
}

scene::Image picture_from(const std::string& command) {
    const std::string path = kInstalled + "/picture.png";
    std::filesystem::remove(path);
    if (const Outcome outcome = run_installed(command);
        outcome.status != 0 || !outcome.output.empty()) {
        throw std::runtime_error(command + "\n" + outcome.output);
    }
    return scene::decode_image(scene::read_file(path));
}

std::vector<uint8_t> channel_of(const scene::Image& image, int left, int width, int channel) {
    std::vector<uint8_t> values;
    for (int y = 0; y < image.height; ++y) {
        for (int x = left; x < left + width; ++x) {
            values.push_back(image.rgba.at(4 * (y * image.width + x) + channel));
        }
    }
    return values;
}

}  // namespace

Outcome run_installed(const std::string& command) {
    const char* validate = std::getenv("GNOMON_VALIDATE");
    // The program turns the layer on itself, and WebGPU has validation of its own.
    const bool validating =
        validate != nullptr && std::string(validate) == "1" && command.starts_with("hosts/vulkan");
    // Mesa complains where there is no XDG_RUNTIME_DIR, and compiles slowly without its cache.
    const std::string line = "cd '" + kInstalled +
                             "' && XDG_RUNTIME_DIR=$PWD MESA_SHADER_CACHE_DIR=$PWD " +
                             (validating ? "VK_INSTANCE_LAYERS=VK_LAYER_KHRONOS_validation " : "") +
                             command + " >output.txt 2>&1";
    const int status = std::system(line.c_str());
    const std::vector<uint8_t> output = scene::read_file(kInstalled + "/output.txt");
    return {status, {output.begin(), output.end()}};
}

std::vector<Masks> masks_of_host(const std::string& host, const Shot& shot,
                                 const std::string& flags) {
    using std::to_string;
    const scene::Image picture = picture_from(
        "hosts/" + host + "_host picture.png --show visibility --frames " + to_string(kFrames) +
        " --width " + to_string(shot.width) + " --height " + to_string(shot.height) +
        " --cameras " + to_string(shot.cameras) + " " + flags);
    std::vector<Masks> masks(shot.cameras);
    for (int camera = 0; camera < shot.cameras; ++camera) {
        for (int light = 0; light < 3; ++light) {
            masks[camera][light] = channel_of(picture, camera * shot.width, shot.width, light);
        }
    }
    return masks;
}

std::vector<uint8_t> red_from(const std::string& command) {
    const scene::Image picture = picture_from(command);
    return channel_of(picture, 0, picture.width, 0);
}

Masks masks_of_program(const Shot& shot, int camera, const std::string& maps) {
    using std::to_string;
    scene::write_file(kInstalled + "/yard.glb", scene::encode_glb(frozen_yard(camera)));
    Masks masks;
    for (int light = 0; light < 3; ++light) {
        masks[light] = red_from("prefix/bin/gnomon render yard.glb --maps " + maps +
                                " --mask picture.png --light " + to_string(light) + " --size " +
                                to_string(shot.width) + "x" + to_string(shot.height));
    }
    return masks;
}

std::array<reference::Truth, 3> trace_yard(const Shot& shot, int camera) {
    const scene::Scene yard = frozen_yard(camera);
    const scene::Poser poser(yard);
    const scene::Pose& pose = poser.pose();
    const reference::Tracer tracer(yard, pose);
    std::array<reference::Truth, 3> truths;
    for (size_t light = 0; light < truths.size(); ++light) {
        truths[light] = tracer.trace(pose.cameras[0], pose.lights[light], shot.width, shot.height);
    }
    return truths;
}

}  // namespace gnomon::test
