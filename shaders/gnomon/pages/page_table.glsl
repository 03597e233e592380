// How pages are named, and how the pool stores depth. Receivers and the back end share this file.
//
// A light's view is an endless plane: in metres for a sun, and for each face of a lamp's cube in
// tangents from the face's corner. A page at level L is a square of that plane, 2^L wide.
struct GnomonPage {
    ivec2 place;
    int level;
    uint view;  // LightId::index << 3 | face
};

// Pages lie this near the plane's origin, where floats still tell their texels apart.
const float GNOMON_PAGE_REACH = 32000.0;
// A hash table, built anew each frame, holds the pages in use. Each slot is the two words of a key,
// neither of them 0; then the page's corner in the pool, x | y << 16; then these flags.
const uint GNOMON_PAGE_RESIDENT = 0x80000000u;
const uint GNOMON_PAGE_REDRAWN = 0x40000000u;
const uint GNOMON_PAGE_PROBES = 256u;

uvec2 gnomon_page_key(GnomonPage page) {
    uvec2 place = uvec2(page.place + 32768);
    return uvec2(place.x | place.y << 16, page.view << 8 | uint(page.level + 128));
}

GnomonPage gnomon_page_of(uvec2 key) {
    return GnomonPage(ivec2(key.x & 0xFFFFu, key.x >> 16) - 32768, int(key.y & 255u) - 128, key.y >> 8);
}

uint gnomon_page_hash(uvec2 key) {
    uint hash = key.x * 0x9E3779B1u + key.y * 0x85EBCA77u;
    return ((hash ^ hash >> 15) * 0x2C1B3C6Du) >> 10;
}

vec2 gnomon_page_corner(uint packed_corner) {
    return vec2(packed_corner & 0xFFFFu, packed_corner >> 16);
}

// Exactly 2^level.
float gnomon_page_width(int level) {
    return intBitsToFloat((level + 127) << 23);
}

// Depth is a float that grows towards the light: height for a sun, and 1 / distance for a lamp. It
// may be negative, so the pool holds integers that sort as the floats do. This is its own inverse.
ivec4 gnomon_page_order(ivec4 bits) {
    return bits ^ (bits >> 31 & 0x7FFFFFFF);
}

// As GNOMON_EMPTY.
const float GNOMON_PAGE_EMPTY = -1e30;
