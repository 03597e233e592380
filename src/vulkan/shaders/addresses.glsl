// Arrays in GPU memory, reached by their address.
//
// Each *_records.glsl is compiled as C++ too, so that a record has one definition: records.h gives
// these same names to C++. Such a file holds only constants, structs and GNOMON_ARRAY, and its
// structs need no padding: a vec3 is followed by a scalar, and each member starts at a multiple of
// its alignment. In an array's record, a pointer to 4-byte items must be a plain Address: glslang would
// load it with their alignment, which is invalid.
#ifndef GNOMON_ARRAY
#extension GL_EXT_buffer_reference : require
#extension GL_EXT_buffer_reference_uvec2 : require

#define GNOMON_ARRAY(Name, Type, alignment, access) \
    layout(buffer_reference, std430, buffer_reference_align = alignment) access buffer Name { Type at[]; }
#define Address uvec2

#include "common_records.glsl"

// The group's number in a dispatch that is laid out in rows.
#define GROUP_INDEX (gl_WorkGroupID.y * kGroupsInRow + gl_WorkGroupID.x)
#endif
