#include "upload.h"

#include <memory>
#include <stdexcept>

#include <filamat/MaterialBuilder.h>
#include <filament/IndexBuffer.h>
#include <filament/Material.h>
#include <filament/Texture.h>
#include <filament/TextureSampler.h>
#include <filament/VertexBuffer.h>
#include <geometry/SurfaceOrientation.h>

namespace gnomon::bench {
namespace {

using namespace filament;

constexpr const char* kOpaqueShader = R"(
void material(inout MaterialInputs material) {
    prepareMaterial(material);
    material.baseColor = materialParams.color * getColor();
    material.roughness = materialParams.roughness;
})";

constexpr const char* kMaskedShader = R"(
void material(inout MaterialInputs material) {
    prepareMaterial(material);
    material.baseColor = materialParams.color * getColor() * texture(materialParams_map, getUV0());
    material.roughness = materialParams.roughness;
})";

// Opaque surfaces read no texture, so that they cast with Filament's shared depth shader.
Material* compile(Engine& engine, bool masked) {
    using Builder = filamat::MaterialBuilder;
    Builder::init();
    Builder builder;
    builder.platform(Builder::Platform::DESKTOP)
        .targetApi(Builder::TargetApi::OPENGL)
        .material(masked ? kMaskedShader : kOpaqueShader)
        .doubleSided(false)  // lets each instance choose
        .require(COLOR)
        .parameter(Builder::UniformType::FLOAT4, "color")
        .parameter(Builder::UniformType::FLOAT, "roughness");
    if (masked) {
        builder.blending(BlendingMode::MASKED).require(UV0).flipUV(false);
        builder.parameter(Builder::SamplerType::SAMPLER_2D, "map");
    }
    const filamat::Package package = builder.build(engine.getJobSystem());
    Builder::shutdown();
    if (!package.isValid()) throw std::runtime_error("Filament could not compile a material");
    return Material::Builder().package(package.getData(), package.getSize()).build(engine);
}

Texture* upload_image(Engine& engine, const scene::Image& image) {
    Texture* texture = Texture::Builder()
                           .width(image.width)
                           .height(image.height)
                           .levels(0xff)  // all
                           .format(Texture::InternalFormat::SRGB8_A8)
                           .build(engine);
    texture->setImage(
        engine, 0,
        {image.rgba.data(), image.rgba.size(), Texture::Format::RGBA, Texture::Type::UBYTE});
    texture->generateMipmaps(engine);
    return texture;
}

std::vector<MaterialInstance*> upload_materials(Engine& engine, const scene::Scene& scene) {
    const Material* opaque = compile(engine, false);
    const Material* masked = compile(engine, true);
    const TextureSampler sampler(TextureSampler::MinFilter::LINEAR_MIPMAP_LINEAR,
                                 TextureSampler::MagFilter::LINEAR,
                                 TextureSampler::WrapMode::REPEAT);
    std::vector<MaterialInstance*> instances;
    for (const scene::Material& material : scene.materials) {
        const int image = material.base_color_map.image;
        const bool cut = material.alpha_mode == scene::AlphaMode::Mask && image != scene::kNone;
        MaterialInstance* instance = (cut ? masked : opaque)->createInstance();
        const glm::vec4& color = material.base_color;
        instance->setParameter("color", math::float4(color.r, color.g, color.b, color.a));
        instance->setParameter("roughness", material.roughness);
        instance->setDoubleSided(material.double_sided);
        if (cut) {
            instance->setMaskThreshold(material.alpha_cutoff);
            instance->setParameter("map", upload_image(engine, scene.images[image]), sampler);
        }
        instances.push_back(instance);
    }
    return instances;
}

// Filament takes normals as rotations.
std::vector<math::short4> tangent_frames(const scene::Primitive& primitive) {
    geometry::SurfaceOrientation::Builder builder;
    builder.vertexCount(primitive.positions.size());
    if (primitive.normals.empty()) {
        builder.positions(reinterpret_cast<const math::float3*>(primitive.positions.data()))
            .triangles(reinterpret_cast<const math::uint3*>(primitive.indices.data()))
            .triangleCount(primitive.indices.size() / 3);
    } else {
        builder.normals(reinterpret_cast<const math::float3*>(primitive.normals.data()));
    }
    std::vector<math::short4> frames(primitive.positions.size());
    std::unique_ptr<geometry::SurfaceOrientation>(builder.build())
        ->getQuats(frames.data(), frames.size());
    return frames;
}

template <typename T>
backend::BufferDescriptor borrowed(const std::vector<T>& values) {
    return {values.data(), values.size() * sizeof(T)};
}

Drawable upload_primitive(Engine& engine, const scene::Primitive& primitive,
                          const scene::Texture& map, MaterialInstance* material) {
    const size_t count = primitive.positions.size();
    const std::vector<math::short4> frames = tangent_frames(primitive);
    std::vector<glm::vec4> colors = primitive.colors;
    colors.resize(count, glm::vec4(1.0F));
    std::vector<glm::vec2> uvs = primitive.uvs[map.uv_set];
    uvs.resize(count, glm::vec2(0.0F));
    for (glm::vec2& uv : uvs) uv = map.transform * glm::vec3(uv, 1.0F);

    // A buffer for each attribute, so that a depth pass fetches positions alone.
    using Type = VertexBuffer::AttributeType;
    VertexBuffer* vertices = VertexBuffer::Builder()
                                 .vertexCount(count)
                                 .bufferCount(4)
                                 .attribute(POSITION, 0, Type::FLOAT3)
                                 .attribute(TANGENTS, 1, Type::SHORT4)
                                 .normalized(TANGENTS)
                                 .attribute(COLOR, 2, Type::FLOAT4)
                                 .attribute(UV0, 3, Type::FLOAT2)
                                 .build(engine);
    vertices->setBufferAt(engine, 0, borrowed(primitive.positions));
    vertices->setBufferAt(engine, 1, borrowed(frames));
    vertices->setBufferAt(engine, 2, borrowed(colors));
    vertices->setBufferAt(engine, 3, borrowed(uvs));
    IndexBuffer* indices = IndexBuffer::Builder()
                               .indexCount(primitive.indices.size())
                               .bufferType(IndexBuffer::IndexType::UINT)
                               .build(engine);
    indices->setBuffer(engine, borrowed(primitive.indices));
    engine.flushAndWait();  // while what was borrowed is alive
    return {vertices, indices, material};
}

}  // namespace

std::vector<Drawable> upload(Engine& engine, const scene::Scene& scene) {
    const std::vector<MaterialInstance*> materials = upload_materials(engine, scene);
    std::vector<Drawable> drawables;
    drawables.reserve(scene.primitives.size());
    for (const scene::Primitive& primitive : scene.primitives) {
        drawables.push_back(upload_primitive(engine, primitive,
                                             scene.materials[primitive.material].base_color_map,
                                             materials[primitive.material]));
    }
    return drawables;
}

}  // namespace gnomon::bench
