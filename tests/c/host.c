// The header's walk-through as a C99 program, with rays and then the atlas, and memory for a GPU.
// It prints a digest of what each would upload, so that platforms can be compared.
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <gnomon/gnomon.h>

static void expect(bool holds, const char* message) {
    if (!holds) {
        fprintf(stderr, "%s\n", message);
        exit(1);
    }
}

static void check(gnomon_status status) {
    expect(status.error == GNOMON_ERROR_NONE, status.message);
}

// FNV-1a.
static void absorb(uint32_t* digest, const void* bytes, size_t count) {
    for (size_t i = 0; i < count; ++i) {
        *digest = (*digest ^ ((const uint8_t*)bytes)[i]) * 16777619U;
    }
}

static void fetch_shader(gnomon_method_set methods, uint32_t* digest) {
    gnomon_receiver_options wanted = gnomon_default_receiver_options();
    wanted.methods = methods;
    wanted.accessors = GNOMON_ACCESSORS_TEXTURE;
    char* text;
    check(gnomon_receiver_library(GNOMON_LANGUAGE_GLSL330, &wanted, &text));
    expect(strstr(text, "gnomon_visibility") != NULL, "the text lacks gnomon_visibility");
    expect(gnomon_version_of(text) == GNOMON_SHADER_VERSION, "the text is of another version");
    absorb(digest, text, strlen(text));
    gnomon_free_text(text);
}

static gnomon_caster_id add_scene(gnomon_planner* planner) {
    static const float positions[] = {-1, 0, -1, 1, 0, -1, 1, 0, 1, -1, 0, 1, 0, 2, 0};
    static const uint16_t indices[] = {1, 0, 4, 2, 1, 4, 3, 2, 4, 0, 3, 4};
    gnomon_mesh_data mesh = gnomon_default_mesh_data();
    mesh.positions = positions;
    mesh.vertex_count = 5;
    mesh.indices16 = indices;
    mesh.index_count = 12;
    gnomon_geometry geometry = gnomon_default_geometry();
    check(gnomon_add_mesh(planner, &mesh, &geometry.mesh));

    gnomon_caster_options placed = gnomon_default_caster_options();
    gnomon_caster_id caster;
    check(gnomon_add_caster(planner, &placed, &geometry, &caster));

    gnomon_light_options sunlight = gnomon_default_light_options();
    sunlight.direction = (gnomon_vector){1, -2, 1};
    gnomon_light_id sun;
    check(gnomon_add_light(planner, &sunlight, &sun));
    return caster;
}

static void run(const char* name, gnomon_method_set methods) {
    static const float view[] = {1, 0, 0, 0, 0, 1, 0, -1, 0, 0, 1, -6, 0, 0, 0, 1};
    static const float projection[] = {1, 0, 0, 0, 0, 2, 0, 0, 0, 0, -1.25F, -2.25F, 0, 0, -1, 0};
    uint32_t digest = 2166136261U;
    fetch_shader(methods, &digest);

    gnomon_planner_options options = gnomon_default_planner_options();
    options.conventions = gnomon_opengl_conventions();
    options.methods = methods;
    gnomon_planner* planner;
    check(gnomon_create_planner(&options, &planner));
    const gnomon_caster_id caster = add_scene(planner);

    for (int step = 0; step < 3; ++step) {
        gnomon_matrix transform = gnomon_identity_matrix();
        transform.columns[3][0] = 0.25 * step;
        check(gnomon_move_caster(planner, caster, &transform));

        gnomon_camera camera = {gnomon_matrix_from_floats(view, GNOMON_ROW_MAJOR),
                                gnomon_matrix_from_floats(projection, GNOMON_ROW_MAJOR), 640, 320};
        gnomon_frame frame = {&camera, 1};
        gnomon_plan plan;
        check(gnomon_plan_frame(planner, &frame, &plan));
        expect((methods == GNOMON_METHOD_RAYS_BIT ? plan.upload_count : plan.command_count) > 0,
               "a caster moved, but the plan holds no work");
        for (size_t i = 0; i < plan.upload_count; ++i) {
            absorb(&digest, plan.uploads[i].bytes, plan.uploads[i].byte_count);
        }
        absorb(&digest, plan.receiver_bytes, plan.receiver_byte_count);
        check(gnomon_commit(planner));
    }
    gnomon_destroy_planner(planner);
    printf("%s %08" PRIx32 "\n", name, digest);
}

int main(void) {
    expect(gnomon_version() == GNOMON_VERSION, "the library is not the header's");
    run("rays", GNOMON_METHOD_RAYS_BIT);
    run("atlas", GNOMON_METHOD_ATLAS_BIT);
#ifdef VK_VERSION_1_3
    const gnomon_vulkan_options options = gnomon_default_vulkan_options();
    gnomon_vulkan_backend* backend;
    expect(gnomon_vulkan_create(&options, &backend).error == GNOMON_ERROR_INVALID_ARGUMENT,
           "a back end was made with no device");
#endif
    return 0;
}
