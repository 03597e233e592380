#include "peer.h"

#include <algorithm>
#include <stdexcept>

#include <filament/Camera.h>
#include <filament/IndirectLight.h>
#include <filament/LightManager.h>
#include <filament/RenderTarget.h>
#include <filament/RenderableManager.h>
#include <filament/Renderer.h>
#include <filament/Scene.h>
#include <filament/Texture.h>
#include <filament/TransformManager.h>
#include <filament/View.h>
#include <filament/Viewport.h>
#include <utils/EntityManager.h>
#include <glm/gtc/color_space.hpp>

#include "upload.h"

namespace gnomon::bench {
namespace {

using namespace filament;

// As in `gnomon bench --config classic`.
constexpr uint8_t kCascades = 4;
constexpr uint32_t kMapSize = 2048;
constexpr float kSplitWeight = 0.85F;

// Lux, for Filament's default exposure.
constexpr float kSunlight = 100e3F;
constexpr float kSkylight = 8e3F;

math::float3 to_filament(const glm::dvec3& v) {
    return {v.x, v.y, v.z};
}

math::mat4f to_filament(const glm::dmat4& m) {
    math::mat4f result;
    for (int i = 0; i < 4; ++i) result[i] = {m[i].x, m[i].y, m[i].z, m[i].w};
    return result;
}

// How far along the camera's axis the bounds reach.
double farthest_depth(const scene::Bounds& bounds, const glm::dmat4& camera) {
    const glm::dvec3 forward(-camera[2]);
    const glm::dvec3 corner =
        glm::mix(bounds.min, bounds.max, glm::greaterThan(forward, glm::dvec3(0.0)));
    return glm::dot(corner - glm::dvec3(camera[3]), forward);
}

}  // namespace

Peer::Peer(const scene::Scene& scene, const scene::Pose& pose, glm::uvec2 size)
    : engine_(nullptr, Engine::destroy), size_(size) {
    if (pose.lights.size() != 1 || pose.lights[0].light.type != scene::LightType::Sun ||
        pose.cameras.empty() || pose.cameras[0].camera.orthographic || !pose.deformations.empty()) {
        throw std::runtime_error("the scene must be rigid, with one sun and a perspective camera");
    }
    engine_.reset(Engine::create(Engine::Backend::OPENGL));
    if (!engine_) throw std::runtime_error("Filament could not start");
    renderer_ = engine_->createRenderer();
    renderer_->setClearOptions({.clearColor = {0.3F, 0.45F, 0.7F, 1.0F}, .clear = true});
    scene_ = engine_->createScene();
    add_view();
    add_instances(scene, pose);
    add_lights(pose.lights[0].light);
}

RenderTarget* Peer::make_target(Texture::InternalFormat format) {
    const auto attachment = [&](Texture::InternalFormat its_format, Texture::Usage usage) {
        return Texture::Builder()
            .width(size_.x)
            .height(size_.y)
            .format(its_format)
            .usage(usage)
            .build(*engine_);
    };
    return RenderTarget::Builder()
        .texture(RenderTarget::AttachmentPoint::COLOR,
                 attachment(format, Texture::Usage::COLOR_ATTACHMENT))
        .texture(RenderTarget::AttachmentPoint::DEPTH,
                 attachment(Texture::InternalFormat::DEPTH32F, Texture::Usage::DEPTH_ATTACHMENT))
        .build(*engine_);
}

void Peer::add_view() {
    view_ = engine_->createView();
    view_->setRenderTarget(make_target(Texture::InternalFormat::RGBA8));
    view_->setViewport({0, 0, size_.x, size_.y});
    view_->setScene(scene_);
    view_->setCamera(engine_->createCamera(utils::EntityManager::get().create()));
    view_->setPostProcessingEnabled(false);
}

void Peer::add_instances(const scene::Scene& scene, const scene::Pose& pose) {
    const std::vector<Drawable> drawables = upload(*engine_, scene);
    scene::Pose casting;
    for (const scene::Instance& instance : pose.instances) {
        const auto& [vertices, indices, material] = drawables[instance.primitive];
        const utils::Entity entity = instances_.emplace_back(utils::EntityManager::get().create());
        RenderableManager::Builder(1)
            .geometry(0, RenderableManager::PrimitiveType::TRIANGLES, vertices, indices)
            .material(0, material)
            .boundingBox(
                Box().set(to_filament(instance.bounds.min), to_filament(instance.bounds.max)))
            .castShadows(instance.casts_shadow)
            .receiveShadows(true)
            .build(*engine_, entity);
        place(pose, instances_.size() - 1);
        scene_->addEntity(entity);
        if (instance.casts_shadow) casting.instances.push_back(instance);
        // Filament's queue of commands has a fixed size.
        if (instances_.size() % 1024 == 0) engine_->flushAndWait();
    }
    casters_ = scene::world_bounds(casting);
}

void Peer::add_lights(const scene::Light& sun) {
    sun_ = utils::EntityManager::get().create();
    LightManager::Builder(LightManager::Type::DIRECTIONAL)
        .color(to_filament(glm::dvec3(sun.color)))
        .intensity(kSunlight)
        .castShadows(true)
        .build(*engine_, sun_);
    scene_->addEntity(sun_);
    const math::float3 sky{0.7F, 0.85F, 1.0F};
    sky_ = IndirectLight::Builder().irradiance(1, &sky).intensity(kSkylight).build(*engine_);
    scene_->setIndirectLight(sky_);
}

void Peer::place(const scene::Pose& pose, size_t instance) {
    TransformManager& transforms = engine_->getTransformManager();
    transforms.setTransform(transforms.getInstance(instances_[instance]),
                            to_filament(pose.instances[instance].world));
}

// Filament draws to infinity. Its far plane only culls and ends the cascades, so that goes at the
// last caster.
void Peer::aim(const scene::Pose& pose) {
    const auto& [lens, world] = pose.cameras[0];
    const double far = std::max(farthest_depth(casters_, world), 2.0 * lens.near);
    Camera& camera = view_->getCamera();
    camera.setProjection(glm::degrees(lens.yfov), static_cast<double>(size_.x) / size_.y, lens.near,
                         far);
    camera.setModelMatrix(to_filament(world));

    LightManager::ShadowOptions options{.mapSize = kMapSize, .shadowCascades = kCascades};
    options.shadowFarHint = far;
    LightManager::ShadowCascades::computePracticalSplits(options.cascadeSplitPositions, kCascades,
                                                         lens.near, far, kSplitWeight);
    LightManager& lights = engine_->getLightManager();
    lights.setShadowOptions(lights.getInstance(sun_), options);
    lights.setDirection(lights.getInstance(sun_), to_filament(pose.lights[0].direction));
}

void Peer::draw(const scene::Pose& pose, bool shadows) {
    for (const int instance : pose.changed) place(pose, instance);
    aim(pose);
    view_->setShadowingEnabled(shadows);
    renderer_->renderStandaloneView(view_);
    engine_->flushAndWait();
}

std::vector<glm::vec4> Peer::read_linear() {
    std::vector<glm::vec4> linear(size_t{size_.x} * size_.y);
    renderer_->readPixels(view_->getRenderTarget(), 0, 0, size_.x, size_.y,
                          {linear.data(), linear.size() * sizeof(glm::vec4), Texture::Format::RGBA,
                           Texture::Type::FLOAT});
    engine_->flushAndWait();
    return linear;
}

std::vector<uint8_t> Peer::read() {
    std::vector<uint8_t> rgb;
    for (const glm::vec4& pixel : read_linear()) {
        const glm::u8vec3 encoded(glm::convertLinearToSRGB(glm::vec3(pixel)) * 255.0F + 0.5F);
        rgb.insert(rgb.end(), {encoded.r, encoded.g, encoded.b});
    }
    return rgb;
}

std::vector<uint8_t> Peer::mask(const scene::Pose& pose) {
    // With no sky light, and in floats, so that the ratio holds on dark surfaces.
    RenderTarget* timed = view_->getRenderTarget();
    view_->setRenderTarget(make_target(Texture::InternalFormat::RGBA16F));
    scene_->setIndirectLight(nullptr);
    draw(pose, true);
    const std::vector<glm::vec4> shadowed = read_linear();
    draw(pose, false);
    const std::vector<glm::vec4> bare = read_linear();
    view_->setRenderTarget(timed);
    scene_->setIndirectLight(sky_);

    std::vector<uint8_t> mask(bare.size());
    for (size_t i = 0; i < mask.size(); ++i) {
        const float visibility =
            bare[i].g > 0.0F ? std::min(shadowed[i].g / bare[i].g, 1.0F) : 0.0F;
        mask[i] = static_cast<uint8_t>(std::lround(255.0F * visibility));
    }
    return mask;
}

}  // namespace gnomon::bench
