#!/usr/bin/env bash
# check_packages.sh BUILD [CHECK...]: tries each way of getting gnomon, outside the checkout, from
# the last commit. BUILD is a finished build, for the .deb. All the checks take some minutes, so
# the tests run only build_hosts.sh; run this before a release.
set -euo pipefail
build=$(readlink -f "$1")
here=$(dirname "$(readlink -f "$0")")
root=$(git -C "$here" rev-parse --show-toplevel)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
export XDG_RUNTIME_DIR=$work
git clone -q "$root" source

wgpu=-DWGPU_ROOT=${WGPU_ROOT:-$root/.tools}
library_alone=()
for package in CLI11 draco embree fmt glfw3 glm GTest nlohmann_json PkgConfig; do
    library_alone+=("-DCMAKE_DISABLE_FIND_PACKAGE_$package=ON")
done

# compile SOURCE FOLDER [OPTION...]
compile() {
    { cmake -S "$1" -B "$2" -G Ninja -DCMAKE_UNITY_BUILD=ON "${@:3}" && cmake --build "$2"; } \
        >"$2.log" 2>&1 || { tail -40 "$2.log" && return 1; }
}

run_hosts() {
    for host in vulkan opengl webgpu; do
        "$1/${host}_host" "$1/$host.png" --width 96 --height 54 --frames 2
    done
    "$1/c99_host" "$1/c.png"
}

run_program() { "$1" render --size 96x54 -o demo.png && rm demo.png; }

# installed COMPILER SHARED: the library alone, moved once installed, by find_package and pkg-config.
installed() {
    local name=$1-$2
    compile source "$name" -DCMAKE_CXX_COMPILER="$1" -DBUILD_SHARED_LIBS="$2" -DGNOMON_WERROR=ON \
        -DGNOMON_PROGRAM=OFF -DCMAKE_INSTALL_LIBDIR=lib "${library_alone[@]}"
    cmake --install "$name" --prefix "$name.staged" >/dev/null
    mv "$name.staged" "$name.prefix"
    compile "$here/consumer" "$name.engine" -DCMAKE_CXX_COMPILER="$1" -DCMAKE_PREFIX_PATH="$work/$name.prefix"
    "$name.engine/engine"
    "$1" -std=c++20 "$here/consumer/main.cpp" -o "$name.by-pkg-config" \
        $(PKG_CONFIG_PATH=$name.prefix/lib/pkgconfig pkg-config --cflags --libs gnomon-vulkan gnomon-shaders)
    LD_LIBRARY_PATH=$name.prefix/lib "./$name.by-pkg-config"
}

check_installed() {
    installed g++ ON
    installed clang++ OFF
}

check_subdirectory() {
    compile "$here/consumer" subdirectory -DGNOMON_FOLDER="$work/source" -DCMAKE_CXX_COMPILER=clang++ \
        -DBUILD_SHARED_LIBS=ON -DGNOMON_VULKAN=OFF "${library_alone[@]}" \
        -DCMAKE_DISABLE_FIND_PACKAGE_Vulkan=ON -DCMAKE_DISABLE_FIND_PACKAGE_meshoptimizer=ON
    subdirectory/engine
}

check_git() {
    compile "$here/consumer" fetched -DGNOMON_URL="file://$work/source" "$wgpu" \
        -DGNOMON_TAG="$(git -C source rev-parse HEAD)" -DGNOMON_PROGRAM=ON
    fetched/engine
    run_hosts fetched/examples
    run_program fetched/_deps/gnomon-build/gnomon
}

# Unpacked rather than installed, so that the check needs no root and leaves nothing behind.
check_deb() {
    cpack --config "$build/CPackConfig.cmake" -B deb >/dev/null
    dpkg-deb --field deb/*.deb Package Version Depends
    dpkg-deb --extract deb/*.deb unpacked
    run_program unpacked/usr/bin/gnomon
    compile unpacked/usr/share/doc/gnomon/examples from-deb -DCMAKE_PREFIX_PATH="$work/unpacked/usr" "$wgpu"
    run_hosts from-deb
}

# Without its marked lines each host is a whole renderer that knows nothing of gnomon.
check_unmarked() {
    cp -r source/examples plain
    find plain -type f -exec sed -i -E '/\/\/ (SHADOWS|ATLAS) BEGIN/,/\/\/ (SHADOWS|ATLAS) END/d; /\/\/ (SHADOWS|ATLAS)$/d' {} +
    for part in c core shaders vulkan; do
        echo "add_library(gnomon::$part INTERFACE IMPORTED)"
    done >empty_parts.cmake
    compile plain unmarked -DCMAKE_PROJECT_INCLUDE="$work/empty_parts.cmake" -Dgnomon_SHADER_DIR=. "$wgpu"
    run_hosts unmarked
}

shift
(($# > 0)) || set -- installed subdirectory git deb unmarked
for check; do
    "check_$check"
    echo "== $check passed"
done
