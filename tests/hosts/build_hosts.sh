#!/usr/bin/env bash
# build_hosts.sh BUILD WORK WGPU_ROOT: installs a build, moves it to WORK/prefix, and builds the
# examples that it holds in WORK/hosts, as a user would.
set -euo pipefail
build=$1 work=$2 wgpu=$3

rm -rf "$work/prefix"
cmake --install "$build" --prefix "$work/staged" >/dev/null
mv "$work/staged" "$work/prefix"
cmake -S "$work/prefix/share/doc/gnomon/examples" -B "$work/hosts" -G Ninja --log-level=WARNING \
    -DCMAKE_PREFIX_PATH="$work/prefix" -DWGPU_ROOT="$wgpu" -DCMAKE_UNITY_BUILD=ON \
    -DCMAKE_C_FLAGS="-Wall -Wextra -Wpedantic -Wshadow -Werror" \
    -DCMAKE_CXX_FLAGS="-Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers -Werror"
cmake --build "$work/hosts" --parallel 1 --target vulkan_host opengl_host c99_host
[[ -n ${GNOMON_DEBIAN_ONLY:-} ]] || cmake --build "$work/hosts" --parallel 1 --target webgpu_host

export PKG_CONFIG_PATH
PKG_CONFIG_PATH=$(dirname "$(find "$work/prefix" -name gnomon-core.pc)")
c++ -std=c++20 -fno-exceptions -fno-rtti "$(dirname "$0")/consumer/main.cpp" -o "$work/consumer" \
    $(pkg-config --cflags --libs gnomon-vulkan gnomon-shaders)
LD_LIBRARY_PATH=$PKG_CONFIG_PATH/.. "$work/consumer"
test -f "$(pkg-config --variable=shaderdir gnomon-shaders)/wgsl/receiver.wgsl"
