# shellcheck shell=bash
# Building for ARM and running the result under qemu-user. A TARGET is one of CROSS_TARGETS.

# shellcheck source=scripts/lib/debian.sh
. "$(dirname "${BASH_SOURCE[0]}")/debian.sh"
# shellcheck source=scripts/lib/packages.sh
. "$(dirname "${BASH_SOURCE[0]}")/packages.sh"

# shellcheck disable=SC2034
CROSS_TARGETS=(arm64 armv7 armv6)

# Debian's armhf needs ARMv7, so ARMv6 is built from armel, with the Pi Zero's FPU switched on.
declare -gA CROSS_DEBIAN_ARCH=([arm64]=arm64 [armv7]=armhf [armv6]=armel)
declare -gA CROSS_TRIPLET=(
    [arm64]=aarch64-linux-gnu [armv7]=arm-linux-gnueabihf [armv6]=arm-linux-gnueabi
)
declare -gA CROSS_FLAGS=([arm64]='' [armv7]='' [armv6]='-march=armv6kz+fp -mfloat-abi=softfp')
declare -gA CROSS_FAMILY=([arm64]=aarch64 [armv7]=arm [armv6]=arm)
# The CPUs of the Pi 3, the Pi 2 and the Pi Zero.
declare -gA CROSS_CPU=([arm64]=cortex-a53 [armv7]=cortex-a7 [armv6]=arm1176)
# It has just the FPU that armhf asks for. No spelling of "a Cortex-A9 without NEON" suits both
# QEMU 7 and QEMU 10.
# shellcheck disable=SC2034
ARMV7_CPU_WITHOUT_NEON=cortex-r5f

# cross_sysroot TARGET [PKG...]: prints a sysroot with our libraries, Check and those packages.
cross_sysroot() {
    sysroot "${CROSS_DEBIAN_ARCH[$1]}" "${LIBRARY_PACKAGES[@]}" check retroarch-dev "${@:2}"
}

# cross_file TARGET [PKG...]: prints the path of a Meson cross file for that sysroot.
# Its programs run on the CPU that QEMU_CPU names, or else on the target's own.
cross_file() {
    local root folder
    root=$(cross_sysroot "$@") &&
        folder=$(cached "cross-$1" make_cross_file "$root" "${CROSS_TRIPLET[$1]}" \
            "${CROSS_FAMILY[$1]}" "${CROSS_CPU[$1]}" "${CROSS_FLAGS[$1]}") &&
        echo "$folder/meson.ini"
}

# cross_runner TARGET [PKG...]: prints the path of a script that runs such a program. Options for
# qemu-user may come before the program's name.
cross_runner() {
    local file
    file=$(cross_file "$@") && echo "${file%/*}/run"
}

make_cross_file() {
    local root=$1 triplet=$2 family=$3 cpu=$4 flags=$5 flag
    local compiler="'$triplet-gcc', '--sysroot=$root'"
    for flag in $flags; do
        compiler+=", '$flag'"
    done
    if command -v ccache >/dev/null; then
        compiler="'ccache', $compiler"
    fi

    cat >run <<EOF
#!/bin/sh
exec qemu-$family -cpu "\${QEMU_CPU:-$cpu}" -L ${root@Q} "\$@"
EOF
    chmod +x run
    cat >meson.ini <<EOF
[binaries]
c = [$compiler]
ar = '$triplet-ar'
nm = '$triplet-nm'
strip = '$triplet-strip'
pkgconfig = 'pkg-config'
exe_wrapper = '$PWD/run'

[properties]
sys_root = '$root'
pkg_config_libdir = ['$root/usr/lib/$triplet/pkgconfig', '$root/usr/share/pkgconfig']

[host_machine]
system = 'linux'
cpu_family = '$family'
cpu = '$cpu'
endian = 'little'
EOF
}
