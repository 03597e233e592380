layout(location = 1) uniform uint object;
layout(location = 2) uniform uint camera;

in vec3 position;
in vec3 shading_normal;
flat in vec3 albedo;

out vec4 colour;

void main() {
    vec4 eye = world.eyes[camera];
    vec3 normal = normalize(shading_normal);
    if (world.objects[object].motion == kDisplaced) {  // two-sided
        normal = faceforward(normal, position - eye.xyz, normal);
    }
    vec3 visibility = vec3(1.0);
    vec3 light = sky_light(normal);
    // SHADOWS BEGIN
    GnomonReceiver receiver = gnomon_forward_receiver(position, dFdx(position), dFdy(position), normal, eye);
    // SHADOWS END
    // ATLAS BEGIN
    receiver.pixel = gl_FragCoord.xy;
    receiver.camera = camera;
    // ATLAS END
    for (uint i = 0u; i < 3u; i++) {
        visibility[i] = gnomon_visibility(i, receiver);  // SHADOWS
        light += visibility[i] * direct_light(world.lights[i], position, normal);
    }
    colour = vec4(world.show_visibility != 0u ? visibility : sqrt(albedo * light), 1.0);
}
