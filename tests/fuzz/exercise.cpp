#include <unistd.h>

#include <algorithm>
#include <fstream>

#include "fuzz/fuzzing.h"
#include "scene/gltf.h"
#include "scene/pose.h"
#include "scene/staging.h"

namespace gnomon::fuzz {
namespace {

using namespace scene;

// A folder of its own, so that a mutated URI finds nothing beside the file.
struct Scratch {
    Scratch() { std::filesystem::create_directory(folder); }
    ~Scratch() { std::filesystem::remove_all(folder); }

    std::filesystem::path folder =
        std::filesystem::temp_directory_path() / ("gnomon-fuzz-" + std::to_string(getpid()));
};

void promise(bool kept, const char* what) {
    if (!kept) throw std::logic_error(std::string("a broken promise: ") + what);
}

template <typename Vector>
bool is_finite(const Vector& vector) {
    return !glm::any(glm::isnan(vector)) && !glm::any(glm::isinf(vector));
}

bool is_finite(const glm::dmat4& m) {
    return is_finite(m[0]) && is_finite(m[1]) && is_finite(m[2]) && is_finite(m[3]);
}

void check_primitive(const Primitive& p, const Scene& scene) {
    const size_t count = p.positions.size();
    const auto fit = [&](const auto&... lists) {
        return ((lists.empty() || lists.size() == count) && ...);
    };
    promise(!p.indices.empty() && p.indices.size() % 3 == 0, "whole triangles");
    promise(*std::ranges::max_element(p.indices) < count, "indices in range");
    promise(fit(p.normals, p.tangents, p.uvs[0], p.uvs[1], p.colors, p.joints, p.weights) &&
                p.joints.size() == p.weights.size(),
            "attributes of one length");
    promise(p.material >= 0 && p.material < std::ssize(scene.materials), "a material");
    for (const MorphTarget& t : p.targets) promise(fit(t.positions, t.normals), "whole targets");
    for (const glm::vec3& position : p.positions) promise(is_finite(position), "finite positions");
    for (const glm::vec3& n : p.normals) promise(std::abs(glm::length(n) - 1) < 1e-3, "normals");
    for (const glm::vec4& w : p.weights) {
        promise(std::abs(w.x + w.y + w.z + w.w - 1) < 1e-3, "weights that sum to 1");
    }
}

void check_material(const Material& m, const Scene& scene) {
    for (const Texture& texture : {m.base_color_map, m.metallic_roughness_map, m.normal_map,
                                   m.occlusion_map, m.emissive_map}) {
        if (texture.image == kNone) continue;
        const Image& image = scene.images.at(texture.image);
        promise(!image.rgba.empty() && image.rgba.size() == 4ULL * image.width * image.height,
                "whole images");
    }
}

void check_pose(const Pose& pose, const Scene& scene) {
    for (const Instance& instance : pose.instances) {
        promise(is_finite(instance.world), "finite placements");
        promise(is_finite(instance.bounds.min) && is_finite(instance.bounds.max), "finite bounds");
    }
    for (const Deformation& shape : pose.deformations) {
        deform(scene.primitives.at(shape.primitive), shape);
    }
    promise(!pose.cameras.empty() && !pose.lights.empty(), "a camera and a light");
    for (const PosedCamera& posed : pose.cameras) {
        promise(is_finite(posed.world) && posed.camera.near < posed.camera.far, "sound cameras");
    }
    for (const PosedLight& light : pose.lights) {
        promise(std::abs(glm::length(light.direction) - 1) < 1e-6, "unit light directions");
    }
}

void check_scene(Scene scene) {
    for (const Primitive& primitive : scene.primitives) check_primitive(primitive, scene);
    for (const Material& material : scene.materials) check_material(material, scene);
    stage(scene, 1.5);
    for (int clip = 0; clip < std::clamp<int>(scene.animations.size(), 1, 3); ++clip) {
        Poser poser(scene, clip);
        check_pose(poser.pose(), scene);
        for (const double time : {0.4, 1e9}) {
            poser.set_time(time);
            check_pose(poser.pose(), scene);
        }
    }
}

}  // namespace

bool exercise(std::span<const uint8_t> file) {
    static const Scratch scratch;
    const std::filesystem::path path = scratch.folder / "input";
    std::filesystem::remove(path);  // rewriting a file in place makes some file systems sync
    std::ofstream(path, std::ios::binary)
        .write(reinterpret_cast<const char*>(file.data()), std::ssize(file));
    try {
        check_scene(load_gltf(path));
        return true;
    } catch (const std::runtime_error& error) {
        const std::string_view message = error.what();
        promise(!message.empty() && message.find('\n') == std::string_view::npos, "one line");
        return false;
    }
}

}  // namespace gnomon::fuzz
