# shellcheck shell=bash disable=SC2034
# The Debian packages that each job needs, and installing those that are missing.

LIBRARY_PACKAGES=(
    libc6-dev libdrm-dev libevdev-dev
    libpng-dev libgif-dev libexpat1-dev libcjson-dev zlib1g-dev
    libasound2-dev libsndfile1-dev libxmp-dev
    libminizip-dev libutf8proc-dev libjpeg-dev libadplug-dev libzstd-dev
)
BUILD_PACKAGES=(gcc meson ninja-build pkg-config "${LIBRARY_PACKAGES[@]}")
WINDOW_PACKAGES=(libsdl2-dev)
# Debian 13 has no beetle-psx or beetle-pce-fast, whose tests run where they are installed.
CORE_PACKAGES=(
    efp libretro-{nestopia,gambatte,mgba,desmume,beetle-vb,beetle-wswan}
    libretro-bsnes-mercury-{performance,balanced,accuracy}
)
# The first brings sdl12-compat in place of Debian 12's own SDL 1.2.
SDL_GAME_PACKAGES=(
    libsdl1.2-compat-dev chocolate-doom freedoom scummvm beneath-a-steel-sky dosbox sopwith
    lbreakout2 gnurobbo
)
TEST_PACKAGES=(
    "${BUILD_PACKAGES[@]}" "${WINDOW_PACKAGES[@]}"
    g++ check retroarch-dev python3-pytest xvfb xauth xdotool cpio kmod xz-utils zstd unifont
    "${CORE_PACKAGES[@]}" "${SDL_GAME_PACKAGES[@]}"
)
PEER_PACKAGES=(libsdl2-dev libsdl2-gfx-dev liballegro4-dev libpixman-1-dev libyuv-dev)
CLANG_PACKAGES=(clang libclang-rt-dev)
ARM64_PACKAGES=(gcc-aarch64-linux-gnu libc6-dev-arm64-cross qemu-user)
CROSS_PACKAGES=(
    "${ARM64_PACKAGES[@]}"
    gcc-arm-linux-gnueabihf libc6-dev-armhf-cross
    gcc-arm-linux-gnueabi libc6-dev-armel-cross
)
GUEST_PACKAGES=(
    "${ARM64_PACKAGES[@]}"
    qemu-system-x86 qemu-system-arm make xz-utils zstd libelf1 device-tree-compiler
    dosfstools e2fsprogs exfatprogs fdisk mtools squashfs-tools efp libretro-nestopia
)
CARD_PACKAGES=(fdisk dosfstools mtools e2fsprogs squashfs-tools xz-utils)
CARD_TEST_PACKAGES=("${GUEST_PACKAGES[@]}" "${CARD_PACKAGES[@]}" ovmf u-boot-tools)
LINT_PACKAGES=(
    "${CLANG_PACKAGES[@]}" "${PEER_PACKAGES[@]}" "${ARM64_PACKAGES[@]}"
    clang-format-19 clang-tidy shellcheck flake8 mypy
)

# missing_packages PKG...: prints those that are neither installed nor provided by one that is.
missing_packages() {
    local installed
    installed=$(dpkg-query --show --showformat '${db:Status-Status} ${Package} ${Provides}\n' |
        sed -n 's/^installed //p' | tr -s ', ' '\n')
    printf '%s\n' "$@" | sort -u | grep -vxFf <(echo "$installed") || true
}

# need_packages PKG...: installs those that are missing. Writes nothing to stdout.
need_packages() {
    if ! command -v apt-get >/dev/null; then
        echo "This system has no apt-get, so nothing is installed for you."
        echo "If the build fails, install its equivalents of these Debian packages: $*"
        return 0
    fi

    local missing
    mapfile -t missing < <(missing_packages "$@")
    ((${#missing[@]} > 0)) || return 0

    local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -q -o DPkg::Lock::Timeout=600)
    if ((EUID != 0)); then
        if ! command -v sudo >/dev/null; then
            echo "Packages are missing, and there is no sudo. As root, run:"
            echo "    apt-get install ${missing[*]}"
            return 1
        fi
        apt=(sudo "${apt[@]}")
    fi

    echo "Installing ${missing[*]}"
    # One unreachable source fails the update, yet the others may hold all that is needed.
    "${apt[@]}" update || true
    "${apt[@]}" install --yes --no-install-recommends "${missing[@]}"
} >&2
