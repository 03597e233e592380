#include <glm/gtc/type_ptr.hpp>

#include "scene/animation.h"
#include "scene/files.h"
#include "scene/gltf.h"
#include "scene/gltf/glb_builder.h"

namespace gnomon::scene {
namespace gltf {
namespace {

using nlohmann::json;

constexpr double kShearTolerance = 1e-5;

template <typename T>
json array_of(const T& value) {
    const auto* first = glm::value_ptr(value);
    return std::vector<double>(first, first + sizeof value / sizeof *first);
}

template <typename Names, typename Enum>
auto name_of(const Names& names, Enum value) {
    return names[static_cast<size_t>(value)];
}

glm::dvec4 xyzw_of(const glm::dquat& q) {
    return {q.x, q.y, q.z, q.w};
}

json encode_uv_transform(const glm::mat3x2& matrix) {
    const glm::vec2 across(matrix[1].y, -matrix[1].x);
    const glm::vec2 u_axis = matrix[0] == glm::vec2(0.0F) ? across : matrix[0];
    const float angle = std::atan2(-u_axis.y, u_axis.x);
    const glm::vec2 scale(glm::length(matrix[0]),
                          glm::dot(matrix[1], glm::vec2(std::sin(angle), std::cos(angle))));
    if (std::abs(glm::dot(matrix[0], matrix[1])) > kShearTolerance * glm::dot(scale, scale)) {
        throw std::runtime_error("glTF cannot hold a sheared texture transform");
    }
    return {{"offset", array_of(matrix[2])}, {"rotation", angle}, {"scale", array_of(scale)}};
}

// Returns whether there was a texture to write.
bool put_texture(GlbBuilder& glb, json& owner, const char* key, const Texture& texture) {
    if (texture.image == kNone) return false;
    json sampler;
    sampler["wrapS"] = name_of(kWrapCodes, texture.wrap_u);
    sampler["wrapT"] = name_of(kWrapCodes, texture.wrap_v);
    sampler["magFilter"] = texture.nearest ? kNearestFilter : kLinearFilter;
    json& use = owner[key];
    use["index"] = glb.add_once(
        "textures", {{"source", texture.image}, {"sampler", glb.add_once("samplers", sampler)}});
    use["texCoord"] = texture.uv_set;
    if (texture.transform != glm::mat3x2(1.0F)) {
        glb.extend(use, kTextureTransform) = encode_uv_transform(texture.transform);
    }
    return true;
}

json encode(GlbBuilder& glb, const Material& material) {
    json out;
    json& pbr = out["pbrMetallicRoughness"];
    pbr["baseColorFactor"] = array_of(material.base_color);
    pbr["metallicFactor"] = material.metallic;
    pbr["roughnessFactor"] = material.roughness;
    put_texture(glb, pbr, "baseColorTexture", material.base_color_map);
    put_texture(glb, pbr, "metallicRoughnessTexture", material.metallic_roughness_map);
    put_texture(glb, out, "emissiveTexture", material.emissive_map);
    if (put_texture(glb, out, "normalTexture", material.normal_map)) {
        out["normalTexture"]["scale"] = material.normal_scale;
    }
    if (put_texture(glb, out, "occlusionTexture", material.occlusion_map)) {
        out["occlusionTexture"]["strength"] = material.occlusion_strength;
    }
    const glm::vec3& glow = material.emissive;
    const float strength = std::max({1.0F, glow.r, glow.g, glow.b});
    out["emissiveFactor"] = array_of(glow / strength);
    if (strength > 1.0F) glb.extend(out, kEmissiveStrength)["emissiveStrength"] = strength;
    out["alphaMode"] = name_of(kAlphaModeNames, material.alpha_mode);
    if (material.alpha_mode == AlphaMode::Mask) out["alphaCutoff"] = material.alpha_cutoff;
    out["doubleSided"] = material.double_sided;
    if (material.unlit) glb.extend(out, kUnlit);
    if (material.transmission > 0.0F) {
        json& glass = glb.extend(out, kTransmission);
        glass["transmissionFactor"] = material.transmission;
        put_texture(glb, glass, "transmissionTexture", material.transmission_map);
    }
    return out;
}

json encode(GlbBuilder& glb, const Image& image) {
    const std::vector<uint8_t> png = encode_png(image.width, image.height, 4, image.rgba);
    return {{"bufferView", glb.add_view(std::as_bytes(std::span(png)))}, {"mimeType", "image/png"}};
}

json encode(GlbBuilder& glb, const Primitive& primitive) {
    const auto put = [&](json& owner, std::string_view key, const auto& values,
                         Component component = Component::F32) {
        if (!values.empty()) owner[std::string(key)] = glb.add_accessor(values, component);
    };
    json out;
    out["material"] = primitive.material;
    put(out, "indices", primitive.indices, Component::U32);
    json& attributes = out["attributes"];
    put(attributes, "POSITION", primitive.positions);
    put(attributes, "NORMAL", primitive.normals);
    put(attributes, "TANGENT", primitive.tangents);
    put(attributes, kUvNames[0], primitive.uvs[0]);
    put(attributes, kUvNames[1], primitive.uvs[1]);
    put(attributes, "COLOR_0", primitive.colors);
    put(attributes, "JOINTS_0", primitive.joints, Component::U16);
    put(attributes, "WEIGHTS_0", primitive.weights);
    for (const MorphTarget& target : primitive.targets) {
        json& offsets = out["targets"].emplace_back(json::object());
        put(offsets, "POSITION", target.positions);
        put(offsets, "NORMAL", target.normals);
    }
    return out;
}

json encode(GlbBuilder& glb, const Skin& skin) {
    const std::vector<glm::mat4> matrices(skin.inverse_bind.begin(), skin.inverse_bind.end());
    return {{"joints", skin.joints}, {"inverseBindMatrices", glb.add_accessor(matrices)}};
}

json encode(const Light& light) {
    json out;
    out["type"] = name_of(kLightTypeNames, light.type);
    out["color"] = array_of(light.color);
    out["intensity"] = light.intensity;
    if (light.range != kUnlimited) out["range"] = light.range;
    if (light.type == LightType::Spot) {
        out["spot"]["innerConeAngle"] = light.inner_cone;
        out["spot"]["outerConeAngle"] = light.outer_cone;
    }
    if (!light.casts_shadow) out["extras"]["castShadow"] = false;
    if (light.width > 0.0) {
        json& shape = out["extras"]["shape"];
        shape["type"] = name_of(kLightShapeNames, light.shape);
        shape["width"] = light.width;
        if (light.shape != LightShape::Sphere) shape["height"] = light.height;
        if (light.two_sided) shape["twoSided"] = true;
    }
    return out;
}

json encode(const Camera& camera) {
    json lens;
    lens["znear"] = camera.near;
    if (camera.orthographic) {
        lens["xmag"] = lens["ymag"] = camera.ymag;
        lens["zfar"] = std::min<double>(camera.far, std::numeric_limits<float>::max());
    } else {
        lens["yfov"] = camera.yfov;
        if (camera.far != kUnlimited) lens["zfar"] = camera.far;
    }
    const std::string projection(name_of(kProjectionNames, camera.orthographic));
    json out{{"type", projection}, {projection, lens}};
    if (camera.exposure != 0.0) out["extras"]["exposureStops"] = camera.exposure;
    return out;
}

json encode_copies(GlbBuilder& glb, const std::vector<glm::dmat4>& copies) {
    std::vector<glm::vec3> translations;
    std::vector<glm::vec4> rotations;
    std::vector<glm::vec3> scales;
    for (const glm::dmat4& copy : copies) {
        glm::dmat3 axes(copy);
        glm::dvec3 scale(glm::length(axes[0]), glm::length(axes[1]), glm::length(axes[2]));
        if (glm::determinant(axes) < 0.0) scale.x = -scale.x;
        for (int i = 0; i < 3; ++i) {
            if (scale[i] != 0.0) axes[i] /= scale[i];
        }
        for (int i = 0; i < 3; ++i) {
            if (scale[i] == 0.0) axes[i] = glm::cross(axes[(i + 1) % 3], axes[(i + 2) % 3]);
        }
        const glm::dquat rotation = glm::normalize(glm::quat_cast(axes));
        const glm::dmat4 error = compose(copy[3], rotation, scale) - copy;
        if (glm::length(error[0]) + glm::length(error[1]) + glm::length(error[2]) >
            kShearTolerance * glm::length(scale)) {
            throw std::runtime_error("glTF cannot hold a sheared instance");
        }
        translations.emplace_back(copy[3]);
        rotations.emplace_back(xyzw_of(rotation));
        scales.emplace_back(scale);
    }
    return {{"TRANSLATION", glb.add_accessor(translations)},
            {"ROTATION", glb.add_accessor(rotations)},
            {"SCALE", glb.add_accessor(scales)}};
}

json encode(GlbBuilder& glb, const Node& node) {
    const Node plain;
    json out = json::object();
    if (!node.name.empty()) out["name"] = node.name;
    if (!node.children.empty()) out["children"] = node.children;
    if (node.matrix) {
        out["matrix"] = array_of(*node.matrix);
    } else {
        if (node.translation != plain.translation) out["translation"] = array_of(node.translation);
        if (node.rotation != plain.rotation) out["rotation"] = array_of(xyzw_of(node.rotation));
        if (node.scale != plain.scale) out["scale"] = array_of(node.scale);
    }
    if (node.mesh != kNone) out["mesh"] = node.mesh;
    if (node.skin != kNone) out["skin"] = node.skin;
    if (node.camera != kNone) out["camera"] = node.camera;
    if (node.light != kNone) glb.extend(out, kPunctualLights)["light"] = node.light;
    if (!node.morph_weights.empty()) out["weights"] = node.morph_weights;
    if (!node.instances.empty()) {
        glb.extend(out, kInstancing)["attributes"] = encode_copies(glb, node.instances);
    }
    if (!node.casts_shadow) out["extras"]["castShadow"] = false;
    if (!node.visible) glb.extend(out, kNodeVisibility)["visible"] = false;
    return out;
}

json encode_target(GlbBuilder& glb, const Channel& channel) {
    const std::string path(name_of(kPropertyNames, channel.property));
    if (channel.property != Property::Visibility && channel.weight == kNone) {
        return {{"node", channel.node}, {"path", path}};
    }
    json out{{"path", "pointer"}};
    glb.extend(out, kAnimationPointer)["pointer"] =
        "/nodes/" + std::to_string(channel.node) + "/" + path +
        (channel.weight == kNone ? "" : "/" + std::to_string(channel.weight));
    if (channel.property == Property::Visibility)
        glb.extend(glb["nodes"][channel.node], kNodeVisibility);
    return out;
}

json encode(GlbBuilder& glb, const Animation& animation) {
    json out;
    out["name"] = animation.name;
    for (const Channel& channel : animation.channels) {
        json& link = out["channels"].emplace_back();
        link["sampler"] = out["samplers"].size();
        link["target"] = encode_target(glb, channel);
        json& sampler = out["samplers"].emplace_back();
        sampler["interpolation"] = name_of(kInterpolationNames, channel.interpolation);
        sampler["input"] = glb.add_accessor(channel.times);
        sampler["output"] =
            channel.property == Property::Visibility
                ? glb.add_accessor(
                      std::vector<uint8_t>(channel.values.begin(), channel.values.end()),
                      Component::U8)
                : glb.add_accessor(channel.values, Component::F32, width_of(channel.property));
    }
    return out;
}

// Meshes that share a primitive share its data.
void put_meshes(GlbBuilder& glb, const Scene& scene) {
    std::vector<json> encoded(scene.primitives.size());
    for (const Mesh& mesh : scene.meshes) {
        json out;
        if (!mesh.name.empty()) out["name"] = mesh.name;
        json& members = out["primitives"] = json::array();
        for (const int index : mesh.primitives) {
            if (encoded[index].is_null()) encoded[index] = encode(glb, scene.primitives[index]);
            members.push_back(encoded[index]);
        }
        glb.add("meshes", std::move(out));
    }
}

}  // namespace
}  // namespace gltf

std::vector<uint8_t> encode_glb(const Scene& scene) {
    gltf::GlbBuilder glb;
    const auto put_all = [&](const char* list, const auto& items) {
        for (const auto& item : items) glb.add(list, gltf::encode(glb, item));
    };
    put_all("images", scene.images);
    put_all("materials", scene.materials);
    put_all("skins", scene.skins);
    put_all("nodes", scene.nodes);
    put_all("animations", scene.animations);
    gltf::put_meshes(glb, scene);
    for (const Camera& camera : scene.cameras) glb.add("cameras", gltf::encode(camera));
    for (const Light& light : scene.lights) {
        glb.extend_root(gltf::kPunctualLights)["lights"].push_back(gltf::encode(light));
    }
    glb["scene"] = glb.add("scenes", nlohmann::json::object());
    if (!scene.roots.empty()) glb["scenes"][0]["nodes"] = scene.roots;
    return glb.finish();
}

}  // namespace gnomon::scene
