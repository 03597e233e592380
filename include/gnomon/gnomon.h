// gnomon in C99: real-time shadows for any renderer. Lights, casters and a camera go in; plain data
// and one shader function come out. Link with `pkg-config --libs gnomon-c` or CMake's gnomon::c.
//
// A WALK THROUGH, with rays, which need no shadow pass. `check` is yours: see ERRORS.
//
// 1. Make a planner, and say which methods your shaders will hold.
//
//        gnomon_planner_options options = gnomon_default_planner_options();
//        options.conventions = gnomon_opengl_conventions();
//        options.methods = GNOMON_METHOD_RAYS_BIT;
//        gnomon_planner* planner;
//        check(gnomon_create_planner(&options, &planner));
//
// 2. Get the shader text, and put it before your fragment shader's own.
//
//        gnomon_receiver_options wanted = gnomon_default_receiver_options();
//        wanted.methods = options.methods;
//        wanted.accessors = GNOMON_ACCESSORS_TEXTURE;
//        char* text;
//        check(gnomon_receiver_library(GNOMON_LANGUAGE_GLSL330, &wanted, &text));
//        compile_fragment_shader(text);
//        gnomon_free_text(text);
//
// 3. Add meshes, the casters that place them, and lights.
//
//        gnomon_mesh_data mesh = gnomon_default_mesh_data();
//        mesh.positions = positions;
//        mesh.vertex_count = vertex_count;
//        gnomon_geometry geometry = gnomon_default_geometry();
//        check(gnomon_add_mesh(planner, &mesh, &geometry.mesh));
//
//        gnomon_caster_options placed = gnomon_default_caster_options();
//        gnomon_caster_id caster;
//        check(gnomon_add_caster(planner, &placed, &geometry, &caster));
//
//        gnomon_light_options sunlight = gnomon_default_light_options();
//        sunlight.direction = (gnomon_vector){1, -2, 1};
//        gnomon_light_id sun;
//        check(gnomon_add_light(planner, &sunlight, &sun));
//
// 4. Each frame, say what moved, plan, copy the uploads to the GPU, and commit.
//
//        gnomon_matrix transform = gnomon_matrix_from_floats(model, GNOMON_COLUMN_MAJOR);
//        check(gnomon_move_caster(planner, caster, &transform));
//
//        gnomon_camera camera = {gnomon_matrix_from_floats(view, GNOMON_COLUMN_MAJOR),
//                                gnomon_matrix_from_floats(projection, GNOMON_COLUMN_MAJOR),
//                                width, height};
//        gnomon_frame frame = {&camera, 1};
//        gnomon_plan plan;
//        check(gnomon_plan_frame(planner, &frame, &plan));
//        if (plan.resized) make_rgba32ui_texture(GNOMON_DATA_TEXTURE_WIDTH, plan.texture_height);
//        for (size_t i = 0; i < plan.upload_count; ++i)
//            write_texels(plan.uploads[i].texels, plan.uploads[i].bytes);
//        check(gnomon_commit(planner));
//
// 5. In the shader, multiply each light by gnomon_visibility(light, receiver), where `light` is
//    its handle's index. At the end:
//
//        gnomon_destroy_planner(planner);
//
// With the atlas, the host also runs the plan's commands on two depth textures, and uploads its
// receiver bytes. On Vulkan a back end does all of step 4's GPU work: see the end of this header.
//
// ERRORS. A call that can fail returns a gnomon_status, and changes nothing when it does; what it
// was to write is zeroed. Null pointers (unless a comment allows one), stale handles and short
// buffers are errors. No C++ exception escapes.
//
// DEFAULTS. Start each struct from its gnomon_default_ function: zero is seldom the default.
//
// THREADS. A planner or back end serves one thread at a time. Functions that take neither may be
// called on any thread at any time.
//
// This is a thin layer over the C++ headers beside it, which have the same names and say more about
// the rarer options. Lengths may be in any unit: the comments say metres, but nothing assumes it.
#ifndef GNOMON_GNOMON_H
#define GNOMON_GNOMON_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "gnomon/version.h"

