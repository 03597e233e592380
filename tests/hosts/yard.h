// The examples' scene as the program and the ray tracer see it, and running what is installed.
#pragma once

#include <array>
#include <string>

#include "reference/reference.h"

namespace gnomon::test {

// Visibility of the sun, the spot and the point light.
using Masks = std::array<std::vector<uint8_t>, 3>;

struct Shot {
    int width = 0;  // of each camera
    int height = 0;
    int cameras = 1;
};

struct Outcome {
    int status = 0;
    std::string output;  // both streams, so validation messages too
};

// `command` starts with a path within the installed folder. Vulkan's validation is on if
// GNOMON_VALIDATE is.
Outcome run_installed(const std::string& command);

// These throw unless the run succeeds in silence. The first gives masks for each camera.
std::vector<Masks> masks_of_host(const std::string& host, const Shot& shot,
                                 const std::string& flags = "");
std::vector<uint8_t> red_from(const std::string& command);  // which writes picture.png
Masks masks_of_program(const Shot& shot, int camera, const std::string& maps = "atlas");

std::array<reference::Truth, 3> trace_yard(const Shot& shot, int camera);

}  // namespace gnomon::test
