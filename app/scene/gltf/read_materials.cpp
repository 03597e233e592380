#include <algorithm>

#include <fmt/core.h>

#include "scene/files.h"
#include "scene/gltf/format.h"
#include "scene/gltf/read.h"

namespace gnomon::scene::gltf {
namespace {

Wrap read_wrap(const Json& code) {
    const auto found = std::ranges::find(kWrapCodes, code.whole(kWrapCodes[0]));
    if (found == kWrapCodes.end()) code.fail("is not a wrap mode");
    return static_cast<Wrap>(found - kWrapCodes.begin());
}

glm::mat3x2 read_uv_transform(const Json& transform) {
    const glm::vec2 scale = transform["scale"].numbers(glm::vec2(1.0F));
    const float angle = transform["rotation"].real(0.0F);
    return {glm::vec2(std::cos(angle), -std::sin(angle)) * scale.x,
            glm::vec2(std::sin(angle), std::cos(angle)) * scale.y,
            transform["offset"].numbers(glm::vec2(0.0F))};
}

Texture read_texture(Document& document, const Json& use) {
    if (!use) return {};
    const Json source = use["index"].item_of(document["textures"]);
    const Json image =
        source.extension(kWebp) ? source.extension(kWebp)["source"] : source["source"];
    const Json transform = use.extension(kTextureTransform);
    const size_t uv_set = transform["texCoord"].whole(use["texCoord"].whole(0));
    for (const std::string_view format : kUnreadImageFormats) {
        if (image || !source.extension(format)) continue;
        warn_of_unread_format(document, format);
        return {};
    }
    if (!image || uv_set >= kUvNames.size()) {
        document.warn(image ? "textures that use a third or later UV set are left out"
                            : "textures with no PNG, JPEG or WebP image are left out");
        return {};
    }
    Texture texture{.image = image.index_in(document["images"]),
                    .uv_set = static_cast<int>(uv_set),
                    .transform = read_uv_transform(transform)};
    if (source["sampler"]) {
        const Json sampler = source["sampler"].item_of(document["samplers"]);
        texture.wrap_u = read_wrap(sampler["wrapS"]);
        texture.wrap_v = read_wrap(sampler["wrapT"]);
        texture.nearest = sampler["magFilter"].whole(kLinearFilter) == kNearestFilter;
    }
    return texture;
}

Material read_material(Document& document, const Json& source) {
    const Json pbr = source["pbrMetallicRoughness"];
    const Json glass = source.extension(kTransmission);
    const Json mode = source["alphaMode"];
    Material material{
        .base_color = pbr["baseColorFactor"].numbers(glm::vec4(1.0F)),
        .metallic = pbr["metallicFactor"].real(1.0F),
        .roughness = pbr["roughnessFactor"].real(1.0F),
        .emissive = source["emissiveFactor"].numbers(glm::vec3(0.0F)) *
                    source.extension(kEmissiveStrength)["emissiveStrength"].real(1.0F),
        .normal_scale = source["normalTexture"]["scale"].real(1.0F),
        .occlusion_strength = source["occlusionTexture"]["strength"].real(1.0F),
        .base_color_map = read_texture(document, pbr["baseColorTexture"]),
        .metallic_roughness_map = read_texture(document, pbr["metallicRoughnessTexture"]),
        .normal_map = read_texture(document, source["normalTexture"]),
        .occlusion_map = read_texture(document, source["occlusionTexture"]),
        .emissive_map = read_texture(document, source["emissiveTexture"]),
        .alpha_mode = static_cast<AlphaMode>(mode ? mode.choice(kAlphaModeNames) : 0),
        .alpha_cutoff = source["alphaCutoff"].real(0.5F),
        .double_sided = source["doubleSided"].flag(false),
        .unlit = static_cast<bool>(source.extension(kUnlit)),
        .transmission = std::clamp(glass["transmissionFactor"].real(0.0F), 0.0F, 1.0F),
        .transmission_map = read_texture(document, glass["transmissionTexture"])};

    // Older exporters keep the colour here, and with it the alpha that cuts out shadows.
    if (const Json glossy = source.extension("KHR_materials_pbrSpecularGlossiness");
        glossy && !pbr["baseColorTexture"]) {
        material.base_color = glossy["diffuseFactor"].numbers(glm::vec4(1.0F));
        material.base_color_map = read_texture(document, glossy["diffuseTexture"]);
        material.metallic = 0.0F;
        material.roughness = 1.0F - glossy["glossinessFactor"].real(1.0F);
    }
    return material;
}

// Runs a step on an image's bytes, naming the image if it fails.
template <typename Step>
auto on_image(Document& document, int index, Step step) {
    std::vector<uint8_t> room;
    const Bytes encoded = document.image(index).fetch(room);
    try {
        return step(encoded);
    } catch (const std::runtime_error& error) {
        document["images"].at(index).fail(fmt::format("cannot be read: {}", error.what()));
    }
}

// The textures of the materials, by image.
std::map<int, std::vector<Texture*>> image_users(Scene& scene) {
    std::map<int, std::vector<Texture*>> users;
    for (Material& m : scene.materials) {
        for (Texture* texture : {&m.base_color_map, &m.metallic_roughness_map, &m.normal_map,
                                 &m.occlusion_map, &m.emissive_map, &m.transmission_map}) {
            if (texture->image != kNone) users[texture->image].push_back(texture);
        }
    }
    return users;
}

}  // namespace

void read_materials(Document& document, Scene& scene) {
    for (const Json& source : document["materials"].items()) {
        scene.materials.push_back(read_material(document, source));
    }
}

void warn_of_unread_format(Document& document, std::string_view extension) {
    document.warn(
        fmt::format("{} is not supported, so surfaces that need it are untextured", extension));
}

void check_images(Document& document, Scene& scene) {
    for (const auto& [index, textures] : image_users(scene)) {
        if (document.has_image(index)) continue;
        document.warn(fmt::format("the texture {} is not found, so its surfaces are plain",
                                  document["images"].at(index)["uri"].text()));
        for (Texture* texture : textures) *texture = {};
    }
    const auto users = image_users(scene);
    Tally bytes(kFileBytes);  // images may share their data
    for (const auto& [index, textures] : users) bytes.add(document.image(index).size());
    Tally pixels(kImagePixels);
    for (const auto& [index, textures] : users) {
        const glm::ivec2 size = on_image(document, index, measure_image);
        pixels.add(static_cast<uint64_t>(size.x) * size.y);
    }
}

void read_images(Document& document, Scene& scene) {
    for (const auto& [index, textures] : image_users(scene)) {
        for (Texture* texture : textures) texture->image = static_cast<int>(scene.images.size());
        scene.images.push_back(on_image(document, index, decode_image));
    }
}

}  // namespace gnomon::scene::gltf
