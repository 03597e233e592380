// Puts each changed caster's record in its place. Eight threads take a record.
#version 460
#extension GL_EXT_buffer_reference : require

layout(local_size_x = 64) in;

layout(buffer_reference, std430, buffer_reference_align = 16) restrict buffer Rows {
    uvec4 at[];
};

layout(push_constant) uniform Constants {
    Rows edits;  // each is a record's eight rows, then one that starts with its slot
    Rows records;
    uint count;
};

void main() {
    uint edit = gl_GlobalInvocationID.x / 8u;
    uint row = gl_GlobalInvocationID.x % 8u;
    if (edit < count) {
        records.at[8u * edits.at[9u * edit + 8u].x + row] = edits.at[9u * edit + row];
    }
}
