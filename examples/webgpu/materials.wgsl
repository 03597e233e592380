// Two materials: one lit by the scene's lights, and one by an image and a key light.
const kSun = 0u;
const kSpot = 1u;

@group(1) @binding(0) var irradiance: texture_2d<f32>;
@group(1) @binding(1) var bilinear: sampler;

fn image_light(normal: vec3f) -> vec3f {
    let angles = vec2f(0.5 * atan2(normal.x, normal.z), -asin(clamp(normal.y, -1.0, 1.0)));
    return textureSampleLevel(irradiance, bilinear, 0.5 + angles / 3.14159265, 0.0).rgb;
}

fn sky_light(normal: vec3f) -> vec3f {
    return mix(vec3f(0.04, 0.035, 0.03), vec3f(0.08, 0.1, 0.15), 0.5 + 0.5 * normal.y);
}

fn direct_light(light: Light, position: vec3f, normal: vec3f) -> vec3f {
    if (light.kind == kSun) {
        return light.colour * max(dot(normal, -light.direction), 0.0);
    }
    let ray = position - light.position;
    var strength = max(1.0 - pow(length(ray) / light.range, 4.0), 0.0) / dot(ray, ray);
    if (light.kind == kSpot) {
        strength *= smoothstep(cos(0.5 * light.cone_angle), cos(0.4 * light.cone_angle),
                               dot(normalize(ray), light.direction));
    }
    return light.colour * strength * max(dot(normal, -normalize(ray)), 0.0);
}

@fragment
fn shade(surface: Surface) -> @location(0) vec4f {
    let position = surface.position;
    let eye = world.eyes[view.camera];
    var normal = normalize(surface.normal);
    if (world.objects[surface.object].motion == kDisplaced) {  // two-sided
        normal = faceForward(normal, position - eye.xyz, normal);
    }
    var visibility = vec3f(1.0);
    // SHADOWS BEGIN
    var receiver = gnomon_forward_receiver(position, dpdx(position), dpdy(position), normal, eye);
    // SHADOWS END
    // ATLAS BEGIN
    receiver.pixel = surface.clip.xy;
    receiver.camera = view.camera;
    // ATLAS END
    for (var i = 0u; i < 3u; i++) { visibility[i] = gnomon_visibility(i, receiver); }  // SHADOWS

    var light = sky_light(normal);
    if (world.objects[surface.object].image_lit != 0u) {
        // An image's light comes from everywhere, so only the key light can be blocked.
        light = image_light(normal) + visibility[0] * direct_light(world.lights[0], position, normal);
    } else {
        for (var i = 0u; i < 3u; i++) {
            light += visibility[i] * direct_light(world.lights[i], position, normal);
        }
    }
    let colour = sqrt(world.objects[surface.object].colour * light);
    return vec4f(select(colour, visibility, world.show_visibility != 0u), 1.0);
}
