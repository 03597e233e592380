// What the C example draws: boxes under a sun, seen by one camera. Matrices are column-major.
#pragma once

#include <math.h>

enum { WIDTH = 480, HEIGHT = 270, FRAMES = 4, BOXES = 6, CORNERS = 36 };

typedef struct Box {  // NOLINT(modernize-use-using): this is C
    float centre[3];
    float size[3];
    float colour[3];
    float turn;  // radians in each frame, about the vertical
} Box;

static const Box kBoxes[BOXES] = {
    {{0, -0.1F, 0}, {14, 0.2F, 10}, {0.5F, 0.5F, 0.5F}, 0},
    {{-3, 1.2F, 0}, {0.5F, 2.4F, 0.5F}, {0.7F, 0.66F, 0.6F}, 0},
    {{-1, 1.2F, 0}, {0.5F, 2.4F, 0.5F}, {0.7F, 0.66F, 0.6F}, 0},
    {{-2, 2.55F, 0}, {3, 0.3F, 0.7F}, {0.7F, 0.66F, 0.6F}, 0},
    {{1.8F, 0.6F, 1}, {0.2F, 1.2F, 0.2F}, {0.2F, 0.55F, 0.25F}, 0},
    {{1.8F, 1.25F, 1}, {3, 0.1F, 0.8F}, {0.8F, 0.5F, 0.15F}, 0.2F},
};

static const float kSunlight[3] = {0.64F, -0.6F, 0.48F};  // the way that it travels
static const float kEye[3] = {0, 5, 9};
static const float kPitch = 0.48F;  // radians, downwards
static const float kFieldOfView = 0.7F;

// A unit cube's triangles, anticlockwise from outside.
static inline void make_cube(float corners[CORNERS][3]) {
    for (int i = 0; i < CORNERS; ++i) {
        const int quad[6] = {0, 1, 3, 0, 3, 2};
        const int axis = i / 12;
        const float side = i / 6 % 2 == 0 ? 0.5F : -0.5F;
        corners[i][axis] = side;
        corners[i][(axis + 1) % 3] = (quad[i % 6] & 1) != 0 ? side : -side;
        corners[i][(axis + 2) % 3] = (quad[i % 6] & 2) != 0 ? 0.5F : -0.5F;
    }
}

static inline void place_box(const Box* box, int frame, float model[16]) {
    const float c = cosf(box->turn * (float)frame);
    const float s = sinf(box->turn * (float)frame);
    const float axes[3][3] = {{c, 0, -s}, {0, 1, 0}, {s, 0, c}};
    for (int i = 0; i < 3; ++i) {
        for (int row = 0; row < 3; ++row) {
            model[4 * i + row] = axes[i][row] * box->size[i];
        }
        model[4 * i + 3] = 0;
        model[12 + i] = box->centre[i];
    }
    model[15] = 1;
}
