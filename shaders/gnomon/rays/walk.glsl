// Walks a bundle through the casters' tree and their meshes' trees.
//
// A shadow ray may stop at any hit, so children are not sorted by distance. The stack then needs
// only a link for each level, with a bit for each child that is left, and it cannot overflow.

// Nodes and leaves that one light may visit for one receiver. Casters beyond it cast nothing there.
const uint GNOMON_MOST_STEPS = 16384u;

// A quad far smaller than the pixel has many more beside it, so it counts as this many.
const uint GNOMON_SPECK_STEPS = 32u;

uint gnomon_steps;
#ifdef GNOMON_STACK_IN_MEMORY
uint gnomon_stack[65];  // half is unused, but RADV keeps an array of up to 64 in registers
#else
uint gnomon_stack[32];  // the two trees' levels
#endif

struct GnomonWalk {
    uvec4 open;
    vec3 tint;
    bool finished;  // false if it ran out of steps, or if a bundle came near a translucent caster
    bool broad;     // it met a quad past the bundle's `broad`
};

// 1 if the bundle may meet a child's box. `centre` is the node's, less the start.
uint gnomon_meets(uint kind, GnomonBundle bundle, GnomonSpace space, vec3 centre, uvec4 child) {
    vec3 offset = gnomon_xyz(child);
    vec3 half_size = uintBitsToFloat(child.xyz << uvec3(16u));
    // The bundle is its middle ray against a box that has grown by the bundle's greatest width there.
    if (kind == GNOMON_PIXEL_RAYS) {
        half_size += space.width;
    } else if (kind == GNOMON_LIGHT_RAYS || kind == GNOMON_TINT_SEARCH) {
        float deepest = dot(space.z, centre) + dot(space.z, offset) + dot(abs(space.z), half_size);
        half_size += space.width * (bundle.spread.x + max(bundle.spread.y, 0.0) * clamp(deepest, 0.0, bundle.far));
    }
    vec3 middle = offset * space.per_metre + centre * space.per_metre;
    float enters = max(gnomon_largest(middle - half_size * abs(space.per_metre)), 0.0);
    float leaves = min(gnomon_least(middle + half_size * abs(space.per_metre)), bundle.far);
    return enters <= leaves * 1.000001 ? 1u : 0u;
}

// A node's link, with only the children that the bundle may meet.
uint gnomon_open_node(uint kind, GnomonBundle bundle, GnomonSpace space, uint row) {
    uvec4 first = gnomon_words(row);
    uvec4 second = gnomon_words(row + 1u);
    uvec4 third = gnomon_words(row + 2u);
    uvec4 fourth = gnomon_words(row + 3u);
    vec3 centre = uintBitsToFloat(uvec3(first.w, second.w, third.w)) - space.start;
    uint met = gnomon_meets(kind, bundle, space, centre, first) | gnomon_meets(kind, bundle, space, centre, second) << 1u |
               gnomon_meets(kind, bundle, space, centre, third) << 2u | gnomon_meets(kind, bundle, space, centre, fourth) << 3u;
    return fourth.w & (met | ~15u);
}

vec3 gnomon_turn(vec4 x, vec4 y, vec4 z, vec3 v) {
    return vec3(dot(x.xyz, v), dot(y.xyz, v), dot(z.xyz, v));
}

GnomonSpace gnomon_enter(GnomonBundle bundle, uint instance, vec3 anchor) {
    vec4 x = uintBitsToFloat(gnomon_words(instance + GNOMON_INSTANCE_INVERSE));
    vec4 y = uintBitsToFloat(gnomon_words(instance + GNOMON_INSTANCE_INVERSE + 1u));
    vec4 z = uintBitsToFloat(gnomon_words(instance + GNOMON_INSTANCE_INVERSE + 2u));
    vec3 low = gnomon_xyz(gnomon_words(GNOMON_WORDS_LOW)) + bundle.start;
    // The two large numbers must cancel first. The min keeps a compiler from adding in another order.
    vec3 offset = min(gnomon_xyz(gnomon_words(GNOMON_WORDS_HIGH)) - anchor, 1e38) + low;
    return gnomon_space(gnomon_turn(x, y, z, offset) + vec3(x.w, y.w, z.w), gnomon_turn(x, y, z, bundle.way),
                        gnomon_turn(x, y, z, bundle.a), gnomon_turn(x, y, z, bundle.b));
}

