// The files of shaders/gnomon, as a host with accessor set 1 sees them.
#pragma once

#include <string>
#include <string_view>

namespace gnomon::shaders {

// The file with its includes in place and its directives obeyed. What stands between #ifndef and
// #endif is a macro's default, and is left out: the caller declares such names as constants.
std::string portable_source(std::string_view file);

}  // namespace gnomon::shaders