#ifdef __cplusplus
extern "C" {
#endif
// NOLINTBEGIN(modernize-use-using)

// The library's GNOMON_VERSION. Structs grow between releases, so a binding that loads the library
// at run time compares this with the version that it was written for.
GNOMON_API uint32_t gnomon_version(void);

// ---- Errors ------------------------------------------------------------------------------------

// Every enumeration is a uint32_t, so that its size is the same under any compiler.
typedef uint32_t gnomon_error;
enum {
    GNOMON_ERROR_NONE,
    GNOMON_ERROR_INVALID_ARGUMENT,
    GNOMON_ERROR_STALE_HANDLE,
    GNOMON_ERROR_OUT_OF_ORDER,
    GNOMON_ERROR_LIMIT_EXCEEDED,
    GNOMON_ERROR_UNSUPPORTED,
    GNOMON_ERROR_OUT_OF_MEMORY,  // if it was the CPU's, the object can only be destroyed
    GNOMON_ERROR_DEVICE_FAILED
};

typedef struct gnomon_status {
    gnomon_error error;   // 0 on success
    const char* message;  // the cause and the cure; never null, and never freed
} gnomon_status;

// ---- Vectors and matrices ----------------------------------------------------------------------

typedef struct gnomon_vector {
    double x;
    double y;
    double z;
} gnomon_vector;

typedef struct gnomon_bounds {
    gnomon_vector min;
    gnomon_vector max;
} gnomon_bounds;

// For column vectors. Make and read it through the functions below, which ask for your order.
typedef struct gnomon_matrix {
    double columns[4][4];
} gnomon_matrix;

// How 16 numbers lie in memory. To tell, see where a translation lands.
typedef uint32_t gnomon_order;
enum {
    GNOMON_COLUMN_MAJOR = 1,  // in elements 12, 13 and 14: OpenGL, cglm, DirectXMath
    GNOMON_ROW_MAJOR = 2      // in elements 3, 7 and 11: raylib's Matrix, VTK
};

GNOMON_API gnomon_matrix gnomon_identity_matrix(void);

// From 16 numbers. A null pointer or an unknown order gives NaNs, which every call refuses.
GNOMON_API gnomon_matrix gnomon_matrix_from_floats(const float* elements, gnomon_order order);
GNOMON_API gnomon_matrix gnomon_matrix_from_doubles(const double* elements, gnomon_order order);

// Writes 16 numbers.
GNOMON_API gnomon_status gnomon_matrix_to_floats(const gnomon_matrix* matrix, gnomon_order order,
                                                 float* elements);
GNOMON_API gnomon_status gnomon_matrix_to_doubles(const gnomon_matrix* matrix, gnomon_order order,
                                                  double* elements);

// ---- Handles and memory ------------------------------------------------------------------------

// Each names an object until it is removed; from then on every call refuses it. Zeros name none.
// `index` counts from 0 in the order of adding, and a removed object's is given out again first,
// so it can index your own arrays. Shaders name a light by it.
typedef struct gnomon_light_id {
    uint32_t index;
    uint32_t generation;
} gnomon_light_id;

typedef struct gnomon_caster_id {
    uint32_t index;
    uint32_t generation;
} gnomon_caster_id;

typedef struct gnomon_mesh_id {
    uint32_t index;
    uint32_t generation;
} gnomon_mesh_id;

typedef struct gnomon_alpha_map_id {
    uint32_t index;
    uint32_t generation;
} gnomon_alpha_map_id;

// Your heap. Give both functions, or neither for the C++ runtime's. A null from `allocate` aborts.
// A block may be released on another thread than took it, and `user` must outlive every block.
typedef struct gnomon_cpu_allocator {
    void* (*allocate)(size_t bytes, size_t alignment, void* user);
    void (*release)(void* block, void* user);
    void* user;
} gnomon_cpu_allocator;

// ---- Lights ------------------------------------------------------------------------------------

#define GNOMON_ALL_LAYERS 0xFFFFFFFFU

// How a light's shadows are made. One frame may mix them.
typedef uint32_t gnomon_method;
enum {
    GNOMON_METHOD_AUTOMATIC,  // the first of rays, pages and the atlas that is held and suits
    GNOMON_METHOD_ATLAS,      // cached shadow maps in one texture, drawn from a plan's commands
    GNOMON_METHOD_PAGES,      // virtual shadow maps; only with the Vulkan back end
    GNOMON_METHOD_RAYS        // traced in the receiver's shader
};

typedef uint32_t gnomon_method_set;
enum {
    GNOMON_METHOD_ATLAS_BIT = 0x2,
    GNOMON_METHOD_PAGES_BIT = 0x4,
    GNOMON_METHOD_RAYS_BIT = 0x8,
    GNOMON_MAP_METHODS = 0x6,
    GNOMON_ALL_METHODS = 0xE
};

typedef uint32_t gnomon_filter;
enum {
    GNOMON_FILTER_PCF,     // antialiased; physically soft if the light has a size
    GNOMON_FILTER_HARD,    // one ray, or one bilinear comparison
    GNOMON_FILTER_SQUARE,  // a fixed kernel of texels
    GNOMON_FILTER_PCSS,    // a blocker search, then a filter as wide as the mean blocker asks
    GNOMON_FILTER_ESM      // a blurred exponential map
};

typedef uint32_t gnomon_filter_set;
enum {
    GNOMON_FILTER_PCF_BIT = 0x1,
    GNOMON_FILTER_HARD_BIT = 0x2,
    GNOMON_FILTER_SQUARE_BIT = 0x4,
    GNOMON_FILTER_PCSS_BIT = 0x8,
    GNOMON_FILTER_ESM_BIT = 0x10,
    GNOMON_ALL_FILTERS = 0x1F
};

typedef uint32_t gnomon_square_taps;
enum { GNOMON_SQUARE_TAPS_BILINEAR, GNOMON_SQUARE_TAPS_NEAREST, GNOMON_SQUARE_TAPS_TENT };

typedef struct gnomon_square_options {
    uint32_t size;  // 3, 5 or 7 texels; a tent's is 5
    gnomon_square_taps taps;
} gnomon_square_options;

typedef uint32_t gnomon_sample_pattern;
enum { GNOMON_SAMPLE_PATTERN_SPIRAL, GNOMON_SAMPLE_PATTERN_POISSON, GNOMON_SAMPLE_PATTERN_GRID };

typedef uint32_t gnomon_sample_rotation;
enum {
    GNOMON_SAMPLE_ROTATION_NONE,
    GNOMON_SAMPLE_ROTATION_PER_PIXEL,
    GNOMON_SAMPLE_ROTATION_PER_BLOCK  // of 8x8 pixels
};

typedef struct gnomon_pcss_options {
    uint32_t search_samples;  // 1 to 64
    uint32_t filter_samples;  // 1 to 64
    gnomon_sample_pattern pattern;
    gnomon_sample_rotation rotation;
    float min_radius;  // texels
    float max_radius;
    float relative_size;  // a share of the map's width; 0 takes the light's physical size
} gnomon_pcss_options;

typedef struct gnomon_esm_options {
    float exponent;         // over the map's depth range
    uint32_t blur_samples;  // 1, 5, 9, 13 ... 65
    uint32_t blur_scale;    // the blurred map is 1, 2 or 4 times smaller
    bool receive_only;      // suits only ground that casts nothing
} gnomon_esm_options;

// Only the options of the chosen filter may differ from their defaults.
typedef struct gnomon_filter_options {
    gnomon_filter kind;
    gnomon_square_options square;
    gnomon_pcss_options pcss;
    gnomon_esm_options esm;
    float darkness;        // visibility becomes mix(darkness, 1, v)
    float min_visibility;  // and then max(v, min_visibility)
    float edge_falloff;    // fade to lit over this share of the map, from rim to centre
} gnomon_filter_options;

typedef uint32_t gnomon_fit;
enum {
    GNOMON_FIT_AUTOMATIC,
    GNOMON_FIT_SLICES,   // suns: each cascade hugs its slice of the camera's frustum
    GNOMON_FIT_SPHERES,  // suns: each cascade holds its slice's bounding sphere
    GNOMON_FIT_CASTERS,  // suns: one map over the casters' boxes
    GNOMON_FIT_BOX,      // suns: one map of a fixed size that follows the camera
    GNOMON_FIT_FRUSTUM   // spots and points: fixed planes and field of view
};

// A field that the chosen fit does not read must stay at its default.
typedef struct gnomon_fit_options {
    gnomon_fit kind;
    uint32_t cascades;   // 1 to 4
    float split_weight;  // 0 even, 1 logarithmic
    float splits[3];     // metres of view depth between cascades; zeros use the weight
    float blend;         // the share of a cascade that fades into the next
    bool snap;           // move by whole texels
    float distance;      // metres of view depth at which a sun's shadows end; may be INFINITY
    bool has_bounds;
    gnomon_bounds bounds;  // the box to cover instead of the casters'
    float half_extent;     // metres from a box's centre to each side
    float near_plane;      // metres
    float far_plane;
    float depth_padding;  // metres added to each end of a cascade's depth range
    float field_of_view;  // radians, in full; 0 is the spot's cone
} gnomon_fit_options;

// Replaces the automatic bias. Depths are shares of the map's 0 to 1 range. The bias is
//     max(constant x clamp(1 / N.L, 1, secant_limit), grazing x (1 - N.L)) + slope x depth slope.
typedef struct gnomon_bias_options {
    float constant;
    float secant_limit;
    float grazing;
    float slope;
    float normal_metres;  // the receiver moves along its normal by the sum of these two
    float normal_texels;
    bool scale_by_cascade;
} gnomon_bias_options;

typedef uint32_t gnomon_light_type;
enum { GNOMON_LIGHT_TYPE_SUN, GNOMON_LIGHT_TYPE_SPOT, GNOMON_LIGHT_TYPE_POINT };

// What a spot or point shines from. Rays show the shape itself; maps take a sphere.
typedef uint32_t gnomon_light_shape;
enum {
    GNOMON_LIGHT_SHAPE_SPHERE,     // of `radius`
    GNOMON_LIGHT_SHAPE_RECTANGLE,  // width x height
    GNOMON_LIGHT_SHAPE_DISC,       // an ellipse with those two diameters
    GNOMON_LIGHT_SHAPE_TUBE        // `width` long and `height` thick
};

typedef uint32_t gnomon_update;
enum {
    GNOMON_UPDATE_ON_CHANGE,   // redraw what a change touched
    GNOMON_UPDATE_ON_REQUEST,  // ignore casters' changes until gnomon_invalidate
    GNOMON_UPDATE_EVERY_FRAME
};

// Which faces of casters are left out, by your own rule for your camera.
typedef uint32_t gnomon_cull;
enum { GNOMON_CULL_NONE, GNOMON_CULL_BACK, GNOMON_CULL_FRONT };

// Most hosts set only the first few fields.
typedef struct gnomon_light_options {
    gnomon_light_type type;
    gnomon_vector position;   // spots and points
    gnomon_vector direction;  // the way the light travels; any length
    float range;              // metres, or INFINITY; spots and points
    float cone_angle;         // radians, in full, 0 to pi; spots
    float angular_diameter;   // radians, up to 0.5; suns. The real one is 0.0093
    float radius;             // metres; spots and points
    uint32_t layers;          // casters that share a bit with these cast for this light
    bool enabled;             // off: all is lit

    float priority;       // 0 to 1; scales the light's share of the atlas and of the updates
    uint32_t resolution;  // texels across each map, a power of two; 0 follows the screen
    gnomon_update update;
    gnomon_cull cull;

    gnomon_filter_options filter;
    gnomon_fit_options fit;
    bool has_bias;
    gnomon_bias_options bias;

    gnomon_method method;

    gnomon_light_shape shape;  // any but the sphere takes a width and a height, and no radius
    float width;               // metres
    float height;
    gnomon_vector width_axis;  // any length. A rectangle or disc faces along `direction`
    bool two_sided;            // a rectangle or disc shines from its back too
} gnomon_light_options;

// A sun that shines straight down. The filter, fit and bias options hold their defaults too.
GNOMON_API gnomon_light_options gnomon_default_light_options(void);

// Whether a method can show a light with these options. False for a null pointer.
GNOMON_API bool gnomon_can_serve(gnomon_method method, const gnomon_light_options* light);

// The look of another system, with its fixed sizes and biases.
typedef uint32_t gnomon_preset;
enum {
    GNOMON_PRESET_BABYLON_PCF,
    GNOMON_PRESET_BABYLON_ESM,
    GNOMON_PRESET_BABYLON_CASCADES,
    GNOMON_PRESET_WGPU,
    GNOMON_PRESET_ID_GAME_ENGINE,
    GNOMON_PRESET_OGPU,
    GNOMON_PRESET_SPARK
};

// A resolution and a kernel: 512 and one tap, 1024 and 3x3, 2048 and 5x5, 4096 and 7x7.
typedef uint32_t gnomon_quality;
enum { GNOMON_QUALITY_LOW, GNOMON_QUALITY_MEDIUM, GNOMON_QUALITY_HIGH, GNOMON_QUALITY_ULTRA };

// Each overwrites the light's map options, as suits its type. Only the atlas serves the result.
GNOMON_API gnomon_status gnomon_apply_preset(gnomon_light_options* light, gnomon_preset preset);
GNOMON_API gnomon_status gnomon_apply_quality(gnomon_light_options* light, gnomon_quality quality);

// ---- Meshes and materials ----------------------------------------------------------------------

// A triangle list in your arrays, which a call copies at once. Strides are in bytes; 0 is tightly
// packed. Every value must be finite.
typedef struct gnomon_mesh_data {
    const uint16_t* indices16;  // one of these, or neither if each three vertices are a triangle
    const uint32_t* indices32;
    size_t index_count;
    uint32_t vertex_count;
    const float* positions;  // x, y, z; null if every caster supplies posed positions
    uint32_t position_stride;
    const float* uvs;  // optional u, v; for alpha maps
    uint32_t uv_stride;
    const float* alphas;  // optional
    uint32_t alpha_stride;
    const float* colors;  // optional linear r, g, b; they tint what passes through
    uint32_t color_stride;
} gnomon_mesh_data;

GNOMON_API gnomon_mesh_data gnomon_default_mesh_data(void);

typedef uint32_t gnomon_wrap;
enum { GNOMON_WRAP_REPEAT, GNOMON_WRAP_MIRROR, GNOMON_WRAP_CLAMP };

// Copied at once. For RGBA8 pixels, point `alpha` at the first alpha and give a stride of 4.
typedef struct gnomon_alpha_map_data {
    const uint8_t* alpha;
    uint32_t width;  // up to 16,384
    uint32_t height;
    uint32_t stride;  // bytes between texels; rows follow one another
    gnomon_wrap wrap_u;
    gnomon_wrap wrap_v;
    bool nearest;
    const uint8_t* rgb;  // optional sRGB tint, three bytes, at the same stride
} gnomon_alpha_map_data;

GNOMON_API gnomon_alpha_map_data gnomon_default_alpha_map_data(void);

// A caster's mesh and material. With alpha = opacity x the map's alpha x vertex alpha, there is no
// surface where alpha is under the cutoff. Elsewhere, with a = alpha if `blended` and else 1, the
// light is multiplied by (1 - a) + a x tint x the map's rgb x vertex colour.
typedef struct gnomon_geometry {
    gnomon_mesh_id mesh;
    float alpha_cutoff;             // 0 cuts nothing
    gnomon_alpha_map_id alpha_map;  // optional; needs a mesh with uvs
    bool blended;
    float opacity;  // 0 to 1
    float tint[3];  // transmission x base colour: linear, 0 to 1
} gnomon_geometry;

// Opaque, with no mesh yet.
GNOMON_API gnomon_geometry gnomon_default_geometry(void);

// A mesh whose slow work is done, so that adding it to any number of planners is a copy.
typedef struct gnomon_prepared_mesh gnomon_prepared_mesh;

// Checks and copies the mesh, and builds what `methods` need of it: at least those of the planners
// that will take it. `allocator` may be null.
GNOMON_API gnomon_status gnomon_prepare_mesh(const gnomon_mesh_data* data,
                                             gnomon_method_set methods,
                                             const gnomon_cpu_allocator* allocator,
                                             gnomon_prepared_mesh** mesh);

// For passing to another process or a web worker; valid while the mesh lives. It is no file format:
// only the same release reads it.
GNOMON_API gnomon_status gnomon_prepared_mesh_bytes(const gnomon_prepared_mesh* mesh,
                                                    const void** bytes, size_t* size);

// Copies such bytes, and refuses any others. `allocator` may be null.
GNOMON_API gnomon_status gnomon_prepared_mesh_from_bytes(const void* bytes, size_t size,
                                                         const gnomon_cpu_allocator* allocator,
                                                         gnomon_prepared_mesh** mesh);

// Planners keep their own copies. Null is passed over.
GNOMON_API void gnomon_destroy_prepared_mesh(gnomon_prepared_mesh* mesh);

// A mesh at rest and its joints. Strides are in bytes; 0 is tightly packed.
typedef struct gnomon_skin_data {
    uint32_t vertex_count;
    const float* positions;  // x, y, z
    uint32_t position_stride;
    const uint16_t* joints;  // `influences` indices for each vertex
    uint32_t joint_stride;
    const float* weights;  // as many; they should sum to 1
    uint32_t weight_stride;
    uint32_t influences;  // 1 to 8
} gnomon_skin_data;

GNOMON_API gnomon_skin_data gnomon_default_skin_data(void);

// Linear blend skinning, for gnomon_set_pose. Each joint has 16 column-major floats, with the
// inverse bind matrix multiplied in. `posed` has room for `vertex_capacity` times x, y, z.
GNOMON_API gnomon_status gnomon_skin_positions(const gnomon_skin_data* skin,
                                               const float* joint_matrices, uint32_t joint_count,
                                               float* posed, uint32_t vertex_capacity);

// ---- The planner -------------------------------------------------------------------------------

typedef uint32_t gnomon_depth_range;
enum { GNOMON_DEPTH_RANGE_ZERO_TO_ONE, GNOMON_DEPTH_RANGE_MINUS_ONE_TO_ONE };

// Where clip-space +Y points on the screen, and where a texture's first row lies.
typedef uint32_t gnomon_y_axis;
enum {
    GNOMON_Y_AXIS_DOWN,            // Vulkan
    GNOMON_Y_AXIS_UP_FROM_TOP,     // Direct3D, Metal, WebGPU
    GNOMON_Y_AXIS_UP_FROM_BOTTOM,  // OpenGL
    GNOMON_Y_AXIS_UNSTATED         // enough for rays; a planner that holds maps refuses it
};

// Of view space: a right-handed camera looks along -Z, a left-handed one along +Z.
typedef uint32_t gnomon_handedness;
enum { GNOMON_HANDEDNESS_RIGHT, GNOMON_HANDEDNESS_LEFT };

// The order of a front face's corners, as they appear in the finished picture.
typedef uint32_t gnomon_winding;
enum { GNOMON_WINDING_COUNTER_CLOCKWISE, GNOMON_WINDING_CLOCKWISE };

// How your matrices work. Views are made to match, so your front-face rule holds in them too.
typedef struct gnomon_conventions {
    gnomon_depth_range depth_range;
    bool reversed_z;  // of your cameras; shadow maps are always reversed
    gnomon_y_axis y_axis;
    gnomon_handedness handedness;
    gnomon_winding front_face;
} gnomon_conventions;

// What is usual on each API. Start from one, and change what your engine does otherwise.
GNOMON_API gnomon_conventions gnomon_vulkan_conventions(void);
GNOMON_API gnomon_conventions gnomon_opengl_conventions(void);
GNOMON_API gnomon_conventions gnomon_direct3d_conventions(void);
GNOMON_API gnomon_conventions gnomon_webgpu_conventions(void);

// Of the bytes that shaders read, and the text that reads them.
#define GNOMON_SHADER_VERSION 2

typedef struct gnomon_planner_options {
    gnomon_conventions conventions;
    uint32_t max_lights;        // up to 65,536
    uint64_t memory_budget;     // bytes for the atlas and its cache together; at least 1 MiB
    uint32_t max_texture_size;  // the device's limit
    bool static_cache;          // keep still casters' depth in a second texture; ESM needs it
    uint32_t min_tile;          // texels, a power of two
    uint32_t eviction_frames;   // an unseen view keeps its tile this long, if there is room
    gnomon_filter_set filters;  // those that your shaders hold; others are refused
    bool soft_lights;           // false if they lack soft shadows
    uint32_t shader_version;    // if you keep a copy of the text, gnomon_version_of that
    gnomon_method_set methods;  // those that your shaders hold
    uint64_t max_buffer_size;   // bytes; the device's limit, for rays
    uint32_t max_width;         // your largest picture, which sizes the atlas; or zeros
    uint32_t max_height;
    gnomon_cpu_allocator cpu_allocator;
    // When a plan is `resized`, the host copies its old buffer to the start of the new one, on the
    // GPU. Growing then uploads only what changed.
    bool copies_on_resize;
} gnomon_planner_options;

// For maps. Set `conventions`, and `methods` for rays.
GNOMON_API gnomon_planner_options gnomon_default_planner_options(void);

// The world, and what has been drawn of it. Edits may come at any moment, and show in the next
// plan.
typedef struct gnomon_planner gnomon_planner;

// Refuses options that are out of range, and maps with no y axis.
GNOMON_API gnomon_status gnomon_create_planner(const gnomon_planner_options* options,
                                               gnomon_planner** planner);

// With all that was added to it. Null, and a back end's planner, are passed over.
GNOMON_API void gnomon_destroy_planner(gnomon_planner* planner);

// Refuses options that contradict each other, or that no method of the planner can show.
GNOMON_API gnomon_status gnomon_add_light(gnomon_planner* planner,
                                          const gnomon_light_options* options,
                                          gnomon_light_id* light);
// Replaces all the options. Free if nothing differs.
GNOMON_API gnomon_status gnomon_set_light(gnomon_planner* planner, gnomon_light_id light,
                                          const gnomon_light_options* options);
// Shaders that still name its index see no shadow, until another light takes the index.
GNOMON_API gnomon_status gnomon_remove_light(gnomon_planner* planner, gnomon_light_id light);

// Copies the mesh, for any number of casters to share. The second form is quick.
GNOMON_API gnomon_status gnomon_add_mesh(gnomon_planner* planner, const gnomon_mesh_data* data,
                                         gnomon_mesh_id* mesh);
GNOMON_API gnomon_status gnomon_add_prepared_mesh(gnomon_planner* planner,
                                                  const gnomon_prepared_mesh* prepared,
                                                  gnomon_mesh_id* mesh);
// Refused while a caster uses it.
GNOMON_API gnomon_status gnomon_remove_mesh(gnomon_planner* planner, gnomon_mesh_id mesh);

// Copies the texels.
GNOMON_API gnomon_status gnomon_add_alpha_map(gnomon_planner* planner,
                                              const gnomon_alpha_map_data* data,
                                              gnomon_alpha_map_id* map);
// Replaces them, at any size, and renews the shadow of each caster that uses them.
GNOMON_API gnomon_status gnomon_set_alpha_map(gnomon_planner* planner, gnomon_alpha_map_id map,
                                              const gnomon_alpha_map_data* data);
// Refused while a caster uses it.
GNOMON_API gnomon_status gnomon_remove_alpha_map(gnomon_planner* planner, gnomon_alpha_map_id map);

typedef struct gnomon_caster_options {
    gnomon_bounds bounds;  // before the transform; needed only if the planner has no positions
    gnomon_matrix transform;
    uint32_t layers;        // 0 hides the caster
    uint32_t last_cascade;  // it stays out of a sun's coarser cascades, counted from 0
} gnomon_caster_options;

// Unmoved, and in every layer.
GNOMON_API gnomon_caster_options gnomon_default_caster_options(void);

// With a null `geometry`, only you can draw the caster: it goes in the atlas, for every light.
GNOMON_API gnomon_status gnomon_add_caster(gnomon_planner* planner,
                                           const gnomon_caster_options* options,
                                           const gnomon_geometry* geometry,
                                           gnomon_caster_id* caster);
// Replaces all the options; the geometry and pose stay. Free if nothing differs.
GNOMON_API gnomon_status gnomon_set_caster(gnomon_planner* planner, gnomon_caster_id caster,
                                           const gnomon_caster_options* options);
// Replaces only the transform, which may scale, mirror and shear. Free if it is the same.
GNOMON_API gnomon_status gnomon_move_caster(gnomon_planner* planner, gnomon_caster_id caster,
                                            const gnomon_matrix* transform);
// Gives the caster a mesh and a material. Another mesh ends its pose. Free if nothing differs.
GNOMON_API gnomon_status gnomon_set_geometry(gnomon_planner* planner, gnomon_caster_id caster,
                                             const gnomon_geometry* geometry);
// Deforms this caster alone: x, y, z for every vertex of its mesh, before the transform, `stride`
// bytes apart (0 is 12). They are copied, and the bounds follow.
GNOMON_API gnomon_status gnomon_set_pose(gnomon_planner* planner, gnomon_caster_id caster,
                                         const float* positions, uint32_t stride);
// The shape changed where the planner cannot see it: in your shaders, or on the GPU.
GNOMON_API gnomon_status gnomon_touch_caster(gnomon_planner* planner, gnomon_caster_id caster);
// Its mesh and alpha map stay until they are removed too.
GNOMON_API gnomon_status gnomon_remove_caster(gnomon_planner* planner, gnomon_caster_id caster);

// Has one light's maps drawn again in the next plan. The second takes the GPU to hold nothing, as
// after a lost device: the next plan draws every map, and is `resized` with every upload.
GNOMON_API gnomon_status gnomon_invalidate(gnomon_planner* planner, gnomon_light_id light);
GNOMON_API gnomon_status gnomon_invalidate_all(gnomon_planner* planner);

// ---- A frame -----------------------------------------------------------------------------------

// In one frame, where the host holds maps. Rays alone take any number.
#define GNOMON_MAX_CAMERAS 4

// Zero is the default of every field after the first four.
typedef struct gnomon_camera {
    gnomon_matrix view;        // from the world, not from the origin; no scale
    gnomon_matrix projection;  // perspective or orthographic, as drawn with: jitter and all
    uint32_t width;            // pixels
    uint32_t height;
    float visible_near;  // optional: the view depths in metres between which surfaces were seen
    float visible_far;
    bool cut;  // the camera jumped, so earlier frames say nothing about this one
} gnomon_camera;

GNOMON_API gnomon_camera gnomon_default_camera(void);

// Zero is the default of every field.
typedef struct gnomon_frame {
    const gnomon_camera* cameras;
    size_t camera_count;
    gnomon_vector origin;  // shaders give positions relative to this; keep it near the camera
    bool has_receivers;
    gnomon_bounds receivers;  // a hint for maps: all receivers lie in this or the casters' bounds
    uint32_t update_budget;   // the most views to bring up to date; 0 is no limit
    uint32_t noise_index;     // vary it from frame to frame only under temporal antialiasing
    float time_budget_ms;     // what shadows may cost the GPU; 0 is no limit
    float measured_ms;        // what they cost in the latest frame that you timed, or 0
} gnomon_frame;

GNOMON_API gnomon_frame gnomon_default_frame(void);

// Texels, from a texture's first row and column.
typedef struct gnomon_rect {
    uint32_t x;
    uint32_t y;
    uint32_t width;
    uint32_t height;
} gnomon_rect;

// Two 32-bit float depth textures of the same size. Receivers read only the atlas.
typedef uint32_t gnomon_target;
enum { GNOMON_TARGET_ATLAS, GNOMON_TARGET_CACHE };

typedef uint32_t gnomon_command_kind;
enum {
    GNOMON_COMMAND_KIND_CLEAR,  // set depth to 0
    GNOMON_COMMAND_KIND_COPY,   // copy the same texels from the cache
    GNOMON_COMMAND_KIND_DRAW,   // draw the casters, keeping the greater depth
    GNOMON_COMMAND_KIND_BLUR    // run the blur shader, reading the other texture
};

typedef struct gnomon_command {
    gnomon_command_kind kind;
    gnomon_target target;
    gnomon_rect viewport;
    gnomon_rect scissor;

    // Draw.
    gnomon_light_id light;
    gnomon_cull cull;
    gnomon_matrix clip_from_origin;  // gnomon_matrix_to_floats gives it in your order
    const gnomon_caster_id* casters;
    size_t caster_count;

    // Blur: the shader's constants, opaque.
    float constants[16];
} gnomon_command;

// Rays read one buffer of 16-byte rows. It may be an RGBA32UI texture this wide, a row to a texel.
#define GNOMON_DATA_TEXTURE_WIDTH 2048

// Whole rows to write to that buffer.
typedef struct gnomon_upload {
    uint64_t offset;  // bytes
    const void* bytes;
    size_t byte_count;
    gnomon_rect texels;  // the same range, in the texture
} gnomon_upload;

// Its arrays are valid until the next plan, or the next call that adds, removes or poses something.
typedef struct gnomon_plan {
    const gnomon_command* commands;  // for the atlas, in order
    size_t command_count;
    const void* receiver_bytes;  // for the atlas; the shaders' gnomon_data reads them
    size_t receiver_byte_count;
    const gnomon_upload* uploads;  // for rays; the shaders' gnomon_words reads them
    size_t upload_count;
    uint64_t buffer_size;     // bytes; 0 without rays
    uint32_t texture_height;  // the same, as a texture
    bool resized;             // make it anew; the uploads hold everything, but see copies_on_resize
} gnomon_plan;

// The size of the atlas and of its cache, which never changes. Empty without that method.
GNOMON_API gnomon_status gnomon_get_atlas(const gnomon_planner* planner, gnomon_rect* size);
// The most receiver bytes that a plan will ever hold.
GNOMON_API gnomon_status gnomon_get_receiver_capacity(const gnomon_planner* planner, size_t* bytes);

// Works out one frame; a steady one allocates nothing. Each plan ends in commit or abandon.
GNOMON_API gnomon_status gnomon_plan_frame(gnomon_planner* planner, const gnomon_frame* frame,
                                           gnomon_plan* plan);
// The plan's uploads and commands were submitted, so later plans build on them.
GNOMON_API gnomon_status gnomon_commit(gnomon_planner* planner);
// They were not, or only in part. The next plan holds that work again.
GNOMON_API gnomon_status gnomon_abandon(gnomon_planner* planner);

// ---- Statistics --------------------------------------------------------------------------------

// The steps that a time budget takes, each cheaper than the last.
typedef uint32_t gnomon_effort;
enum {
    GNOMON_EFFORT_FULL,
    GNOMON_EFFORT_FEWER_RAYS,
    GNOMON_EFFORT_HALF_RESOLUTION,
    GNOMON_EFFORT_MAPS
};

typedef struct gnomon_stats {
    uint32_t views_drawn;     // wholly or in part
    uint32_t views_cached;    // needed, and already right
    uint32_t views_deferred;  // left out of date by the update budget
    uint32_t passes;          // one for each view drawn and each blur
    uint32_t lights_visible;
    uint32_t lights_degraded;
    uint32_t tiles;
    uint32_t active_tiles;  // the rest wait to be seen again or evicted
    uint64_t atlas_texels;
    uint64_t resident_texels;  // in active tiles
    uint64_t wasted_texels;    // in a tile, but in no needed view
    uint64_t texels_drawn;
    uint64_t redraws_avoided;  // views_cached, summed over every committed plan
    gnomon_effort effort;
    uint32_t lights_traced;
    uint64_t bytes_uploaded;
    uint64_t triangles_stored;  // for rays; casters that share a mesh share its triangles
    uint32_t lights_dropped;    // degraded to no shadow at all: raise memory_budget
} gnomon_stats;

typedef struct gnomon_light_state {
    bool visible;
    bool degraded;    // the atlas was too full for the resolution that it asked for
    uint64_t texels;  // a degraded light with none has lost its shadow
    gnomon_method method;
} gnomon_light_state;

// One cascade, spot map or cube face, for debug displays.
typedef struct gnomon_view_info {
    gnomon_light_id light;
    uint32_t index;  // the cascade or face
    gnomon_rect rect;
    uint32_t age;  // plans since it was last drawn
    bool active;
} gnomon_view_info;

// Of the latest plan.
GNOMON_API gnomon_status gnomon_get_stats(const gnomon_planner* planner, gnomon_stats* stats);
GNOMON_API gnomon_status gnomon_get_light_state(const gnomon_planner* planner,
                                                gnomon_light_id light, gnomon_light_state* state);

// The atlas's views. `count` is how many there are, even when `views` is too short for them. Pass
// null and 0 to ask only that.
GNOMON_API gnomon_status gnomon_get_views(gnomon_planner* planner, gnomon_view_info* views,
                                          size_t capacity, size_t* count);

// One null-terminated line for a console. GNOMON_STATUS_LINE_SIZE bytes are always enough.
#define GNOMON_STATUS_LINE_SIZE 192
GNOMON_API gnomon_status gnomon_status_line(const gnomon_stats* stats, char* line, size_t capacity);

// ---- Shader text -------------------------------------------------------------------------------

typedef uint32_t gnomon_language;
enum {
    GNOMON_LANGUAGE_GLSL,  // for Vulkan and OpenGL 4.5 alike
    GNOMON_LANGUAGE_HLSL,
    GNOMON_LANGUAGE_WGSL,
    GNOMON_LANGUAGE_GLSL330,
    GNOMON_LANGUAGE_ESSL300  // OpenGL ES 3.0 and WebGL 2
};

// Who declares the resources that the text reads, and the functions that read them.
typedef uint32_t gnomon_accessors;
enum {
    GNOMON_ACCESSORS_HOST,    // you; the text's first lines give the signatures
    GNOMON_ACCESSORS_BUFFER,  // the text, with storage buffers
    GNOMON_ACCESSORS_TEXTURE  // the text, with data textures
};

// Give the planner the same filters, soft_lights and methods.
typedef struct gnomon_receiver_options {
    gnomon_filter_set filters;
    bool soft_lights;  // soft shadows, for lights that have a size
    gnomon_method_set methods;
    bool translucent;  // partial and coloured shadows
    gnomon_accessors accessors;
    uint32_t group;    // of the text's own resources
    uint32_t binding;  // of the first
    bool compact;      // no comments or indentation, for text that is downloaded
} gnomon_receiver_options;

// For the atlas, through your own accessors.
GNOMON_API gnomon_receiver_options gnomon_default_receiver_options(void);

// gnomon_visibility and what it needs, null-terminated. Free it with gnomon_free_text.
GNOMON_API gnomon_status gnomon_receiver_library(gnomon_language language,
                                                 const gnomon_receiver_options* options,
                                                 char** text);

// Any command but a draw is three vertices with no attributes, through the cover shader and the
// fragment shader of its name, with no culling and a depth test that always passes.
typedef uint32_t gnomon_command_shader;
enum {
    GNOMON_COMMAND_SHADER_COVER,  // the vertex shader
    GNOMON_COMMAND_SHADER_CLEAR,  // no bindings
    GNOMON_COMMAND_SHADER_COPY,   // binding 0: the texture that is not the command's target
    GNOMON_COMMAND_SHADER_BLUR    // the same, and binding 1: a uniform buffer of `constants`
};

// A whole shader, whose entry point is `main`. Free it with gnomon_free_text.
GNOMON_API gnomon_status gnomon_command_shader_text(gnomon_language language,
                                                    gnomon_command_shader shader, char** text);

// Null is passed over.
GNOMON_API void gnomon_free_text(char* text);

// The version of a text that either function gave, in any release; 0 for other text, or null.
GNOMON_API uint32_t gnomon_version_of(const char* text);

// NOLINTEND(modernize-use-using)
#ifdef __cplusplus
}
#endif
#endif  // GNOMON_GNOMON_H

