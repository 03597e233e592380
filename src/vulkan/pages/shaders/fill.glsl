// Fills triangles, a round at a time. Threads first set up a triangle each. Then they share out the
// rows of them all, and fill each between its edges, so a speck and a floor both keep the group busy.
//
// The includer gives kThreads, `view`, `rect` and the two functions declared below, and zeroes
// queued[0].

// A round's triangles keep the rasteriser under 24 KiB. Past that, an H100 ran it a third slower.
#ifdef ALPHA_CUT
const uint kRound = 64u;
shared float cut_sums[12][kRound];  // Cut::corners, weighted, as planes over x and y
shared uint cut_maps[4][kRound];    // and the cutoff
#else
const uint kRound = 128u;
#endif

shared uint queued[2];  // triangles << 16 | rows, for even rounds and odd
// Of each triangle in the queue.
shared uint first_rows[kRound];
shared uint details[kRound];       // first x, last x and first y in 6 bits each; which edges are left ones
shared vec2 crossings[3][kRound];  // an edge's x in row y is crossing.x * y + crossing.y
shared float planes[3][kRound];
shared vec2 limits[kRound];

// Whether the texel is known to hold something nearer the light.
bool is_hidden(int x, int y, int depth);
void put(int x, int y, int depth);

// Queues one triangle of a cluster. At most kRound threads call it in a round.
void set_up(uint round, uvec2 cluster, uint index) {
    CasterRecord caster = frame.casters.at[cluster.x];
    Triangle triangle = triangle_of(view, caster, cluster.y, index);
    ivec4 bounds = bounds_of(triangle, rect);
    Depths depths = depths_of(view, triangle);
    mat3 edges = edges_of(triangle) * depths.side;
    // A level edge gets the slightest of slopes, the same from either side.
    mat3 terms = transpose(edges);
    precise vec3 slight = 1e-9 * terms[1] + 1e-18 * terms[2];
    vec3 across = mix(slight, terms[0], greaterThan(abs(terms[0]), abs(slight)));
    // An edge that is all zeros belongs to a triangle with no area, or no side.
    if (any(equal(across, vec3(0.0))) || any(greaterThan(bounds.xy, bounds.zw))) {
        return;
    }
    uint place = atomicAdd(queued[round % 2u], 0x10000u + uint(bounds.w - bounds.y + 1));
    uint slot = place >> 16;
    uint detail = uint(bounds.x | bounds.z << 6 | bounds.y << 12);
    for (int i = 0; i < 3; i++) {
        crossings[i][slot] = -edges[i].yz / across[i];
        planes[i][slot] = depths.plane[i];
        detail |= across[i] > 0.0 ? 1u << (18 + i) : 0u;
    }
    first_rows[slot] = place & 0xFFFFu;
    details[slot] = detail;
    limits[slot] = depths.limits;

#ifdef ALPHA_CUT
    Cut cut = cut_of(caster, triangle, cluster.y, index);
    mat3x4 sums = cut.corners * terms;
    uvec4 map = uvec4(cut.map, floatBitsToUint(caster.cutoff));
    for (int i = 0; i < 4; i++) {
        cut_sums[i][slot] = sums[0][i];
        cut_sums[4 + i][slot] = sums[1][i];
        cut_sums[8 + i][slot] = sums[2][i];
        cut_maps[i][slot] = map[i];
    }
#endif
}

void fill_row(uint row, uint triangles) {
    uint slot = 0u;
    for (uint stride = 1u << findMSB(triangles); stride > 0u; stride /= 2u) {
        slot += slot + stride < triangles && first_rows[slot + stride] <= row ? stride : 0u;
    }
    uint detail = details[slot];
    int y = int((detail >> 12 & 63u) + row - first_rows[slot]);
    vec2 span = vec2(detail & 63u, detail >> 6 & 63u);
    for (int i = 0; i < 3; i++) {
        float x = fma(crossings[i][slot].x, float(y), crossings[i][slot].y);
        span = (detail >> (18 + i) & 1u) != 0u ? vec2(max(span.x, x), span.y) : vec2(span.x, min(span.y, x));
    }
    vec3 plane = vec3(planes[0][slot], planes[1][slot], planes[2][slot]);
    vec2 limit = limits[slot];
#ifdef ALPHA_CUT
    vec4 gains;
    vec4 starts;
    for (int i = 0; i < 4; i++) {
        gains[i] = cut_sums[i][slot];
        starts[i] = fma(cut_sums[4 + i][slot], float(y), cut_sums[8 + i][slot]);
    }
    uvec3 map = uvec3(cut_maps[0][slot], cut_maps[1][slot], cut_maps[2][slot]);
    float cutoff = uintBitsToFloat(cut_maps[3][slot]);
#endif
    int last = int(floor(max(span.y, -1.0)));
    for (int x = int(ceil(min(span.x, 64.0))); x <= last; x++) {
        int depth = stored_depth(plane, limit, vec2(x, y));
#ifdef ALPHA_CUT
        if (is_hidden(x, y, depth) || is_cut_away(map, cutoff, fma(gains, vec4(x), starts))) {
            continue;
        }
#endif
        put(x, y, depth);
    }
}

// Every thread calls it, after the round's triangles are set up.
void fill_round(uint round) {
    if (gl_LocalInvocationIndex == 0u) {
        queued[(round + 1u) % 2u] = 0u;
    }
    barrier();
    uint totals = queued[round % 2u];
    for (uint row = gl_LocalInvocationIndex; row < (totals & 0xFFFFu); row += kThreads) {
        fill_row(row, totals >> 16);
    }
    barrier();
}
