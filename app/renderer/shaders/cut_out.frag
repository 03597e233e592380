#version 460
#include "material.glsl"

void main() {
    if (cut_away()) discard;
}
