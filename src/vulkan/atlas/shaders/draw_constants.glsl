#include "../../casters/shaders/casters.glsl"
#include "atlas_records.glsl"

layout(push_constant) uniform Constants {
    DrawConstants draw;
};
