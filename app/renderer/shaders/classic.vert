#version 460
// A caster of the baseline. Its fragment stage, if it has cut-outs, is cut_out.frag.

layout(location = 0) in mat4 clip_from_mesh;  // of the instance
layout(location = 4) in vec3 position;
#ifndef POSITION_ONLY
layout(location = 5) in vec4 uvs;
layout(location = 6) in vec4 color;
layout(location = 0) out vec4 vertex_uvs;
layout(location = 1) out vec4 vertex_color;
#endif

void main() {
    gl_Position = clip_from_mesh * vec4(position, 1.0);
#ifndef POSITION_ONLY
    vertex_uvs = uvs;
    vertex_color = color;
#endif
}
