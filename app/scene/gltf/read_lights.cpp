#include <algorithm>

#include "scene/gltf/format.h"
#include "scene/gltf/read.h"

namespace gnomon::scene::gltf {
namespace {

double read_positive(const Json& value) {
    if (value.number() <= 0.0) value.fail("must be greater than zero");
    return value.number();
}

// Exporters write 0 as well as nothing for a distance with no end.
double read_reach(const Json& value) {
    return value.number(0.0) == 0.0 ? kUnlimited : read_positive(value);
}

// Extras are free-form, so a `shape` that names none of ours belongs to some other program.
void read_shape(const Json& extras, Light& light) {
    if (light.type == LightType::Sun || !extras.is_object()) return;
    const Json shape = extras["shape"];
    if (!shape.is_object() || !shape["type"].is_text()) return;
    const auto* const name = std::ranges::find(kLightShapeNames, shape["type"].text());
    if (name == kLightShapeNames.end()) return;
    light.shape = static_cast<LightShape>(name - kLightShapeNames.begin());
    light.width = read_positive(shape["width"]);
    if (light.shape != LightShape::Sphere) light.height = read_positive(shape["height"]);
    light.two_sided = shape["twoSided"].flag(false);
}

Light read_light(const Json& source) {
    Light light{.type = static_cast<LightType>(source["type"].choice(kLightTypeNames)),
                .color = source["color"].numbers(glm::vec3(1.0F)),
                .intensity = source["intensity"].real(1.0F),
                .range = read_reach(source["range"]),
                .casts_shadow = read_casts_shadow(source)};
    if (light.intensity < 0.0F) source["intensity"].fail("must not be negative");
    const Json spot = source["spot"];
    if (const Json outer = spot["outerConeAngle"]) {
        light.outer_cone = std::min(read_positive(outer), glm::half_pi<double>());
    }
    light.inner_cone = std::clamp(spot["innerConeAngle"].number(0.0), 0.0, light.outer_cone);
    read_shape(source["extras"], light);
    return light;
}

Camera read_camera(const Json& source) {
    const size_t projection = source["type"].choice(kProjectionNames);
    const Json lens = source[kProjectionNames[projection]];
    Camera camera{.orthographic = projection == 1};
    if (camera.orthographic) {
        camera.ymag = std::abs(lens["ymag"].number());
        if (camera.ymag == 0.0) lens["ymag"].fail("must not be zero");
        camera.near = lens["znear"].number();
        camera.far = lens["zfar"].number();
    } else {
        camera.yfov = read_positive(lens["yfov"]);
        if (camera.yfov >= glm::pi<double>()) lens["yfov"].fail("must be less than pi radians");
        camera.near = read_positive(lens["znear"]);
        camera.far = read_reach(lens["zfar"]);
    }
    if (camera.far <= camera.near) lens["zfar"].fail("must be greater than znear");
    if (const Json extras = source["extras"]; extras.is_object()) {
        camera.exposure = std::clamp(extras["exposureStops"].number(0.0), -16.0, 16.0);
    }
    return camera;
}

}  // namespace

void read_lights_and_cameras(const Document& document, Scene& scene) {
    const Json lights = document["extensions"][kPunctualLights]["lights"];
    kLights.check(lights.size());
    for (const Json& source : lights.items()) scene.lights.push_back(read_light(source));
    for (const Json& source : document["cameras"].items()) {
        scene.cameras.push_back(read_camera(source));
    }
}

}  // namespace gnomon::scene::gltf
