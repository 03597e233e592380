#pragma once

#include <vtkObject.h>

namespace example {

// What the library refuses goes to VTK's output window, and the frame is drawn without it.
inline void report(const char* message) {
    vtkGenericWarningMacro("gnomon: " << message);
}

}  // namespace example
