// Finds a receiver's page, and reads across page borders.

// Where a receiver lies in a paged light, and how fine a page it wants there.
struct GnomonWish {
    uint view;  // the row
    uint face;
    vec2 place;   // in the view's plane
    int quarter;  // of a level; the pool's step is added to it
    int top;      // the coarsest level
    vec2 outward;  // near a terminator, the way in that plane to the silhouette, of unit length; else zero
};

// `slack` lets the pass that asks for pages cover a little more than receivers look for.
bool gnomon_page_reaches(uint light, vec3 position, float slack) {
    vec4 place = gnomon_data(light + GNOMON_LIGHT_PLACE);
    vec4 cone = gnomon_data(light + GNOMON_LIGHT_CONE);
    vec3 from_light = position - place.xyz;
    float away = length(from_light);
    return uint(place.w) == GNOMON_SHAPE_CASCADES ||
           (away > 0.0 && away <= gnomon_data(light + GNOMON_LIGHT_SIZE).y * slack &&
            distance(from_light, cone.xyz * away) <= cone.w * away * slack);
}

// The side of the texels that a pixel deserves, as the light sees it. With the pixel's outline an
// ellipse of axes a > b, an edge's error goes as texel / b and the cost as a b / texel^2, so a fixed
// pool does best with texels of (a b^2)^(1/3). But none is finer than the pixel: every pole and kerb
// has a few pixels that the light skims, and they would take whole pages at levels of their own.
// Surfaces that the light barely meets get less.
float gnomon_page_grain(GnomonPatch seen, vec3 normal, vec3 to_light) {
    vec3 across = seen.across / seen.size;
    vec3 down = seen.down / seen.size;
    vec2 along = vec2(dot(across, to_light), dot(down, to_light));
    float area = abs(dot(cross(across, down), to_light));
    float squares = max(dot(across, across) + dot(down, down) - dot(along, along), 1e-6);
    float longest = sqrt(0.5 * (squares + sqrt(max(squares * squares - 4.0 * area * area, 0.0))));
    float grain = clamp(log2(max(area * area / longest, 1e-6)) / 3.0, 0.0, 2.0);
    float facing = normal == vec3(0.0) ? 1.0 : dot(normal, to_light);
    return mix(2.0, grain, smoothstep(-0.1, 0.1, facing)) + log2(seen.size);
}

GnomonWish gnomon_page_wish(uint light, GnomonReceiver receiver, GnomonPatch seen) {
    vec4 place = gnomon_data(light + GNOMON_LIGHT_PLACE);
    vec4 levels = gnomon_data(light + GNOMON_PAGED_LEVELS);
    vec3 from_light = receiver.position - place.xyz;
    GnomonWish wish;
    wish.view = uint(gnomon_data(light + GNOMON_PAGED_VIEW).x);
    wish.top = int(levels.z);
    wish.face = 4u;
    // That view looks along +Z of a cube, whose other faces lie around it in their order.
    vec3 point = gnomon_view_point(wish.view, from_light);
    vec3 to_light = -gnomon_data(wish.view + GNOMON_VIEW_AXES + 2u).xyz;
    vec3 normal = gnomon_into_view(wish.view, receiver.normal);
    float level = levels.x;
    wish.place = point.xy;
    if (uint(place.w) == GNOMON_SHAPE_CUBE) {
        wish.face = gnomon_cube_face(point);
        wish.view += (wish.face - 4u) * GNOMON_VIEW_ROWS;
        point = wish.face < 2u ? point.yzx : wish.face < 4u ? point.zxy : point;
        normal = wish.face < 2u ? normal.yzx : wish.face < 4u ? normal.zxy : normal;
        float away = length(from_light);
        to_light = -from_light / away;
        wish.place = clamp(point.xy / abs(point.z) + 1.0, 0.0, 1.9999999);
        level += 0.5 * log2(away / abs(point.z)) - log2(abs(point.z));
    }
    float facing = dot(receiver.normal, to_light);
    wish.outward = facing < 0.0 && facing > GNOMON_TERMINATOR ? normal.xy / max(length(normal.xy), 1e-6) : vec2(0.0);
    level += gnomon_page_grain(seen, receiver.normal, to_light);
    float finest = log2(max(max(abs(wish.place.x), abs(wish.place.y)), 1e-20) / GNOMON_PAGE_REACH) + 1.0;
    wish.quarter = int(floor(4.0 * clamp(level, finest, levels.z)));
    return wish;
}

// The slot's last two words, or zeros if the page is not in the pool.
uvec2 gnomon_page_find(uint light, GnomonPage page) {
    uvec2 key = gnomon_page_key(page);
    uint hash = gnomon_page_hash(key);
    uvec2 part = uvec2(gnomon_data(light + GNOMON_PAGED_VIEW).zw);
    uvec4 slot = gnomon_page_slot(part.x + (hash & part.y));
    for (uint probe = 1u; slot.xy != key && slot.x != 0u && probe < GNOMON_PAGE_PROBES; probe++) {
        slot = gnomon_page_slot(part.x + ((hash + probe) & part.y));
    }
    return slot.xy == key && slot.w >= GNOMON_PAGE_RESIDENT ? slot.zw : uvec2(0u);
}

