#include <algorithm>

#include <fmt/core.h>

#include "scene/files.h"
#include "scene/gltf.h"
#include "scene/gltf/format.h"
#include "scene/gltf/read.h"

namespace gnomon::scene {
namespace gltf {
namespace {

constexpr std::array<std::string_view, 13> kHonouredExtensions{kAnimationPointer,
                                                               kKhronosMeshopt,
                                                               kNodeVisibility,
                                                               kDraco,
                                                               kEmissiveStrength,
                                                               kInstancing,
                                                               kMeshopt,
                                                               kPunctualLights,
                                                               kQuantization,
                                                               kTextureTransform,
                                                               kTransmission,
                                                               kUnlit,
                                                               kWebp};

// Families that can change how a surface looks, but not where it or its shadow is.
constexpr std::array<std::string_view, 7> kShadingPrefixes{
    "KHR_materials_", "EXT_materials_",         "ADOBE_materials_", "MSFT_packing_",
    "EXT_lights_ies", "EXT_lights_image_based", "KHR_xmp"};

bool is_honoured(std::string_view name) {
    return std::ranges::count(kHonouredExtensions, name) > 0;
}

void check_version_and_extensions(Document& document) {
    const Json asset = document["asset"];
    const std::string_view version = asset["version"].text();
    if (!version.starts_with("2.") || asset["minVersion"].text("2.0") != "2.0") {
        throw std::runtime_error(
            fmt::format("glTF version {} is not supported, only 2.0", version));
    }
    for (const Json& entry : document["extensionsRequired"].items()) {
        const std::string_view name = entry.text();
        if (is_honoured(name)) continue;
        if (std::ranges::count(kUnreadImageFormats, name) > 0) {
            warn_of_unread_format(document, name);
            continue;
        }
        const auto covers = [&](std::string_view prefix) { return name.starts_with(prefix); };
        if (!std::ranges::any_of(kShadingPrefixes, covers)) {
            throw std::runtime_error(fmt::format("requires the unsupported extension {}", name));
        }
        document.warn(fmt::format("{} is not supported, so shading will differ", name));
    }
}

// Messages quote the file, which may hold anything.
std::string one_line(std::string_view text) {
    constexpr size_t kLongest = 400;
    std::string line(text.substr(0, kLongest));
    std::ranges::replace_if(
        line, [](unsigned char c) { return c < ' '; }, '?');
    return text.size() > kLongest ? line + "..." : line;
}

Scene read_scene(const std::filesystem::path& path) {
    Document document(path);
    check_version_and_extensions(document);
    const std::vector<MeshSize> meshes = measure_meshes(document);
    Scene scene;
    read_materials(document, scene);
    read_lights_and_cameras(document, scene);
    read_skins(document, scene);
    read_nodes(document, meshes, scene);
    check_meshes(document, scene);
    check_images(document, scene);
    read_animations(document, scene);
    read_meshes(document, scene);
    read_images(document, scene);
    for (const std::string& warning : document.warnings()) {
        scene.warnings.push_back(one_line(warning));
    }
    return scene;
}

}  // namespace
}  // namespace gltf

Scene load_gltf(const std::filesystem::path& path) {
    file_length(path);  // its error names the file already
    const std::string prefix = gltf::one_line(path.string()) + ": ";
    try {
        return gltf::read_scene(path);
    } catch (const std::runtime_error& error) {
        throw std::runtime_error(prefix + gltf::one_line(error.what()));
    } catch (const std::bad_alloc&) {
        throw std::runtime_error(prefix + "there is not enough memory to load it");
    }
}

}  // namespace gnomon::scene
