// Where things lie in the receiver bytes, in rows of four floats. The planner compiles this same
// file as C++, so the two sides cannot drift apart.

const uint GNOMON_LAYOUT_VERSION = 1u;

const uint GNOMON_HEAD = 0u;     // layout version, light count, 1 / atlas width, 1 / atlas height
const uint GNOMON_FRAME = 1u;    // noise index, camera count, depth rounding, last page slot
const uint GNOMON_CAMERAS = 2u;  // four camera records
const uint GNOMON_LIGHTS = 18u;  // a row for each light: its record's row or 0, its masks, its paged
                                 // record's row or 0

const uint GNOMON_CAMERA_EYE = 0u;      // position, pixel size at depth 0
const uint GNOMON_CAMERA_FORWARD = 1u;  // forward, pixel size gained for each metre of depth
const uint GNOMON_CAMERA_RIGHT = 2u;    // right, the first column of its part of the screen
const uint GNOMON_CAMERA_UP = 3u;       // up, the first row
const uint GNOMON_CAMERA_ROWS = 4u;

const uint GNOMON_LIGHT_PLACE = 0u;     // position, shape
const uint GNOMON_LIGHT_FILTER = 1u;    // filter, darkness, least visibility, edge falloff
const uint GNOMON_LIGHT_SIZE = 2u;      // tan(angular radius) or radius, range, has manual bias, most depth
const uint GNOMON_LIGHT_KERNEL = 3u;    // two rows whose meaning is the filter's
const uint GNOMON_LIGHT_BIAS = 5u;      // constant, secant limit, grazing, slope
const uint GNOMON_LIGHT_OFFSET = 6u;    // normal offset in metres, and in texels
const uint GNOMON_LIGHT_CASCADES = 7u;  // for each camera, the row of the first; then the counts
const uint GNOMON_LIGHT_ROWS = 9u;      // the light's views follow

// A paged record is a light's, with these in place of the kernel.
const uint GNOMON_PAGED_LEVELS = 3u;  // log2 of a page's width in pixels, step, top level, soft level
const uint GNOMON_PAGED_CONE = 4u;    // direction, chord to the rim on the unit sphere

const uint GNOMON_VIEW_AXES = 0u;   // three rows: an axis and an offset along it
const uint GNOMON_VIEW_SCALE = 3u;  // texels for a unit of x and of y, depth offset, depth scale
const uint GNOMON_VIEW_RECT = 4u;   // in the atlas; width 0 if the view is absent
const uint GNOMON_VIEW_SPLIT = 5u;  // last view depth, blend band, bias scale, soft reach in texels
                                    // or ESM's exponent
const uint GNOMON_VIEW_REDRAWN = 6u;  // the rectangle that this frame drew, for debug displays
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
