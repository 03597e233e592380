#!/usr/bin/env bash
# package_test.sh BUILD: installs a build, static or shared, and links host.c against it with a C
# compiler alone, by pkg-config and by CMake.
set -euo pipefail
here=$(dirname "$(readlink -f "$0")")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cmake --install "$1" --prefix "$work/prefix" >/dev/null
cd "$work"

export PKG_CONFIG_PATH
PKG_CONFIG_PATH=$(dirname "$(find "$work/prefix" -name gnomon-c.pc)")
gcc "$here/host.c" -o plain $(pkg-config --cflags --libs gnomon-c)
LD_LIBRARY_PATH=$PKG_CONFIG_PATH/.. ./plain

cat >CMakeLists.txt <<END
cmake_minimum_required(VERSION 3.25)
project(host LANGUAGES C)
find_package(gnomon 0.2 REQUIRED)
add_executable(host "$here/host.c")
target_link_libraries(host PRIVATE gnomon::c)
END
# by_cmake FOLDER OPTION
by_cmake() {
    cmake -B "$1" -G Ninja -DCMAKE_PREFIX_PATH="$work/prefix" "$2" >/dev/null
    cmake --build "$1"
    "$1/host"
}
by_cmake without-vulkan -DCMAKE_DISABLE_FIND_PACKAGE_VulkanHeaders=ON
[[ -f $PKG_CONFIG_PATH/gnomon-vulkan.pc ]] || exit 0

# With Vulkan's header before gnomon's, host.c calls the back end too.
vulkan="-include vulkan/vulkan.h"
gcc $vulkan "$here/host.c" -o with-back-end $(pkg-config --cflags --libs gnomon-c)
LD_LIBRARY_PATH=$PKG_CONFIG_PATH/.. ./with-back-end
by_cmake with-vulkan -DCMAKE_C_FLAGS="$vulkan"
