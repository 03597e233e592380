#version 460
// Edge antialiasing in the manner of FXAA (Lottes 2009): follow a stair step to its ends, and
// blend across it by the coverage that a straight edge would have had.
#include "post.glsl"

const int kSteps = 10;

vec4 color_at(vec2 pixel) { return textureLod(source, pixel / vec2(imageSize(target)), 0.0); }
// Coverage counts too, so that a dark outline shows against a transparent background.
float contrast(vec4 color) { return luma(color.rgb) + (transparent ? 0.5 * color.a : 0.0); }
float luma_at(vec2 pixel) { return contrast(color_at(pixel)); }

// How far the edge runs from `start`, and how the luma on it has changed there.
vec2 follow(vec2 start, vec2 along, float level, float tolerance) {
    vec2 end = vec2(0.0);
    for (int i = 0; i < kSteps && abs(end.y) < tolerance; ++i) {
        end.x += float(1 + i / 4);
        end.y = luma_at(start + along * end.x) - level;
    }
    return end;
}

vec4 process(ivec2 texel, vec4 color) {
    vec2 pixel = vec2(texel) + 0.5;
    float centre = contrast(color);
    vec4 sides = vec4(luma_at(pixel + vec2(-1, 0)), luma_at(pixel + vec2(1, 0)),
                      luma_at(pixel + vec2(0, -1)), luma_at(pixel + vec2(0, 1)));
    float high = max(centre, max(max(sides.x, sides.y), max(sides.z, sides.w)));
    float range = high - min(centre, min(min(sides.x, sides.y), min(sides.z, sides.w)));
    if (range < max(0.04, 0.1 * high)) return color;

    vec4 corners = vec4(luma_at(pixel + vec2(-1, -1)), luma_at(pixel + vec2(1, -1)),
                        luma_at(pixel + vec2(-1, 1)), luma_at(pixel + vec2(1, 1)));
    vec3 bend_x = abs(vec3(corners.x + corners.y, sides.x + sides.y, corners.z + corners.w) -
                      2.0 * vec3(sides.z, centre, sides.w));
    vec3 bend_y = abs(vec3(corners.x + corners.z, sides.z + sides.w, corners.y + corners.w) -
                      2.0 * vec3(sides.x, centre, sides.y));
    bool level_edge = dot(bend_y, vec3(1, 2, 1)) >= dot(bend_x, vec3(1, 2, 1));
    vec2 along = level_edge ? vec2(1, 0) : vec2(0, 1);
    vec2 rises = (level_edge ? sides.zw : sides.xy) - centre;
    bool before = abs(rises.x) >= abs(rises.y);
    vec2 across = before ? -along.yx : along.yx;
    float rise = before ? rises.x : rises.y;

    vec2 start = pixel + 0.5 * across;
    vec2 back = follow(start, -along, centre + 0.5 * rise, 0.25 * abs(rise));
    vec2 ahead = follow(start, along, centre + 0.5 * rise, 0.25 * abs(rise));
    vec2 nearer = back.x < ahead.x ? back : ahead;
    // Only the half of a step where the other side is about to take over is blended.
    float coverage = nearer.y * rise > 0.0 ? 0.5 - (nearer.x - 0.5) / (back.x + ahead.x - 1.0) : 0.0;
    float speck = smoothstep(0.0, 1.0, abs(dot(2.0 * sides + corners, vec4(1.0 / 12.0)) - centre) / range);
    return color_at(pixel + across * max(coverage, 0.45 * speck * speck));
}
