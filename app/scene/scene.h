// A glTF scene in memory: decoded, triangulated and validated, so every index here is in range.
#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <vector>

#include <glm/glm.hpp>
#include <glm/gtc/quaternion.hpp>

namespace gnomon::scene {

constexpr int kNone = -1;
constexpr double kUnlimited = std::numeric_limits<double>::infinity();

struct Bounds {
    glm::dvec3 min{kUnlimited};
    glm::dvec3 max{-kUnlimited};

    bool empty() const { return min.x > max.x; }
    void add(const glm::dvec3& point) {
        min = glm::min(min, point);
        max = glm::max(max, point);
    }
};

// Rows run from the top.
struct Image {
    int width = 0;
    int height = 0;
    std::vector<uint8_t> rgba;
};

enum class Wrap { Repeat, Mirror, Clamp };

struct Texture {
    int image = kNone;
    Wrap wrap_u = Wrap::Repeat;
    Wrap wrap_v = Wrap::Repeat;
    bool nearest = false;         // the magnification filter
    int uv_set = 0;               // 0 or 1; a primitive that lacks the set reads (0, 0)
    glm::mat3x2 transform{1.0F};  // uv = transform * (u, v, 1)
};

enum class AlphaMode { Opaque, Mask, Blend };

struct Material {
    glm::vec4 base_color{1.0F};
    float metallic = 1.0F;
    float roughness = 1.0F;
    glm::vec3 emissive{0.0F};
    float normal_scale = 1.0F;
    float occlusion_strength = 1.0F;
    Texture base_color_map;
    Texture metallic_roughness_map;
    Texture normal_map;
    Texture occlusion_map;
    Texture emissive_map;
    AlphaMode alpha_mode = AlphaMode::Opaque;
    float alpha_cutoff = 0.5F;
    bool double_sided = false;
    bool unlit = false;
    float transmission = 0.0F;  // 0 to 1: the share of light that passes, tinted by the base colour
    Texture transmission_map;   // its red multiplies `transmission`

    // Whether a camera sees what lies behind it, other than through cut-outs.
    bool see_through() const { return alpha_mode == AlphaMode::Blend || transmission > 0.0F; }
};

// Offsets for each vertex. Either list may be empty.
struct MorphTarget {
    std::vector<glm::vec3> positions;
    std::vector<glm::vec3> normals;
};

// Indexed triangles of one material. An attribute is empty or as long as `positions`.
struct Primitive {
    std::vector<uint32_t> indices;
    std::vector<glm::vec3> positions;
    std::vector<glm::vec3> normals;  // empty means flat shading
    std::vector<glm::vec4> tangents;
    std::vector<glm::vec2> uvs[2];
    std::vector<glm::vec4> colors;
    std::vector<glm::u16vec4> joints;
    std::vector<glm::vec4> weights;  // sum to 1
    std::vector<MorphTarget> targets;
    int material = 0;  // never kNone: the loader adds glTF's default material
};

struct Mesh {
    std::vector<int> primitives;
    std::string name;
};

struct Skin {
    std::vector<int> joints;  // nodes
    std::vector<glm::dmat4> inverse_bind;
};

enum class LightType { Sun, Spot, Point };
enum class LightShape { Sphere, Rectangle, Disc, Tube };

// Shines along its node's -Z. A shape's width lies along the node's X, and is not scaled with it.
struct Light {
    LightType type = LightType::Sun;
    glm::vec3 color{1.0F};
    float intensity = 1.0F;  // lux for a sun, otherwise candela
    double range = kUnlimited;
    double inner_cone = 0.0;  // half angles, radians
    double outer_cone = glm::quarter_pi<double>();
    bool casts_shadow = true;  // glTF: the light's extras.castShadow

    // Of spots and points; glTF: the light's extras.shape. In metres: a sphere's diameter (with no
    // height); a rectangle's sides; a disc's two diameters; a tube's length and diameter.
    LightShape shape = LightShape::Sphere;
    double width = 0.0;
    double height = 0.0;
    bool two_sided = false;  // whether a rectangle or a disc also shines backwards
};

// Looks along its node's -Z. The image gives the aspect.
struct Camera {
    bool orthographic = false;
    double yfov = 0.8;  // radians, perspective
    double ymag = 1.0;  // half the height in metres, orthographic
    double near = 0.1;
    double far = kUnlimited;
    double exposure = 0.0;  // stops more of the lights than the renderer's meter would let in
};

struct Node {
    std::string name;
    std::vector<int> children;
    glm::dvec3 translation{0.0};
    glm::dquat rotation{1.0, 0.0, 0.0, 0.0};
    glm::dvec3 scale{1.0};
    std::optional<glm::dmat4> matrix;  // replaces the three above
    int mesh = kNone;
    int skin = kNone;
    int light = kNone;
    int camera = kNone;
    std::vector<float> morph_weights;
    std::vector<glm::dmat4> instances;  // EXT_mesh_gpu_instancing; empty means one copy
    bool casts_shadow = true;           // glTF: the node's extras.castShadow
    bool visible = true;  // KHR_node_visibility: hides its descendants' meshes and lights too
};

enum class Property { Translation, Rotation, Scale, Weights, Visibility };
enum class Interpolation { Linear, Step, CubicSpline };

struct Channel {
    int node = 0;
    Property property = Property::Translation;
    Interpolation interpolation = Interpolation::Linear;
    std::vector<float> times;
    std::vector<float> values;  // laid out as in glTF
    int weight = kNone;         // if set, the only morph weight that it drives
};

struct Animation {
    std::string name;
    std::vector<Channel> channels;
};

struct Scene {
    std::vector<int> roots;
    std::vector<Node> nodes;
    std::vector<Mesh> meshes;
    std::vector<Primitive> primitives;
    std::vector<Material> materials;
    std::vector<Image> images;
    std::vector<Skin> skins;
    std::vector<Light> lights;
    std::vector<Camera> cameras;
    std::vector<Animation> animations;
    std::vector<std::string> warnings;  // what the loader passed over, one line each
};

}  // namespace gnomon::scene
