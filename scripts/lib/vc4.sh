# shellcheck shell=bash
# A second kernel for the tests of vc4, whose driver has changed much since Debian 12's Linux 6.1.

# shellcheck source=scripts/lib/debian.sh
. "$(dirname "${BASH_SOURCE[0]}")/debian.sh"

# vc4_kernel: prints a folder like `debian_kernel arm64`, with Linux 6.12 and only the modules that
# the Pi rig needs. Debian 12 offers that kernel beside its usual one.
vc4_kernel() {
    cached kernel-vc4 unpack_vc4_kernel
}

unpack_vc4_kernel() {
    local version
    version=$(private_apt arm64 apt-cache depends linux-image-6.12-arm64 linux-image-arm64 |
        sed -n 's/.*Depends: linux-image-\(6\.12\.\)/\1/p' | sed -n 1p)
    unpack_packages arm64 . "linux-image-$version" busybox-static
    local drm='gpu/drm(/vc4|/display)?' others='virtio|char|i2c/busses|regulator|mmc/[a-z]+'
    local folders="drivers/($drm|$others|media/(cec/core|rc))|sound(/core|/soc)?"
    find lib/modules/ -regextype posix-extended -name '*.ko*' ! -name '*hdmi-codec*' \
        ! -regex ".*/kernel/($folders)/[^/]*" -delete
    find lib/modules/ -name '*.ko.xz' -exec unxz {} +
    /sbin/depmod -b . "$version"
    ln -s "boot/vmlinuz-$version" vmlinuz
    echo "$version" >version
}
