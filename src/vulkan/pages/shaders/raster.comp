// The compute rasteriser. A group draws one batch into a page held in shared memory.
//
// Each round, a thread sets up one of the triangles that sifting left. The threads then share out the
// rows of them all, and fill each between its edges, so a speck and a floor both keep the group busy.
#version 460
#include "kernel.glsl"
#include "../../casters/shaders/alpha_map.glsl"
#include "clusters.glsl"
#include "page_view.glsl"
#include "triangle.glsl"

layout(local_size_x = 512, local_size_x_id = 0) in;
const uint kThreads = gl_WorkGroupSize.x;
const int kPitch = 65;  // so that the same column of each row lies in a different bank

// A round's triangles keep the group under 24 KiB. Past that, an H100 ran it a third slower.
#ifdef ALPHA_CUT
const uint kKind = 1u;
const uint kRound = 64u;
shared float cut_sums[12][kRound];  // u, v, alpha and 1, weighted, as planes over x and y
shared uint cut_maps[4][kRound];    // and the cutoff
#else
const uint kKind = 0u;
const uint kRound = 128u;
#endif
const uint kWords = kBatchClusters[kKind] * kClusterTriangles / 32u;

shared int tile[64 * kPitch];
shared uint sifted[kWords];     // a bit for each triangle that remains
shared uint before[kWords + 1u];  // how many do in the earlier words
shared uint queued[2];          // triangles << 16 | rows, for even rounds and odd
// Of each triangle in the queue.
shared uint first_rows[kRound];
shared uint details[kRound];       // first x, last x and first y in 6 bits each; which edges are left ones
shared vec2 crossings[3][kRound];  // an edge's x in row y is crossing.x * y + crossing.y
shared float planes[3][kRound];
shared vec2 limits[kRound];

uint batch;
PageView view;
ivec4 rect;

// The index of a triangle that remains, from its rank among those.
uint remaining(uint rank) {
    uint word = 0u;
    for (uint stride = kWords / 2u; stride > 0u; stride /= 2u) {
        word += before[word + stride] <= rank ? stride : 0u;
    }
    uint bit = 0u;
    for (int stride = 16; stride > 0; stride /= 2) {
        uint below = uint(bitCount(bitfieldExtract(sifted[word], 0, int(bit) + stride)));
        bit += before[word] + below <= rank ? uint(stride) : 0u;
    }
    return 32u * word + bit;
}

void set_up(uint round, uint index) {
    uvec2 cluster = frame.batches.at[batch].clusters[index / kClusterTriangles].xy;
    Caster caster = frame.casters.at[cluster.x];
    Triangle triangle = triangle_of(view, caster, cluster.y, index % kClusterTriangles);
    ivec4 bounds = bounds_of(triangle, rect);
    Depths depths = depths_of(view, triangle);
    if (depths.side == 0.0 || any(greaterThan(bounds.xy, bounds.zw))) {
        return;
    }
    mat3 edges = edges_of(triangle) * depths.side;
    uint place = atomicAdd(queued[round % 2u], 0x10000u + uint(bounds.w - bounds.y + 1));
    uint slot = place >> 16;
    uint detail = uint(bounds.x | bounds.z << 6 | bounds.y << 12);
    for (int i = 0; i < 3; i++) {
        // A level edge gets the slightest of slopes, the same from either side.
        precise float slight = 1e-9 * edges[i].y + 1e-18 * edges[i].z;
        float across = abs(edges[i].x) > abs(slight) ? edges[i].x : slight;
        crossings[i][slot] = -edges[i].yz / across;
        planes[i][slot] = depths.plane[i];
        detail |= across > 0.0 ? 1u << (18 + i) : 0u;
    }
    first_rows[slot] = place & 0xFFFFu;
    details[slot] = detail;
    limits[slot] = depths.limits;

#ifdef ALPHA_CUT
    mat3x4 cutouts;
    for (int i = 0; i < 3; i++) {
        cutouts[i] = vec4(cutout_of(caster, frame.arena, triangle.vertices[i]), 1.0);
    }
    mat3x4 sums = cutouts * transpose(edges);
    uvec4 map = uvec4(alpha_map_of(caster, frame.arena), floatBitsToUint(caster.cutoff));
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
        vec4 sum = fma(gains, vec4(x), starts);
        if (depth <= tile[y * kPitch + x] || !(alpha_at(frame.arena, map, sum.xyz / sum.w) >= cutoff)) {
            continue;
        }
#endif
        atomicMax(tile[y * kPitch + x], depth);
    }
}

// Returns how many triangles remain.
uint count_remaining() {
    uint thread = gl_LocalInvocationIndex;
    if (thread < kWords) {
        bool listed = thread / 2u < frame.batches.at[batch].count;
        sifted[thread] = listed ? frame.batches.at[batch].clusters[thread / 2u][2u + thread % 2u] : 0u;
    }
    barrier();
    if (thread <= kWords) {
        uint count = 0u;
        for (uint word = 0u; word < kWords; word++) {
            count += word < thread ? uint(bitCount(sifted[word])) : 0u;
        }
        before[thread] = count;
    }
    barrier();
    return before[kWords];
}

void main() {
    if (GROUP_INDEX >= min(frame.tally.batches[kKind], frame.batch_capacity)) {
        return;
    }
    batch = kKind * frame.batch_capacity + GROUP_INDEX;
    uint thread = gl_LocalInvocationIndex;
    uint page = frame.batches.at[batch].page;
    bool only = frame.batches.at[batch].only != 0u;
    view = view_of(frame.batches.at[batch].key);
    rect = dirty_rect(frame.batches.at[batch].dirty);
    uint count = count_remaining();
    if (count == 0u && !only) {
        return;
    }

    // Each thread keeps to one column. Alpha-cut triangles start from what is there already.
    int x = int(thread % 64u);
    int first_y = x >= rect.x && x <= rect.z ? rect.y + int(thread / 64u) : 64;
    ivec2 corner = corner_of(page);
    int empty = gnomon_page_order(floatBitsToInt(vec4(GNOMON_PAGE_EMPTY))).x;
    for (int y = first_y; y <= rect.w; y += int(kThreads / 64u)) {
        tile[y * kPitch + x] = kKind == 0u ? empty : imageLoad(pool, corner + ivec2(x, y)).x;
    }
    queued[0] = 0u;
    barrier();

    for (uint round = 0u; round * kRound < count; round++) {
        if (thread < min(kRound, count - round * kRound)) {
            set_up(round, remaining(round * kRound + thread));
        }
        queued[(round + 1u) % 2u] = 0u;
        barrier();
        uint totals = queued[round % 2u];
        for (uint row = thread; row < (totals & 0xFFFFu); row += kThreads) {
            fill_row(row, totals >> 16);
        }
        barrier();
    }

    for (int y = first_y; y <= rect.w; y += int(kThreads / 64u)) {
        int depth = tile[y * kPitch + x];
        if (only) {
            imageStore(pool, corner + ivec2(x, y), ivec4(depth));
        } else if (depth != (kKind == 0u ? empty : imageLoad(pool, corner + ivec2(x, y)).x)) {
            imageAtomicMax(pool, corner + ivec2(x, y), depth);
        }
    }
}
