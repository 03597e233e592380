// Lights a surface. It follows mesh.hlsl.
float3 sky_light(float3 normal) {
    return lerp(float3(0.04, 0.035, 0.03), float3(0.08, 0.1, 0.15), 0.5 + 0.5 * normal.y);
}

float3 direct_light(Light light, float3 position, float3 normal) {
    float3 ray = light.direction;
    float strength = 1.0;
    if (light.type != kSun) {
        ray = position - light.position;
        strength = max(1.0 - pow(length(ray) / light.range, 4.0), 0.0) / dot(ray, ray);
    }
    if (light.type == kSpot) {
        strength *= smoothstep(cos(0.5 * light.cone_angle), cos(0.4 * light.cone_angle),
                               dot(normalize(ray), light.direction));
    }
    return light.colour * strength * max(dot(normal, -normalize(ray)), 0.0);
}

float4 shade(Surface surface, bool front : SV_IsFrontFace) : SV_Target {
    float3 position = surface.position;
    float3 normal = normalize(front ? surface.normal : -surface.normal);
    // SHADOWS BEGIN
    float3 geometric = gnomon_geometric_normal(ddx(position), ddy(position), normal);
    GnomonReceiver receiver = gnomon_receiver(position, geometric, surface.pixel.xy, camera);
    receiver.smooth_normal = normal;
    // SHADOWS END
    float3 light = sky_light(normal);
    float3 shown = 0.0;
    [loop] for (uint i = 0; i < 3; i++) {  // unrolled, it would take thrice as long to compile
        float visibility = 1.0;
        visibility = gnomon_visibility(i, receiver);  // SHADOWS
        light += visibility * direct_light(lights[i], position, normal);
        shown = float3(shown.yz, visibility);
    }
    return float4(show_visibility != 0 ? shown : sqrt(surface.albedo * light), 1.0);
}
