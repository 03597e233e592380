// A pass from one image to another. Alpha that holds the mask passes through untouched.

layout(local_size_x = 8, local_size_y = 8) in;
layout(set = 0, binding = 0) uniform sampler2D source;
layout(set = 0, binding = 1, rgba8) writeonly uniform image2D target;

layout(push_constant) uniform PostBlock { bool transparent; };  // alpha is coverage instead

float luma(vec3 color) { return dot(color, vec3(0.2126, 0.7152, 0.0722)); }

vec4 process(ivec2 texel, vec4 color);

void main() {
    ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(texel, imageSize(target)))) return;
    vec4 value = texelFetch(source, texel, 0);
    vec4 result = process(texel, value);
    imageStore(target, texel, vec4(result.rgb, transparent ? result.a : value.a));
}
