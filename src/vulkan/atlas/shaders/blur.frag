#version 460

layout(set = 1, binding = 0) uniform sampler2D source;
layout(push_constant) uniform Constants {
    vec4 constants[4];
};

float gnomon_load(ivec2 texel) {
    return texelFetch(source, texel, 0).x;
}

#include "gnomon/atlas/blur.glsl"

void main() {
    gl_FragDepth = gnomon_blur(gl_FragCoord.xy, constants[0], constants[1], constants[2], constants[3]);
}
