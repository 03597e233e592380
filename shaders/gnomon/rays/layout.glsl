// Where things lie in the words that rays read, in rows of four. The planner compiles this same
// file as C++, so the two sides cannot drift apart.

const uint GNOMON_WORDS_VERSION = 0x676E0001u;

// Trees are in the world less a fixed centre. Frame::origin, less that centre, is high + low.
const uint GNOMON_WORDS_HEAD = 0u;  // version, light count, camera count, the first light's row
const uint GNOMON_WORDS_HIGH = 1u;  // origin's high part, the opaque casters' root or 0
const uint GNOMON_WORDS_LOW = 2u;   // origin's low part, the translucent casters' root or 0
const uint GNOMON_WORDS_WORLD = 3u;  // an instance that changes nothing, as far as its anchor
const uint GNOMON_HEAD_ROWS = 7u;

// Two patterns of samples over a light, a disc and a square. Each is a table of half-planes, with
// a bit for each sample that may lie inside, and then the samples' places, two to a row.
const uint GNOMON_SAMPLES = 128u;
const uint GNOMON_TABLE_SIDE = 64u;  // angles, and offsets
const uint GNOMON_TABLE_ROWS = GNOMON_TABLE_SIDE * GNOMON_TABLE_SIDE;
const uint GNOMON_PATTERN_ROWS = GNOMON_TABLE_ROWS + GNOMON_SAMPLES / 2u;
const uint GNOMON_DISC_PATTERN = GNOMON_HEAD_ROWS;
const uint GNOMON_SQUARE_PATTERN = GNOMON_DISC_PATTERN + GNOMON_PATTERN_ROWS;

const uint GNOMON_SOURCE_PLACE = 0u;   // a lamp's position or the way to a sun, flags
const uint GNOMON_SOURCE_REACH = 1u;   // range, radius or tan(angular radius), darkness, least
const uint GNOMON_SOURCE_CONE = 2u;    // direction, cosine to the rim
const uint GNOMON_SOURCE_WIDTH = 3u;   // half of a shape's width as a vector, layers
const uint GNOMON_SOURCE_HEIGHT = 4u;  // half of its height
const uint GNOMON_SOURCE_ROWS = 5u;

// A light's flags. With neither of the first two, rays leave it alone.
const uint GNOMON_TRACES_OPAQUE = 1u;
const uint GNOMON_TRACES_TRANSLUCENT = 2u;
const uint GNOMON_IS_SUN = 4u;
const uint GNOMON_OVER_PIXEL = 8u;
const uint GNOMON_OVER_LIGHT = 16u;
const uint GNOMON_SPARSE = 32u;  // a quarter of the light's samples
const uint GNOMON_IS_RECTANGLE = 64u;
const uint GNOMON_IS_DISC = 128u;
const uint GNOMON_IS_TUBE = 256u;
const uint GNOMON_ONE_SIDED = 512u;
const uint GNOMON_CULLS_FRONT = 1024u;
const uint GNOMON_CULLS_BACK = 2048u;
const uint GNOMON_FRONT_IS_BEHIND = 4096u;  // of the cross product of a triangle's first two edges
const uint GNOMON_IS_INSET = 8192u;
const uint GNOMON_IS_SHAPED = GNOMON_IS_RECTANGLE | GNOMON_IS_DISC | GNOMON_IS_TUBE;

// The cameras follow the lights. Their depth buffers' rounding is fixed + quadratic x depth^2.
const uint GNOMON_EYE_PLACE = 0u;    // position, pixel size at depth 0
const uint GNOMON_EYE_FORWARD = 1u;  // forward, pixel size gained for each metre of depth
const uint GNOMON_EYE_RIGHT = 2u;    // right, fixed rounding
const uint GNOMON_EYE_UP = 3u;       // up, quadratic rounding
const uint GNOMON_EYE_ROWS = 4u;

// A node has a row for each of up to four children. Each of x, y and z holds the child's box on
// that axis: the whole word, as a float, is its centre less the node's, and the low half, as a
// bfloat16, is its half size. The four w are the node's centre and its link.
const uint GNOMON_NODE_ROWS = 4u;
// A link is | the first child's row, less the root's: 25 | leaves: 3 | a bit for each child: 4 |.
// Children lie side by side, with the leaves first.
const uint GNOMON_LINK_LEAVES = 4u;
const uint GNOMON_LINK_ROW = 7u;
const uint GNOMON_TREE_LEVELS = 16u;  // at most, in the casters' tree and in each mesh's

// A mesh's leaf is a quad: the triangles 0 1 2 and 0 2 3. The first three rows are those corners,
// and their w are corner 3. A lone triangle repeats corner 0. Optional rows follow, in this order.
const uint GNOMON_QUAD_ROWS = 3u;
const uint GNOMON_UV_ROWS = 2u;     // each corner's u, then each corner's v
const uint GNOMON_COLOR_ROWS = 2u;  // each corner's alpha and red, then green and blue, as unorm16

// A leaf of the casters' tree is an instance. It takes a point p of the tree to the mesh's
// inverse x (p - anchor) + residual, where the anchor is a float near the mesh.
const uint GNOMON_INSTANCE_INVERSE = 0u;   // three rows, and in w the residual
const uint GNOMON_INSTANCE_ANCHOR = 3u;    // anchor, the mesh's root
const uint GNOMON_INSTANCE_MATERIAL = 4u;  // layers, flags, alpha cutoff / opacity, the map's row or 0
const uint GNOMON_INSTANCE_TINT = 5u;      // tint, opacity; translucent casters only
const uint GNOMON_OPAQUE_ROWS = 5u;
const uint GNOMON_TRANSLUCENT_ROWS = 6u;

// An instance's flags.
const uint GNOMON_LEAF_ROWS = 7u;  // these bits count a leaf's rows
const uint GNOMON_HAS_COLORS = 8u;
const uint GNOMON_IS_CUT_OUT = 16u;
const uint GNOMON_IS_BLENDED = 32u;
// The rest are two floats' exponents, in metres, from which rounding follows: how far the mesh
// reaches from its own zero, in the place that a float's has, and how far off its pivot lies.
const uint GNOMON_REACH_SHIFT = 23u;
const uint GNOMON_PIVOT_SHIFT = 15u;

// An alpha map is a row of width, height, modes and planes (alpha, then perhaps r, g and b), and
// then tiles of 4 x 4 bytes, a row for each plane. Tiles overlap by a texel, and the map has a rim
// that its wrapping fills, so that one row holds all that a bilinear sample needs.
const uint GNOMON_TILE_STEP = 3u;
const uint GNOMON_MIRRORS = 1u;  // modes: these two for u, and for v two bits up
const uint GNOMON_CLAMPS = 2u;
const uint GNOMON_NEAREST = 16u;
