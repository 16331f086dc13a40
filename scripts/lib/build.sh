# shellcheck shell=bash
# Meson build folders under build/.

# shellcheck source=scripts/lib/cross.sh
. "$(dirname "${BASH_SOURCE[0]}")/cross.sh"

ROOT=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)

# pad_database_option: where SDL is not installed, prints the option that has Meson read the
# mappings of pads from Debian's package of it, unpacked alone.
pad_database_option() {
    local folder
    if pkg-config --exists sdl2 || ! command -v apt-get >/dev/null; then
        return 0
    fi
    folder=$(cached sdl unpack_packages "$(dpkg --print-architecture)" . libsdl2-2.0-0) &&
        echo "-Dpad_database=$(echo "$folder"/usr/lib/*/libSDL2-2.0.so.0)"
}

# sdl_headers_option ARCH: prints the option that builds `kmsvga run` where SDL is not installed.
sdl_headers_option() {
    local folder
    folder=$(cached sdl-headers unpack_packages "$1" . libsdl2-dev)/usr/include &&
        echo "-Dsdl_headers=$folder/SDL2,$folder,$(echo "$folder"/*-linux-*)"
}

# configure NAME OPTION...: sets up build/NAME, unless it was set up with these very options.
# Meson's report is shown only if it fails.
configure() {
    local folder=$ROOT/build/$1 report pads
    pads=$(pad_database_option) || return
    set -- "$@" ${pads:+"$pads"}
    local options="CC=${CC:-} ${*:2}"
    if [[ -e $folder/options && $(<"$folder/options") == "$options" ]]; then
        return 0
    fi
    rm -rf "$folder"
    if ! report=$(meson setup "$folder" "$ROOT" "${@:2}" 2>&1); then
        echo "$report" >&2
        return 1
    fi
    echo "$options" >"$folder/options"
}

# configure_tests NAME OPTION...: a build for testing. Debug information would add a third to
# its time.
configure_tests() {
    configure "$1" -Dwerror=true -Ddebug=false -Doptimization=2 -Dtests=enabled \
        -Dasserts=true "${@:2}"
}

# configure_target TARGET: sets up build/TARGET for testing. TARGET is native or a cross target.
configure_target() {
    local file
    if [[ $1 == native ]]; then
        configure_tests native -Dauto_features=enabled
    else
        file=$(cross_file "$1") && configure_tests "$1" --cross-file "$file"
    fi
}

has_desktop() {
    [[ -n ${DISPLAY:-}${WAYLAND_DISPLAY:-} || ${KMSVGA_BACKEND:-} == window ]]
}

# build_release NAME PREFIX [PACKAGE...]: installs what is missing, and builds for use in build/NAME.
# A kiosk is spared SDL and the many libraries that come with it.
build_release() {
    local packages=("${BUILD_PACKAGES[@]}" "${@:3}") window=disabled headers
    if has_desktop; then
        packages+=("${WINDOW_PACKAGES[@]}")
    fi
    need_packages "${packages[@]}" || return

    # Spelt out, so that a build made on the console is redone once a desktop has brought SDL.
    if pkg-config --exists sdl2; then
        window=enabled
    elif command -v apt-get >/dev/null; then
        headers=$(sdl_headers_option "$(dpkg --print-architecture)") || return
    fi
    configure "$1" --prefix "$2" --buildtype release -Dtests=disabled -Dwindow="$window" \
        ${headers:+"$headers"} &&
        ninja -C "$ROOT/build/$1" >&2
}