void gnomon_page_neighbours(inout GnomonSite site) {
    const float span = float(GNOMON_PAGE_SPAN);
    vec2 radius = 0.7 * (abs(site.across) + abs(site.down)) + 0.7;
    if (site.facing < GNOMON_GRAZING) {
        radius = 2.0 * radius + 1.0;  // for gnomon_settle
    }
    ivec2 hop = mix(ivec2(-1), ivec2(1), greaterThan(site.texel, vec2(0.5 * span)));
    bvec2 crosses = greaterThan(abs(site.texel - 0.5 * span) + radius, vec2(0.5 * span));
    uvec3 found = uvec3(0u);
    for (int i = 0; i < 3; i++) {
        if (i == 2 ? found.x != 0u && found.y != 0u : crosses[i]) {
            ivec2 place = site.page.place + hop * ivec2(i != 1, i != 0);
            uvec2 slot = gnomon_page_find(site.light, GnomonPage(place, site.page.level, site.page.view));
            site.corners[i + 1] = slot.x;
            found[i] = slot.y;
        }
    }
    vec2 open = vec2(hop) * vec2(found.x != 0u, found.y != 0u && (found.x == 0u || found.z != 0u));
    site.bounds = span * vec4(min(open, 0.0), max(open, 0.0) + 1.0) + vec4(0.01, 0.01, -0.01, -0.01);
}

// A receiver with the depth buffer's own position and normal finds its page at the first try. Any
// other tries the levels nearby, then each coarser one.
GnomonSite gnomon_page_site(uint light, GnomonReceiver receiver) {
    GnomonPatch seen = gnomon_patch(receiver);
    GnomonWish wish = gnomon_page_wish(light, receiver, seen);
    vec4 levels = gnomon_data(light + GNOMON_PAGED_LEVELS);
    int wished = min((wish.quarter + int(levels.y)) >> 2, wish.top);
    GnomonPage page = GnomonPage(ivec2(0), wished, uint(gnomon_data(light + GNOMON_PAGED_VIEW).y) << 3 | wish.face);
    uvec2 found = uvec2(0u);
    vec2 place = vec2(0.0);
    for (int i = 0; i < 24 && found.y == 0u; i++) {
        page.level = wished + (i > 8 ? i - 4 : i % 2 == 1 ? (i + 1) / 2 : -i / 2);
        place = wish.place * gnomon_page_width(-page.level);
        page.place = ivec2(floor(clamp(place, -32700.0, 32700.0)));
        found = gnomon_page_find(light, page);
    }

    GnomonSite site = gnomon_site(light, wish.view, gnomon_page_width(-page.level), receiver, seen);
    site.paged = true;
    site.page = page;
    site.inside = found.y != 0u;
    site.texel = fract(place) * float(GNOMON_PAGE_SPAN);
    site.rect = vec4(gnomon_page_corner(found.x), vec2(GNOMON_PAGE_SIZE));
    site.corners = uvec4(found.x);
    gnomon_page_neighbours(site);
    return site;
}

// As gnomon_quad.
GnomonQuad gnomon_page_quad(GnomonSite site, vec2 offset) {
    const float span = float(GNOMON_PAGE_SPAN);
    vec2 place = clamp(site.texel + offset, site.bounds.xy, site.bounds.zw);
    vec2 hop = floor(place * (1.0 / span));
    uvec2 row = hop.y == 0.0 ? site.corners.xy : site.corners.zw;
    vec2 origin = gnomon_page_corner(hop.x == 0.0 ? row.x : row.y) - hop * span;
    vec2 corner = floor(place + 0.5);
    vec4 depths = intBitsToFloat(gnomon_page_order(gnomon_page_gather(origin + corner + 1.0)));
    return GnomonQuad(depths, place + 0.5 - corner, corner - 0.5 - site.texel);
}

// As gnomon_room.
float gnomon_page_room(GnomonSite site, vec2 way) {
    int soft_level = int(gnomon_data(site.light + GNOMON_PAGED_LEVELS).w);
    return float(GNOMON_PAGE_SPAN) * gnomon_page_width(max(soft_level - site.page.level, 0)) / max(length(way), 1e-20);
}

// As gnomon_texel. Around the pages of a soft light, those of every even level up to its soft level
// are resident for one page in each direction, so a far tap reads a coarse page.
vec3 gnomon_page_texel(GnomonSite site, vec2 offset) {
    const float span = float(GNOMON_PAGE_SPAN);
    vec2 place = (site.texel + offset) / span;  // in pages, from the receiver's
    vec2 origin = site.rect.xy;
    vec2 start = vec2(0.0);  // of the page that is read, in the same measure
    float width = 1.0;
    if (floor(place) != vec2(0.0)) {
        int needed = site.page.level + max(int(ceil(log2(max(abs(offset.x), abs(offset.y)) / span))), 0);
        int soft_level = int(gnomon_data(site.light + GNOMON_PAGED_LEVELS).w);
        int rise = max(min((needed + 1) & ~1, soft_level) - site.page.level, 0);
        ivec2 ancestor = site.page.place >> rise;
        vec2 within = vec2(site.page.place - (ancestor << rise));
        vec2 hop = floor((within + place) * gnomon_page_width(-rise));
        uvec2 found =
            gnomon_page_find(site.light, GnomonPage(ancestor + ivec2(hop), site.page.level + rise, site.page.view));
        if (found.y != 0u) {
            origin = gnomon_page_corner(found.x);
            width = gnomon_page_width(rise);
            start = hop * width - within;
        }
    }
    vec2 texel = clamp(floor((place - start) / width * span), 0.0, span - 1.0);
    float depth = intBitsToFloat(gnomon_page_order(ivec4(gnomon_page_load(ivec2(origin + texel + 1.0)))).x);
    return vec3(start * span + (texel + 0.5) * width - site.texel, depth);
}
