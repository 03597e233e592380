// A gradient sky and the light that it gives, in exposed units. +Y is up.

// 1 as the sun nears the horizon.
float dusk() { return 1.0 - smoothstep(0.02, 0.42, frame.to_sun.y); }

vec3 sky_radiance(vec3 direction) {
    float to_sun = dot(direction, frame.to_sun) * 0.5 + 0.5;
    vec3 zenith = mix(vec3(0.13, 0.30, 0.78), vec3(0.10, 0.18, 0.44), dusk());
    vec3 horizon = mix(vec3(0.72, 0.86, 1.08), vec3(1.35, 0.74, 0.42), dusk() * mix(0.35, 1.0, to_sun));
    vec3 day = mix(zenith, horizon, exp2(-6.5 * max(direction.y, 0.0)));
    day += frame.sun_color * (0.3 * pow(to_sun, 24.0) + 1.2 * pow(to_sun, 700.0));
    day = mix(day, horizon * vec3(0.40, 0.37, 0.34), smoothstep(0.0, 0.35, -direction.y));
    vec3 night = mix(vec3(0.030, 0.036, 0.058), vec3(0.008, 0.011, 0.026), sqrt(abs(direction.y)));
    return mix(night, day, exposure.daylight);
}

// What white paper facing `normal` reflects. It stands for bounced light too, so a night scene
// keeps some.
vec3 ambient_radiance(vec3 normal) {
    vec3 above = mix(vec3(0.20, 0.255, 0.36), vec3(0.21, 0.22, 0.32), dusk());
    vec3 below = vec3(0.17, 0.145, 0.115) * frame.sun_color;
    float height = normal.y * 0.5 + 0.5;
    vec3 day = mix(below, above, height) * (1.0 + 0.18 * dot(normal, frame.to_sun));
    vec3 night = mix(vec3(0.055, 0.048, 0.044), vec3(0.058, 0.066, 0.090), height);
    return mix(night, day, exposure.daylight);
}

// Alpha is the mask: the sky is lit.
vec4 background(vec2 pixel) {
    if (frame.transparent) return vec4(0.0);
    return vec4(sky_radiance(-direction_to_eye(position_at(pixel, 1.0))), 1.0);
}
