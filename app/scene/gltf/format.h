// The numbers and names of glTF 2.0 that reading and writing share.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "scene/scene.h"

namespace gnomon::scene::gltf {

constexpr uint32_t kGlbMagic = 0x46546C67;
constexpr uint32_t kGlbVersion = 2;
constexpr uint32_t kJsonChunk = 0x4E4F534A;
constexpr uint32_t kBinaryChunk = 0x004E4942;
constexpr size_t kGlbHeaderBytes = 12;
constexpr size_t kChunkHeaderBytes = 8;

enum class Component : uint32_t { I8 = 5120, U8, I16, U16, U32 = 5125, F32 };

constexpr size_t kNearestFilter = 9728;
constexpr size_t kLinearFilter = 9729;

constexpr const char* kAnimationPointer = "KHR_animation_pointer";
constexpr const char* kDraco = "KHR_draco_mesh_compression";
constexpr const char* kEmissiveStrength = "KHR_materials_emissive_strength";
constexpr const char* kInstancing = "EXT_mesh_gpu_instancing";
constexpr const char* kMeshopt = "EXT_meshopt_compression";
constexpr const char* kKhronosMeshopt = "KHR_meshopt_compression";
constexpr const char* kNodeVisibility = "KHR_node_visibility";
constexpr const char* kPunctualLights = "KHR_lights_punctual";
constexpr const char* kQuantization = "KHR_mesh_quantization";
constexpr const char* kTextureTransform = "KHR_texture_transform";
constexpr const char* kTransmission = "KHR_materials_transmission";
constexpr const char* kUnlit = "KHR_materials_unlit";
constexpr const char* kWebp = "EXT_texture_webp";

// Each in the order of its enum in scene.h.
constexpr std::array<size_t, 3> kWrapCodes{10497, 33648, 33071};
constexpr std::array<std::string_view, 3> kAlphaModeNames{"OPAQUE", "MASK", "BLEND"};
constexpr std::array<std::string_view, 3> kLightTypeNames{"directional", "spot", "point"};
constexpr std::array<std::string_view, 4> kLightShapeNames{"sphere", "rect", "disc", "tube"};
constexpr std::array<std::string_view, 3> kInterpolationNames{"LINEAR", "STEP", "CUBICSPLINE"};
// Below /nodes/N/ in an animation's pointer. All but the last are also the paths of glTF's core.
constexpr std::array<std::string_view, 5> kPropertyNames{
    "translation", "rotation", "scale", "weights", "extensions/KHR_node_visibility/visible"};

// Extensions that hold a texture's image in a format that is not read.
constexpr std::array<std::string_view, 3> kUnreadImageFormats{
    "KHR_texture_basisu", "EXT_texture_avif", "MSFT_texture_dds"};

constexpr std::array<std::string_view, 2> kUvNames{"TEXCOORD_0", "TEXCOORD_1"};
constexpr std::array<std::string_view, 2> kProjectionNames{"perspective", "orthographic"};
constexpr std::array<std::string_view, 5> kShapeNames{"SCALAR", "VEC2", "VEC3", "VEC4", "MAT4"};
constexpr std::array<size_t, 5> kShapeWidths{1, 2, 3, 4, 16};

// The numbers in one element of a channel's output.
constexpr size_t width_of(Property property) {
    if (property == Property::Weights || property == Property::Visibility) return 1;
    return property == Property::Rotation ? 4 : 3;
}

}  // namespace gnomon::scene::gltf