// Gives up when gnomon_steps reaches `last_step`.
GnomonWalk gnomon_walk(uint kind, GnomonBundle bundle, GnomonContact contact, uvec4 rays, uint last_step) {
    bool tints = kind == GNOMON_TINT_RAY || kind == GNOMON_TINT_SEARCH;
    uint world_root = gnomon_words(tints ? GNOMON_WORDS_LOW : GNOMON_WORDS_HIGH).w;
    uint world_flags = tints ? GNOMON_TRANSLUCENT_ROWS : GNOMON_OPAQUE_ROWS;

    GnomonWalk walk = GnomonWalk(rays, vec3(1.0), true, false);
    GnomonSpace space = GnomonSpace(vec3(0.0), vec3(0.0), vec3(0.0), 0.0, vec3(0.0), vec3(0.0), vec3(0.0), vec3(0.0));
    uint root = world_root;
    uint flags = world_flags;
    uint instance = 0u;  // the row of the one whose space that is; 0 if it must be found again
    uint depth = 0u;
    uint entry_depth = 0u;
    uint link = min(root, 1u);  // whose only child is the root
    while (true) {
        // Threads find their next quads together, and then test them together.
        uint quad = 0u;
        while (gnomon_steps < last_step) {
            if ((link & 15u) == 0u) {
                if (depth == 0u) {
                    break;
                }
                if (depth == entry_depth) {
                    root = world_root;
                    flags = world_flags;
                    instance = 0u;
                    entry_depth = 0u;
                }
                depth--;
                link = gnomon_stack[depth % (2u * GNOMON_TREE_LEVELS)];
            }
            gnomon_steps++;
            uint child = (0x12131210u >> (link % 16u * 2u)) & 3u;  // the lowest bit's number
            uint leaves = (link >> GNOMON_LINK_LEAVES) & 7u;
            uint row = root + (link >> GNOMON_LINK_ROW) + child * GNOMON_NODE_ROWS +
                       min(child, leaves) * ((flags & GNOMON_LEAF_ROWS) - GNOMON_NODE_ROWS);
            link &= link - 1u;
            bool enters = child < leaves;
            if (enters && instance > GNOMON_WORDS_WORLD) {
                quad = row;
                break;
            }
            // Leaving an instance is entering the world's, which spares keeping its space at hand.
            uint seen = 0xFFFFFFFFu;
            if (enters || instance == 0u) {
                instance = enters ? row : GNOMON_WORDS_WORLD;
                uvec4 anchor = gnomon_words(instance + GNOMON_INSTANCE_ANCHOR);
                space = gnomon_enter(bundle, instance, gnomon_xyz(anchor));
                if (enters) {
                    uvec4 material = gnomon_words(row + GNOMON_INSTANCE_MATERIAL);
                    seen = (material.x & contact.layers) != 0u ? seen : 0u;
                    flags = material.y;
                    root = anchor.w;
                    row = root;
                }
            }
            uint below = gnomon_open_node(kind, bundle, space, row) & seen;
            if (enters || (below & 15u) != 0u) {
                if ((link & 15u) != 0u) {
                    gnomon_stack[depth % (2u * GNOMON_TREE_LEVELS)] = link;
                    depth++;
                }
                link = below;
                entry_depth = enters ? depth : entry_depth;
            }
        }
        bool found = false;
        if (kind == GNOMON_TINT_SEARCH && quad != 0u) {
            found = gnomon_may_meet(bundle, gnomon_view_of(space, quad));
        }
        if (quad == 0u || found) {
            walk.finished = quad == 0u && gnomon_steps < last_step;
            break;
        }
        if (kind == GNOMON_TINT_RAY) {
            for (uint index = 2u * quad; index / 2u == quad; index++) {
                walk.tint *= gnomon_tint_of_triangle(bundle, contact, space, GnomonTriangle(instance, index));
            }
            walk.open = gnomon_largest(walk.tint) > 0.0 ? rays : uvec4(0u);
        } else if (kind == GNOMON_ONE_RAY) {
            walk.open.x = gnomon_quad_blocks(bundle, contact, space, instance, quad, flags) ? 0u : 1u;
        } else if (kind != GNOMON_TINT_SEARCH) {
            GnomonView view = gnomon_view_of(space, quad);
            gnomon_steps += kind == GNOMON_PIXEL_RAYS && gnomon_is_speck(view) ? GNOMON_SPECK_STEPS : 0u;
            walk.broad = walk.broad || (kind == GNOMON_LIGHT_RAYS && min(max(view.first.z, view.third.z), bundle.far) > bundle.broad);
            walk.open = gnomon_past_quad(kind, bundle, contact, space, view, instance, quad, flags, walk.open);
        }
        if (!gnomon_has_rays(walk.open)) {
            break;
        }
    }
    return walk;
}
