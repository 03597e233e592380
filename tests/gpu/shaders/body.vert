#version 460

layout(location = 0) in vec3 position;
layout(push_constant) uniform Constants {
    mat4 clip_from_local;
};

void main() {
    gl_Position = clip_from_local * vec4(position, 1.0);
}
