layout(location = 2) uniform uint camera;  // SHADOWS

in vec3 position;
in vec3 shading_normal;
flat in vec3 albedo;

out vec4 colour;

void main() {
    vec3 normal = normalize(gl_FrontFacing ? shading_normal : -shading_normal);
    vec3 visibility = vec3(1.0);
    // SHADOWS BEGIN
    vec3 geometric = gnomon_geometric_normal(dFdx(position), dFdy(position), normal);
    GnomonReceiver receiver = gnomon_receiver(position, geometric, gl_FragCoord.xy, camera);
    // SHADOWS END
    vec3 light = sky_light(normal);
    for (uint i = 0u; i < 3u; i++) {
        visibility[i] = gnomon_visibility(i, receiver);  // SHADOWS
        light += visibility[i] * direct_light(world.lights[i], position, normal);
    }
    colour = vec4(world.show_visibility != 0u ? visibility : sqrt(albedo * light), 1.0);
}
