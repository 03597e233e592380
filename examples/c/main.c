// A whole renderer in C99, on OpenGL 3.3 or OpenGL ES 3.0, with traced shadows.
#include <string.h>

#include <gnomon/gnomon.h>  // SHADOWS

#include "gl.h"
#include "scene.h"

static const char* const kVertexShader =
    "uniform mat4 model;\n"
    "uniform vec4 eye;\n"
    "uniform vec4 lens;\n"  // the scales of x and y, and the pitch's cosine and sine
    "layout(location = 0) in vec3 corner;\n"
    "out vec3 p;\n"
    "void main() {\n"
    "    p = (model * vec4(corner, 1.0)).xyz;\n"
    "    vec3 seen = p - eye.xyz;\n"
    "    seen.yz = mat2(lens.z, lens.w, -lens.w, lens.z) * seen.yz;\n"
    "    gl_Position = vec4(lens.xy * seen.xy, -seen.z - 1.0, -seen.z);\n"
    "}\n";

static const char* const kFragmentShader =
    "uniform vec4 eye;\n"
    "uniform vec3 sunlight, albedo;\n"
    "uniform bool show_visibility;\n"
    "in vec3 p;\n"
    "out vec4 colour;\n"
    "void main() {\n"
    "    vec3 dx = dFdx(p), dy = dFdy(p), normal = normalize(cross(dx, dy));\n"
    "    float lit = 1.0;\n"
    // SHADOWS BEGIN
    "    lit = gnomon_visibility(0u, gnomon_forward_receiver(p, dx, dy, normal, eye));\n"
    // SHADOWS END
    "    vec3 light = vec3(0.08, 0.1, 0.15) + lit * max(-dot(normal, sunlight), 0.0);\n"
    "    colour = vec4(show_visibility ? vec3(lit) : sqrt(albedo * light), 1.0);\n"
    "}\n";

static void bind_cube(const float* corners) {
    GLuint array = 0;
    GLuint buffer = 0;
    glGenVertexArrays(1, &array);
    glBindVertexArray(array);
    glGenBuffers(1, &buffer);
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    glBufferData(GL_ARRAY_BUFFER, sizeof(float[CORNERS][3]), corners, GL_STATIC_DRAW);
    glEnableVertexAttribArray(0);
    glVertexAttribPointer(0, 3, GL_FLOAT, GL_FALSE, 0, NULL);
}

static void draw(GLuint program, float models[BOXES][16], bool show_visibility) {
    const float zoom = 1 / tanf(kFieldOfView / 2);
    glUseProgram(program);
    glUniform4f(glGetUniformLocation(program, "eye"), kEye[0], kEye[1], kEye[2], 1);
    glUniform4f(glGetUniformLocation(program, "lens"), zoom * HEIGHT / WIDTH, zoom, cosf(kPitch),
                sinf(kPitch));
    glUniform3fv(glGetUniformLocation(program, "sunlight"), 1, kSunlight);
    glUniform1i(glGetUniformLocation(program, "show_visibility"), show_visibility);
    glEnable(GL_DEPTH_TEST);
    glEnable(GL_CULL_FACE);
    glClearColor(0.45F, 0.6F, 0.8F, 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    for (int i = 0; i < BOXES; ++i) {
        glUniformMatrix4fv(glGetUniformLocation(program, "model"), 1, GL_FALSE, models[i]);
        glUniform3fv(glGetUniformLocation(program, "albedo"), 1, kBoxes[i].colour);
        glDrawArrays(GL_TRIANGLES, 0, CORNERS);
    }
}

static void render(bool es, bool show_visibility) {
    float cube[CORNERS][3];
    make_cube(cube);
    bind_cube(cube[0]);
    char* library = NULL;

    // SHADOWS BEGIN
    gnomon_planner_options options = gnomon_default_planner_options();
    options.methods = GNOMON_METHOD_RAYS_BIT;
    gnomon_planner* planner;
    check(gnomon_create_planner(&options, &planner).message);

    const gnomon_mesh_data mesh = {.vertex_count = CORNERS, .positions = cube[0]};
    gnomon_geometry geometry = gnomon_default_geometry();
    check(gnomon_add_mesh(planner, &mesh, &geometry.mesh).message);
    gnomon_caster_options placed = gnomon_default_caster_options();
    gnomon_caster_id ids[BOXES];

    gnomon_light_options sun = gnomon_default_light_options();
    sun.direction = (gnomon_vector){kSunlight[0], kSunlight[1], kSunlight[2]};
    check(gnomon_add_light(planner, &sun, &(gnomon_light_id){0}).message);  // light 0

    // The fields left at zero leave out soft lights and glass. The text reads texture unit 0.
    const gnomon_receiver_options wanted = {.methods = options.methods,
                                            .accessors = GNOMON_ACCESSORS_TEXTURE};
    const gnomon_language language = es ? GNOMON_LANGUAGE_ESSL300 : GNOMON_LANGUAGE_GLSL330;
    check(gnomon_receiver_library(language, &wanted, &library).message);
    // SHADOWS END
    const GLuint program = make_program(es, kVertexShader, library, kFragmentShader);
    gnomon_free_text(library);  // SHADOWS

    for (int frame = 0; frame < FRAMES; ++frame) {
        float models[BOXES][16];
        for (int i = 0; i < BOXES; ++i) {
            place_box(&kBoxes[i], frame, models[i]);
            // SHADOWS BEGIN
            placed.transform = gnomon_matrix_from_floats(models[i], GNOMON_COLUMN_MAJOR);
            if (frame == 0) check(gnomon_add_caster(planner, &placed, &geometry, &ids[i]).message);
            check(gnomon_set_caster(planner, ids[i], &placed).message);
            // SHADOWS END
        }
        // SHADOWS BEGIN
        gnomon_plan plan;
        check(gnomon_plan_frame(planner, &(gnomon_frame){0}, &plan).message);
        if (plan.resized) resize_texture(GNOMON_DATA_TEXTURE_WIDTH, plan.texture_height);
        for (const gnomon_upload* u = plan.uploads; u != plan.uploads + plan.upload_count; ++u)
            write_texels(u->texels.x, u->texels.y, u->texels.width, u->texels.height, u->bytes);
        check(gnomon_commit(planner).message);
        // SHADOWS END
        draw(program, models, show_visibility);
    }
    gnomon_destroy_planner(planner);  // SHADOWS
}

int main(int count, char** words) {
    bool es = false;
    bool show_visibility = false;
    for (int i = 2; i < count; ++i) {
        es |= strcmp(words[i], "--es") == 0;
        show_visibility |= strcmp(words[i], "--visibility") == 0;
    }
    if (count != 2 + es + show_visibility || words[1][0] == '-') {
        check("usage: c99_host OUT.png [--es] [--visibility]");
    }
    open_context(es, WIDTH, HEIGHT);
    render(es, show_visibility);
    save_picture(words[1], WIDTH, HEIGHT);
    close_context();
    return 0;
}
