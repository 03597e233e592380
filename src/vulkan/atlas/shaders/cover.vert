// One triangle over the whole viewport.
#version 460

void main() {
    gl_Position = vec4(vec2(gl_VertexIndex % 2, gl_VertexIndex / 2) * 4.0 - 1.0, 0.0, 1.0);
}
