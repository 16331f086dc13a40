# shellcheck shell=bash
# Debian's kernels, unpacked for QEMU guests. ARCH is amd64 or arm64.

# shellcheck source=scripts/lib/debian.sh
. "$(dirname "${BASH_SOURCE[0]}")/debian.sh"

# debian_kernel ARCH: prints a folder with vmlinuz, lib/modules/VERSION, a file `version` and a
# static bin/busybox.
debian_kernel() {
    cached "kernel-$1" unpack_kernel "$1"
}

unpack_kernel() {
    local arch=$1 version
    version=$(private_apt "$arch" apt-cache depends "linux-image-$arch" |
        sed -n 's/.*Depends: linux-image-//p')
    unpack_packages "$arch" . "linux-image-$version" busybox-static
    find lib/modules/ -name '*.ko.xz' -exec unxz {} +
    /sbin/depmod -b . "$version"
    ln -s "boot/vmlinuz-$version" vmlinuz
    echo "$version" >version
}

# card_kernel ARCH: prints a folder with vmlinuz, lib/modules/VERSION and a file `version`. It is
# Linux 6.12, which Debian 12 offers beside a default whose vc4 cannot show 240p.
card_kernel() {
    local package
    package=$(private_apt "$1" apt-cache depends "?name(\"^linux-image-(6[.]12-)?$1\$\")" |
        grep -oP 'Depends: \Klinux-image-.*' | sort -V | tail -n 1)
    cached "card-kernel-$1" unpack_card_kernel "$1" "$package"
}

unpack_card_kernel() {
    unpack_packages "$1" . "$2"
    ln -s "boot/vmlinuz-${2#linux-image-}" vmlinuz
    echo "${2#linux-image-}" >version
}

# vc4_kernel: prints a folder like `debian_kernel arm64`, with a card's kernel and only the modules
# that the Pi rig needs.
vc4_kernel() {
    local kernel
    kernel=$(card_kernel arm64) && cached kernel-vc4 trim_to_vc4 "$kernel"
}

trim_to_vc4() {
    cp -al "$1"/{boot,usr,bin,sbin,lib,vmlinuz,version} .
    unpack_packages arm64 . busybox-static
    local drm='gpu/drm(/vc4|/display)?' others='virtio|char|i2c/busses|regulator|mmc/[a-z]+'
    local folders="drivers/($drm|$others|media/(cec/core|rc))|sound(/core|/soc)?"
    find lib/modules/ -regextype posix-extended -name '*.ko*' ! -name '*hdmi-codec*' \
        ! -regex ".*/kernel/($folders)/[^/]*" -delete
    find lib/modules/ -name '*.ko.xz' -exec unxz --force {} +
    /sbin/depmod -b . "$(<version)"
}

# vkms_source SERIES: prints a folder with the driver's source from a series such as 6.1.
vkms_source() {
    cached vkms-source unpack_vkms_source "$1"
}

unpack_vkms_source() {
    local name=linux-source-$1
    unpack_packages "$(dpkg --print-architecture)" package "$name"
    tar -xf "package/usr/src/$name.tar.xz" --strip-components=5 \
        "$name/drivers/gpu/drm/vkms"
    rm -r package
}

# guest_kernel ARCH: prints a folder like debian_kernel's whose modules include vkms, which Debian
# leaves out. On amd64 it also has vmlinux, which QEMU starts without emulating a decompressor.
guest_kernel() {
    local kernel
    kernel=$(debian_kernel "$1") &&
        cached "guest-$1" make_guest_kernel "$1" "$kernel" "$(vkms_edits)"
}

make_guest_kernel() {
    local arch=$1 kernel=$2 edits=$3 version
    version=$(<"$kernel/version")
    cp -al "$kernel"/{boot,usr,bin,lib,vmlinuz,version} .
    build_vkms "$arch" "$version" "$edits" "$PWD/lib/modules/$version/kernel/vkms.ko"
    /sbin/depmod -b . "$version"
    if [[ $arch == amd64 ]]; then
        bzimage_payload vmlinuz | zstd --decompress >vmlinux
    fi
}

# bzimage_payload FILE: prints the packed kernel, where the x86 boot protocol's header says it is.
# Debian 12 packs it with xz and Debian 13 with zstd. Its last four bytes are its unpacked size.
bzimage_payload() {
    local setup_sectors offset length
    setup_sectors=$(od -An -tu1 -j $((0x1f1)) -N1 "$1")
    read -r offset length < <(od -An -tu4 -j $((0x248)) -N8 "$1")
    dd if="$1" bs=1M iflag=skip_bytes,count_bytes status=none \
        skip=$(((setup_sectors + 1) * 512 + offset)) count=$((length - 4))
}

# A sed script for Linux 6.1 and 6.12. Its first line lets the writeback connector share a lit CRTC.
# The rest add the module parameter `scaling`: with it, planes may be enlarged, nearest neighbour,
# and the primary one may be placed, as it always may in 6.12.
vkms_edits() {
    cat <<'EOF'
/^\tdrm_mode_config_reset(dev);/i encoder->possible_clones = 3;\
output->wb_connector.encoder.possible_clones = 3;
/^static int vkms_plane_atomic_check/i static bool scaling; module_param(scaling, bool, 0644);
s/bool can_position = false/bool can_position = scaling/
/drm_atomic_helper_check_plane_state/{n;s/DRM_PLANE_NO_SCALING/scaling ? 1 : &/}
/int y_src = /s/y - frame_info->[a-z]*.y1/(&) * SCALE(height)/
/^#include "vkms_formats.h"/a #define SCALE(side) \\\
(drm_rect_##side(&frame_info->src) >> 16) / drm_rect_##side(&frame_info->dst)
s/x++, src_pixels += frame_info->cpp/x++/
s/pixel_read(src_pixels,/pixel_read(src_pixels + x * SCALE(width) * frame_info->cpp,/
EOF
}

build_vkms() {
    local arch=$1 version=$2 edits=$3 module=$4 source kbuild prefix=x86_64-linux-gnu-
    local headers=$PWD/work/usr/src/linux-headers-$version
    [[ $arch == amd64 ]] || prefix=aarch64-linux-gnu-
    source=$(vkms_source "$(cut -d. -f1,2 <<<"$version")")
    kbuild=$(private_apt "$arch" apt-cache depends "linux-headers-$version" |
        grep -o 'linux-kbuild-.*')
    unpack_packages "$arch" work "linux-headers-$version" "linux-headers-${version%-"$arch"}-common"
    unpack_packages "$(dpkg --print-architecture)" work "$kbuild"
    sed -i "s#/usr/src#$PWD/work&#" "$headers/Makefile"

    cp -r "$source" work/vkms
    sed -i "$edits" work/vkms/*.c
    make -s -j"$(nproc)" -C "$headers" M="$PWD/work/vkms" ARCH="${arch/amd64/x86}" \
        CROSS_COMPILE="$prefix" KCFLAGS=-g0 CONFIG_DRM_VKMS=m CONFIG_DEBUG_INFO_BTF_MODULES= modules
    mv work/vkms/vkms.ko "$module"
    rm -r work
}
