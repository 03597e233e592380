// Which rays of a bundle lie inside a line: those where dot(line, (s, t, 1)) is positive.
// A set of rays is a uvec4, with a bit for each.

const uint GNOMON_WHOLE_PIXEL = 0x3FFFFFFFu;

bool gnomon_has_rays(uvec4 rays) {
    return (rays.x | rays.y | rays.z | rays.w) != 0u;
}

float gnomon_count_rays(uvec4 rays) {
    ivec4 counts = bitCount(rays);
    return float(counts.x + counts.y + counts.z + counts.w);
}

// The number of the lowest, of which there must be one.
uint gnomon_first_ray(uvec4 rays) {
    bool low = (rays.x | rays.y) != 0u;
    uvec2 words = low ? rays.xy : rays.zw;
    uint skipped = (low ? 0u : 64u) + (words.x != 0u ? 0u : 32u);
    return skipped + uint(findLSB(words.x != 0u ? words.x : words.y));
}

uvec4 gnomon_only_ray(uint ray) {
    return uvec4(equal(uvec4(ray / 32u), uvec4(0u, 1u, 2u, 3u))) * (1u << (ray % 32u));
}

// A pixel has five rows of six rays, on a grid that is turned so that no two share an s or a t.
const vec2 GNOMON_GRID_FIRST = vec2(-21.0 / 30.0, -29.0 / 30.0);
const vec2 GNOMON_GRID_COLUMN = vec2(10.0 / 30.0, 2.0 / 30.0);
const vec2 GNOMON_GRID_ROW = vec2(-2.0 / 30.0, 12.0 / 30.0);

// A line cuts each row once, so the rays on one side are a run of bits.
uint gnomon_pixel_rays_inside(vec3 line) {
    float rise = dot(line.xy, GNOMON_GRID_COLUMN);
    float run = max(abs(rise), 1e-6 * (abs(line.x) + abs(line.y)) + 1e-37);
    float per_column = (rise < 0.0 ? 1.0 : -1.0) / run;
    float cut = (dot(line.xy, GNOMON_GRID_FIRST) + line.z) * per_column + 1.0;
    float slope = dot(line.xy, GNOMON_GRID_ROW) * per_column;
    uvec4 ends = uvec4(64u, 4096u, 262144u, 16777216u)
                 << uvec4(clamp(cut + slope * vec4(1.0, 2.0, 3.0, 4.0), 0.0, 6.0));
    uint before = (1u << uint(clamp(cut, 0.0, 6.0))) + ends.x + ends.y + ends.z + ends.w - 0x1041041u;
    return rise < 0.0 ? before : ~before;
}

// A line's row in a pattern's table, less the pattern's own.
uint gnomon_table_cell(vec3 line) {
    float half_side = float(GNOMON_TABLE_SIDE / 2u);
    vec2 scaled = clamp(line.xz / (abs(line.x) + abs(line.y) + 1e-37), -0.9999, 0.9999) + 1.0;
    uint angle = uint(scaled.x * half_side * 0.5) + (line.y < 0.0 ? GNOMON_TABLE_SIDE / 2u : 0u);
    return (angle * GNOMON_TABLE_SIDE + uint(scaled.y * half_side)) % GNOMON_TABLE_ROWS;
}

// All that are inside, and a few that are just outside.
uvec4 gnomon_perhaps_inside(uint pattern, uint cell) {
    return gnomon_words(pattern + cell);
}

// The opposite line's cell lies as far from the table's other end.
uvec4 gnomon_surely_inside(uint pattern, uint cell) {
    return ~gnomon_words(pattern + GNOMON_TABLE_ROWS - 1u - cell);
}

// A ray's (s, t).
vec2 gnomon_place_of(uint kind, uint pattern, uint ray) {
    vec2 place = vec2(0.0);
    if (kind == GNOMON_LIGHT_RAYS) {
        uvec4 pair = gnomon_words(pattern + GNOMON_TABLE_ROWS + ray / 2u);
        place = uintBitsToFloat(ray % 2u == 0u ? pair.xy : pair.zw);
    } else if (kind == GNOMON_PIXEL_RAYS) {
        uint row = ray * 43u >> 8u;  // over six
        place = GNOMON_GRID_FIRST + GNOMON_GRID_COLUMN * float(ray - 6u * row) + GNOMON_GRID_ROW * float(row);
    }
    return place;
}

// Neighbouring rays, for which one may stand: four of a light's, or a row of a pixel's.
struct GnomonStratum {
    uint bits;  // the same in each word
    uint ray;
};

// The bits of the strata that have any of these rays.
uint gnomon_strata_of(uvec4 rays) {
    return rays.x | rays.y | rays.z | rays.w;
}

// The first stratum that has any of these rays.
GnomonStratum gnomon_next_stratum(uint kind, uvec4 rays) {
    uint first = gnomon_first_ray(rays);
    GnomonStratum stratum = GnomonStratum(1u << (first % 32u), first);
    if (kind == GNOMON_PIXEL_RAYS) {
        uint row = first * 43u >> 8u;  // over six
        uint chosen = 6u * row + ((0x50241u >> (4u * row)) & 7u);  // in a different column each time
        stratum = GnomonStratum(63u << (6u * row), (rays.x >> chosen) % 2u == 1u ? chosen : first);
    }
    return stratum;
}
