// Where things lie in the receiver bytes, in rows of four floats. The planner compiles this same
// file as C++, so the two sides cannot drift apart.

const uint GNOMON_LAYOUT_VERSION = 2u;

// x: the layout's version; y: how many lights; zw: 1 / the atlas's size
const uint GNOMON_HEAD = 0u;
// x: Frame::noise_index; y: how many cameras; z: the rounding of a stored depth; w: 1 if there are pages
const uint GNOMON_FRAME = 1u;
// x: the most that rounding can move a surface, in metres
const uint GNOMON_SCENE = 2u;
// Four camera records.
const uint GNOMON_CAMERAS = 3u;
// For each light, x: the row of its atlas record; y: its masks; z: the row of its paged record. 0 is none.
const uint GNOMON_LIGHTS = 19u;

// A camera's record.
const uint GNOMON_CAMERA_EYE = 0u;      // xyz: position; w: a pixel's size at depth 0
const uint GNOMON_CAMERA_FORWARD = 1u;  // xyz: forward; w: the size that a pixel gains for each metre
const uint GNOMON_CAMERA_RIGHT = 2u;    // xyz: right; w: the first column of its part of the screen
const uint GNOMON_CAMERA_UP = 3u;       // xyz: up; w: the first row
const uint GNOMON_CAMERA_ROWS = 4u;

// A light's record. In the atlas, its views follow.
// xyz: position, or zero for a sun; w: shape
const uint GNOMON_LIGHT_PLACE = 0u;
// x: the filter's bit; y: darkness; z: least visibility; w: edge falloff
const uint GNOMON_LIGHT_FILTER = 1u;
// x: a sun's tan(angular radius), or a lamp's radius; y: range; z: 1 if the bias is manual; w: the
// greatest depth that a blocker can have
const uint GNOMON_LIGHT_SIZE = 2u;
// Two rows, which each filter describes.
const uint GNOMON_LIGHT_KERNEL = 3u;
// Under PCF, in the second of those. xyz: the corner of the casters' box that is nearest a sun
const uint GNOMON_LIGHT_CORNER = 4u;
// BiasOptions. x: constant; y: secant limit; z: grazing; w: slope
const uint GNOMON_LIGHT_BIAS = 5u;
// The normal offset. x: in metres; y: in texels
const uint GNOMON_LIGHT_OFFSET = 6u;
// A component for each camera: the row of its first cascade, and in the next row how many it has.
const uint GNOMON_LIGHT_CASCADES = 7u;
// xyz: the way that a sun or a spot shines; w: in pages, the chord from there to the cone's rim on
// the unit sphere
const uint GNOMON_LIGHT_CONE = 9u;
const uint GNOMON_LIGHT_ROWS = 10u;

// A paged record has these in place of the kernel and the cascades.
// x: log2 of a page's width in pixels; y: quarters of a level that the pool's budget adds; z: the
// coarsest level; w: the level whose pages are as wide as the widest penumbra
const uint GNOMON_PAGED_LEVELS = 3u;
// x: the row of the view that looks along +Z; y: LightId::index; z: the first slot of the light's
// part of the table; w: the mask of a hash in it
const uint GNOMON_PAGED_VIEW = 7u;

// A view's record.
// Three rows. xyz: an axis; w: an offset along it
const uint GNOMON_VIEW_AXES = 0u;
// xy: texels for a metre, or in perspective for a tangent; depth is z + w x (distance, or its inverse)
const uint GNOMON_VIEW_SCALE = 3u;
// In the atlas. xy: corner; zw: size, which is 0 if the view is absent
const uint GNOMON_VIEW_RECT = 4u;
// x: the last view depth; y: the blend band; z: the scale of manual bias; w: ESM's exponent
const uint GNOMON_VIEW_SPLIT = 5u;
// The rectangle that this frame drew, for debug displays.
const uint GNOMON_VIEW_REDRAWN = 6u;
const uint GNOMON_VIEW_ROWS = 7u;

const uint GNOMON_SHAPE_CASCADES = 0u;
const uint GNOMON_SHAPE_FRUSTUM = 1u;
const uint GNOMON_SHAPE_CUBE = 2u;

// Bits, as in gnomon::FilterSet.
const uint GNOMON_PCF = 1u;
const uint GNOMON_HARD = 2u;
const uint GNOMON_SQUARE = 4u;
const uint GNOMON_PCSS = 8u;
const uint GNOMON_ESM = 16u;

// A light's masks are this many bits for each camera: the layer plus one, or 0 for none.
const uint GNOMON_MASK_BITS = 5u;

const uint GNOMON_PAGE_SIZE = 64u;  // texels
const uint GNOMON_PAGE_SPAN = 62u;  // without the rim, which repeats the neighbours' texels