// ---- The Vulkan back end -----------------------------------------------------------------------
//
// Declared when <vulkan/vulkan.h>, of version 1.3 or later, was included first. The back end owns
// the maps and buffers, and records into your command buffer. It never submits and never waits.
//
//     gnomon_vulkan_options options = gnomon_default_vulkan_options();
//     options.instance = instance;  // and the physical device, device and vkGetInstanceProcAddr
//     check(gnomon_vulkan_create(&options, &backend));
//     planner = gnomon_vulkan_planner(backend);  // for lights and casters
//
// Each frame, outside any render pass:
//
//     check(gnomon_vulkan_record(backend, commands, &frame, NULL, 0));
//     check(gnomon_vulkan_receiver_set(backend, &set));  // bind it, shade and submit
//     check(gnomon_vulkan_commit(backend));
#if defined(VK_VERSION_1_3) && !defined(GNOMON_GNOMON_H_VULKAN)
#define GNOMON_GNOMON_H_VULKAN
#ifdef __cplusplus
extern "C" {
#endif
// NOLINTBEGIN(modernize-use-using)

// How pages are drawn. Automatic is compute.
typedef uint32_t gnomon_vulkan_rasteriser;
enum {
    GNOMON_VULKAN_RASTERISER_AUTOMATIC,
    GNOMON_VULKAN_RASTERISER_COMPUTE,
    GNOMON_VULKAN_RASTERISER_HARDWARE
};

// The methods that the back end can run on a device. None below Vulkan 1.3, or for a null argument.
GNOMON_API gnomon_method_set gnomon_vulkan_supported_methods(
    VkInstance instance, VkPhysicalDevice device, PFN_vkGetInstanceProcAddr get_instance_proc_addr);

// Turns on what these methods need, in the structures that you give to vkCreateDevice.
GNOMON_API gnomon_status gnomon_vulkan_enable_features(VkPhysicalDeviceFeatures* v10,
                                                       VkPhysicalDeviceVulkan12Features* v12,
                                                       VkPhysicalDeviceVulkan13Features* v13,
                                                       gnomon_method_set methods,
                                                       gnomon_vulkan_rasteriser rasteriser);

typedef struct gnomon_vulkan_allocation {
    VkDeviceMemory memory;
    VkDeviceSize offset;
    void* mapped;  // the allocation's first byte, if host-visible memory was asked for
    void* handle;  // your own
} gnomon_vulkan_allocation;

// Your GPU allocator: both functions, or neither for vkAllocateMemory. Its memory must have
// VK_MEMORY_ALLOCATE_DEVICE_ADDRESS_BIT.
typedef struct gnomon_vulkan_allocator {
    VkResult (*allocate)(const VkMemoryRequirements* requirements, VkMemoryPropertyFlags properties,
                         gnomon_vulkan_allocation* allocation, void* user);
    void (*release)(const gnomon_vulkan_allocation* allocation, void* user);
    void* user;
} gnomon_vulkan_allocator;

// Draws the casters that were given no geometry. Called inside dynamic rendering with only a
// VK_FORMAT_D32_SFLOAT attachment. The viewport and scissor are set; your pipeline must take them
// as dynamic state and keep the greater depth.
typedef struct gnomon_vulkan_caster_drawer {
    void (*draw)(VkCommandBuffer commands, const gnomon_command* command, void* user);
    void* user;
} gnomon_vulkan_caster_drawer;

// Virtual shadow maps. With them, mark must come before draw.
typedef struct gnomon_vulkan_page_options {
    float density;       // texels across a pixel, 0.05 to 16; 0 takes as many as fit, up to 4
    float memory_share;  // of the planner's memory_budget; the atlas gets the rest
    gnomon_vulkan_rasteriser rasteriser;
} gnomon_vulkan_page_options;

typedef struct gnomon_vulkan_options {
    VkInstance instance;
    VkPhysicalDevice physical_device;
    VkDevice device;
    PFN_vkGetInstanceProcAddr get_instance_proc_addr;  // the library links no Vulkan of its own
    // When frame N calls update, the GPU must have finished frame N - frames_in_flight. 1 to 8.
    uint32_t frames_in_flight;
    gnomon_planner_options planner;
    bool has_pages;
    gnomon_vulkan_page_options pages;
    VkPipelineCache pipeline_cache;
    gnomon_vulkan_allocator allocator;
    gnomon_vulkan_caster_drawer drawer;  // optional
    bool debug_labels;                   // needs VK_EXT_debug_utils
} gnomon_vulkan_options;

// With no device yet. The page options hold their defaults too.
GNOMON_API gnomon_vulkan_options gnomon_default_vulkan_options(void);

// For one graphics queue.
typedef struct gnomon_vulkan_backend gnomon_vulkan_backend;

// Makes every pipeline, and so may be slow. A method that the device cannot run is left out; if
// none is left, the message names what it lacks.
GNOMON_API gnomon_status gnomon_vulkan_create(const gnomon_vulkan_options* options,
                                              gnomon_vulkan_backend** backend);
// Only once the GPU has finished with it. Null is passed over.
GNOMON_API void gnomon_vulkan_destroy(gnomon_vulkan_backend* backend);

// Lights and casters are added and changed through this, which lives as long as the back end.
// It refuses planning, commit and abandon, which are the back end's. Null for null.
GNOMON_API gnomon_planner* gnomon_vulkan_planner(gnomon_vulkan_backend* backend);
// Those of the options that the device can run. None for null.
GNOMON_API gnomon_method_set gnomon_vulkan_methods(const gnomon_vulkan_backend* backend);

// Positions that you pose on the GPU, before the caster's transform, in the mesh's vertex order.
// Call gnomon_touch_caster when they change.
typedef struct gnomon_vulkan_posed_positions {
    VkDeviceAddress address;
    uint32_t stride;  // bytes
} gnomon_vulkan_posed_positions;

GNOMON_API gnomon_vulkan_posed_positions gnomon_default_vulkan_posed_positions(void);

// As the planner's functions of the same names. `posed` may be null.
GNOMON_API gnomon_status gnomon_vulkan_add_mesh(gnomon_vulkan_backend* backend,
                                                const gnomon_mesh_data* data, gnomon_mesh_id* mesh);
GNOMON_API gnomon_status gnomon_vulkan_remove_mesh(gnomon_vulkan_backend* backend,
                                                   gnomon_mesh_id mesh);
GNOMON_API gnomon_status gnomon_vulkan_add_alpha_map(gnomon_vulkan_backend* backend,
                                                     const gnomon_alpha_map_data* data,
                                                     gnomon_alpha_map_id* map);
GNOMON_API gnomon_status gnomon_vulkan_set_alpha_map(gnomon_vulkan_backend* backend,
                                                     gnomon_alpha_map_id map,
                                                     const gnomon_alpha_map_data* data);
GNOMON_API gnomon_status gnomon_vulkan_remove_alpha_map(gnomon_vulkan_backend* backend,
                                                        gnomon_alpha_map_id map);
GNOMON_API gnomon_status gnomon_vulkan_set_geometry(gnomon_vulkan_backend* backend,
                                                    gnomon_caster_id caster,
                                                    const gnomon_geometry* geometry,
                                                    const gnomon_vulkan_posed_positions* posed);

#define GNOMON_VULKAN_MAX_MASKS 16  // over all cameras

// What one camera saw this frame.
typedef struct gnomon_vulkan_camera_depth {
    VkImageView view;  // one sample a pixel; null if there is no depth before shading
    VkImageLayout layout;
    const gnomon_light_id* masked_lights;  // resolve works these out once a pixel, in compute
    size_t masked_light_count;
    VkRect2D area;               // where in the image the camera drew, with the camera's size
    bool transparent_receivers;  // false promises none, which spares lights their coarse pages
} gnomon_vulkan_camera_depth;

GNOMON_API gnomon_vulkan_camera_depth gnomon_default_vulkan_camera_depth(void);

// The phases, outside any render pass. Update comes first and resolve after draw; without pages,
// mark is optional. They overwrite bound pipelines, descriptor sets, the index buffer and dynamic
// state.
//   update   plans the frame and uploads what changed; `depths` has none or one for each camera
//   mark     measures what the cameras see: it asks for pages, and fits the frames that follow
//   draw     culls and draws casters
//   resolve  writes the masks; needed only if some light is masked
//   record   all four
GNOMON_API gnomon_status gnomon_vulkan_update(gnomon_vulkan_backend* backend,
                                              VkCommandBuffer commands, const gnomon_frame* frame,
                                              const gnomon_vulkan_camera_depth* depths,
                                              size_t depth_count);
GNOMON_API gnomon_status gnomon_vulkan_mark(gnomon_vulkan_backend* backend,
                                            VkCommandBuffer commands);
GNOMON_API gnomon_status gnomon_vulkan_draw(gnomon_vulkan_backend* backend,
                                            VkCommandBuffer commands);
GNOMON_API gnomon_status gnomon_vulkan_resolve(gnomon_vulkan_backend* backend,
                                               VkCommandBuffer commands);
GNOMON_API gnomon_status gnomon_vulkan_record(gnomon_vulkan_backend* backend,
                                              VkCommandBuffer commands, const gnomon_frame* frame,
                                              const gnomon_vulkan_camera_depth* depths,
                                              size_t depth_count);

// Each update ends in commit if its commands are submitted, or else in abandon.
GNOMON_API gnomon_status gnomon_vulkan_commit(gnomon_vulkan_backend* backend);
GNOMON_API gnomon_status gnomon_vulkan_abandon(gnomon_vulkan_backend* backend);

// Optional, after you have waited for every committed frame: takes in their measurements now.
GNOMON_API gnomon_status gnomon_vulkan_frames_finished(gnomon_vulkan_backend* backend);

// For shaders that include gnomon/vulkan.glsl. Ask for the set after each update.
GNOMON_API gnomon_status gnomon_vulkan_receiver_layout(const gnomon_vulkan_backend* backend,
                                                       VkDescriptorSetLayout* layout);
GNOMON_API gnomon_status gnomon_vulkan_receiver_set(const gnomon_vulkan_backend* backend,
                                                    VkDescriptorSet* set);

typedef uint32_t gnomon_vulkan_phase;
enum {
    GNOMON_VULKAN_PHASE_UPDATE,
    GNOMON_VULKAN_PHASE_MARK,
    GNOMON_VULKAN_PHASE_DRAW,
    GNOMON_VULKAN_PHASE_RESOLVE
};

// How a phase reads your resources, for a render graph or a hand-written barrier.
typedef struct gnomon_vulkan_phase_use {
    VkPipelineStageFlags2 stages;
    VkAccessFlags2 access;
    bool camera_depth;
    bool posed_positions;
} gnomon_vulkan_phase_use;

GNOMON_API gnomon_status gnomon_vulkan_get_phase_use(gnomon_vulkan_phase phase,
                                                     gnomon_vulkan_phase_use* use);

// Of the latest frame known to have finished on the GPU.
typedef struct gnomon_vulkan_gpu_stats {
    uint64_t triangles_drawn;  // by the back end, so not your drawer's
    uint64_t casters_drawn;
    float update_ms;  // 0 for a phase that was not recorded, or if the device has no timestamps
    float mark_ms;
    float draw_ms;
    float resolve_ms;
    uint64_t memory_bytes;  // everything that the back end holds, meshes included
    uint64_t mesh_bytes;    // the part that grows with meshes and casters, outside the budget
} gnomon_vulkan_gpu_stats;

GNOMON_API gnomon_status gnomon_vulkan_get_stats(const gnomon_vulkan_backend* backend,
                                                 gnomon_vulkan_gpu_stats* stats);

// NOLINTEND(modernize-use-using)
#ifdef __cplusplus
}
#endif
#endif  // VK_VERSION_1_3
