#pragma once

#include <string>

namespace gnomon::bench {

// The OpenGL renderer that GLX gives on $DISPLAY, which Filament uses but does not report.
// Throws if there is none.
std::string device_name();

}  // namespace gnomon::bench
