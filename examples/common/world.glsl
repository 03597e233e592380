// common/scene.h as the GLSL hosts see it.
struct Light {
    vec3 position;
    float range;
    vec3 direction;
    float cone_angle;
    vec3 colour;
    uint type;
};

struct Object {
    mat4 model;
    vec3 colour;
    uint motion;
    uint mesh;
};

struct World {
    mat4 joints[2];
    vec4 eyes[2];
    Light lights[3];
    float time;
    uint show_visibility;
    Object objects[13];
};

const uint kSun = 0u, kSpot = 1u;
const uint kSkinned = 2u, kDisplaced = 3u;

vec3 displaced(vec3 position, float height, float time) {
    return position + vec3(0.0, 0.0, height * sin(4.0 * position.x - 5.0 * time));
}

vec3 sky_light(vec3 normal) {
    return mix(vec3(0.04, 0.035, 0.03), vec3(0.08, 0.1, 0.15), 0.5 + 0.5 * normal.y);
}

vec3 direct_light(Light light, vec3 position, vec3 normal) {
    if (light.type == kSun) {
        return light.colour * max(dot(normal, -light.direction), 0.0);
    }
    vec3 ray = position - light.position;
    float strength = max(1.0 - pow(length(ray) / light.range, 4.0), 0.0) / dot(ray, ray);
    if (light.type == kSpot) {
        strength *= smoothstep(cos(0.5 * light.cone_angle), cos(0.4 * light.cone_angle),
                               dot(normalize(ray), light.direction));
    }
    return light.colour * strength * max(dot(normal, -normalize(ray)), 0.0);
}
