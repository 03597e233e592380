// The compute rasteriser. A group draws one batch into a page held in shared memory.
//
// Each round, a thread sets up one triangle. Then the threads share out the rows of all that remain,
// and fill each between its edges, so a speck and a floor both keep the group busy.
#version 460
#include "kernel.glsl"
#include "../alpha_map.glsl"
#include "clusters.glsl"
#include "page_view.glsl"
#include "triangle.glsl"

layout(local_size_x = 256) in;
const uint kThreads = 256u;
const int kPitch = 65;  // so that the same column of each row lies in a different bank

shared int tile[64 * kPitch];
shared uvec2 clusters[kBatchClusters + 1u];  // or glslang gives it the layout of Batch::clusters
shared uint queued[2];  // triangles << 16 | rows, for even rounds and odd
// Of each triangle in the queue.
shared uint first_rows[kThreads];
shared uint details[kThreads];  // as set_up packs them
shared vec2 crossings[3][kThreads];  // an edge's x in row y is crossing.x * y + crossing.y
shared float planes[3][kThreads];
shared vec2 limits[kThreads];

const uint kCutBit = 1u << 21;

PageView view;
ivec4 rect;

// The texels that the triangle may cover: first x and y, last x and y.
ivec4 bounds_of(Triangle triangle) {
    mat3 p = transpose(triangle.projected);
    if (any(lessThanEqual(p[2], vec3(0.0)))) {
        return all(lessThanEqual(p[2], vec3(0.0))) ? ivec4(1, 1, 0, 0) : rect;
    }
    vec3 x = p[0] / p[2];
    vec3 y = p[1] / p[2];
    vec2 low = vec2(min(min(x.x, x.y), x.z), min(min(y.x, y.y), y.z)) - 1.0 / 64.0;
    vec2 high = vec2(max(max(x.x, x.y), x.z), max(max(y.x, y.y), y.z)) + 1.0 / 64.0;
    return ivec4(ceil(clamp(low, vec2(rect.xy), vec2(64.0))), floor(clamp(high, vec2(-1.0), vec2(rect.zw))));
}

void set_up(uint round, uvec2 cluster, uint index) {
    Caster caster = frame.casters.at[cluster.x];
    if (index >= triangles_in(caster, cluster.y)) {
        return;
    }
    Triangle triangle = triangle_of(view, caster, cluster.y, index);
    ivec4 bounds = bounds_of(triangle);
    if (bounds.x > bounds.z || bounds.y > bounds.w) {
        return;
    }
    Depths depths = depths_of(view, triangle);
    mat3 edges = edges_of(triangle) * depths.side;
    for (int i = 0; i < 3; i++) {
        vec2 deepest = mix(vec2(bounds.xy) - 0.5, vec2(bounds.zw) + 0.5, greaterThan(edges[i].xy, vec2(0.0)));
        if (!(dot(edges[i], vec3(deepest, 1.0)) > 0.0)) {
            return;
        }
    }

    uint place = atomicAdd(queued[round % 2u], 0x10000u + uint(bounds.w - bounds.y + 1));
    uint slot = place >> 16;
    uint detail = uint(bounds.x | bounds.z << 6 | bounds.y << 12) | gl_LocalInvocationIndex << 22 |
                  ((caster.flags & kAlphaCut) != 0u ? kCutBit : 0u);
    for (int i = 0; i < 3; i++) {
        // A level edge gets the slightest of slopes, the same from either side.
        float slight = 1e-9 * edges[i].y + 1e-18 * edges[i].z;
        float across = abs(edges[i].x) > abs(slight) ? edges[i].x : slight;
        crossings[i][slot] = -edges[i].yz / across;
        planes[i][slot] = depths.plane[i];
        detail |= across > 0.0 ? 1u << (18 + i) : 0u;
    }
    first_rows[slot] = place & 0xFFFFu;
    details[slot] = detail;
    limits[slot] = depths.limits;
}

void fill_cut(uvec2 cluster, uint index, vec3 plane, vec2 limit, int y, int first, int last) {
    Caster caster = frame.casters.at[cluster.x];
    Triangle triangle = triangle_of(view, caster, cluster.y, index);
    mat3 edges = edges_of(triangle);
    mat3 cutouts;
    for (int i = 0; i < 3; i++) {
        cutouts[i] = cutout_of(caster, frame.arena, triangle.vertices[i]);
    }
    uvec3 map = alpha_map_of(caster, frame.arena);
    for (int x = first; x <= last; x++) {
        int depth = stored_depth(plane, limit, vec2(x, y));
        vec3 weights = abs(vec3(x, y, 1.0) * edges);
        if (alpha_at(frame.arena, map, cutouts * weights / (weights.x + weights.y + weights.z)) >= caster.cutoff) {
            atomicMax(tile[y * kPitch + x], depth);
        }
    }
}

void fill_row(uint round, uint row, uint triangles) {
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
    int first = int(ceil(min(span.x, 64.0)));
    int last = int(floor(max(span.y, -1.0)));
    vec3 plane = vec3(planes[0][slot], planes[1][slot], planes[2][slot]);
    vec2 limit = limits[slot];
    if ((detail & kCutBit) == 0u) {
        for (int x = first; x <= last; x++) {
            atomicMax(tile[y * kPitch + x], stored_depth(plane, limit, vec2(x, y)));
        }
    } else if (first <= last) {
        uint index = round * kThreads + (detail >> 22);
        fill_cut(clusters[index / kClusterTriangles], index % kClusterTriangles, plane, limit, y, first, last);
    }
}

void main() {
    uint batch = GROUP_INDEX;
    if (batch >= min(frame.tally.batches, frame.batch_capacity)) {
        return;
    }
    uint thread = gl_LocalInvocationIndex;
    uint page = frame.batches.at[batch].page;
    uint count = frame.batches.at[batch].count;
    view = view_of(frame.pages.at[page].key);
    rect = dirty_rect(frame.batches.at[batch].dirty);

    int empty = gnomon_page_order(floatBitsToInt(vec4(GNOMON_PAGE_EMPTY))).x;
    ivec2 start = ivec2(thread % 64u, rect.y + int(thread / 64u));
    for (int y = start.y; y <= rect.w; y += int(kThreads / 64u)) {
        tile[y * kPitch + start.x] = empty;
    }
    if (thread < count) {
        clusters[thread] = frame.batches.at[batch].clusters[thread];
    }
    queued[0] = 0u;
    barrier();

    for (uint round = 0u; round * kThreads < count * kClusterTriangles; round++) {
        uint index = round * kThreads + thread;
        if (index < count * kClusterTriangles) {
            set_up(round, clusters[index / kClusterTriangles], index % kClusterTriangles);
        }
        queued[(round + 1u) % 2u] = 0u;
        barrier();
        uint totals = queued[round % 2u];
        for (uint row = thread; row < (totals & 0xFFFFu); row += kThreads) {
            fill_row(round, row, totals >> 16);
        }
        barrier();
    }

    bool only = frame.batches.at[batch].only != 0u;
    for (int y = start.y; y <= rect.w && start.x >= rect.x && start.x <= rect.z; y += int(kThreads / 64u)) {
        int depth = tile[y * kPitch + start.x];
        if (only) {
            imageStore(pool, corner_of(page) + ivec2(start.x, y), ivec4(depth));
        } else if (depth != empty) {
            imageAtomicMax(pool, corner_of(page) + ivec2(start.x, y), depth);
        }
    }
}
