# shellcheck shell=bash
# The files of a card's boot partition. KERNEL is a folder from card_kernel, LOADER one from
# debian_loader, and each OPTION goes to `kmsvga image`.

# debian_loader pi|pc: prints a folder with the packages that start the kernel.
debian_loader() {
    case $1 in
    pi) cached loader-pi unpack_packages arm64 . raspi-firmware ;;
    pc) cached loader-pc unpack_packages amd64 . shim-signed grub-efi-amd64-signed grub-common ;;
    esac
}

# make_pc_boot FOLDER KERNEL LOADER DISK_ID OPTION...
# The shim, GRUB and the kernel are all signed, so Secure Boot may stay on.
make_pc_boot() {
    local folder=$1 kernel=$2 loader=$3 disk_id=$4
    install -D "$loader/usr/lib/shim/shimx64.efi.signed" "$folder/EFI/BOOT/BOOTX64.EFI"
    cp "$loader/usr/lib/grub/x86_64-efi-signed/grubx64.efi.signed" "$folder/EFI/BOOT/grubx64.efi"
    mkdir "$folder/EFI/debian"
    sed "s/@DISK_ID@/$disk_id/" "$ROOT/scripts/lib/card/grub.cfg" >"$folder/EFI/debian/grub.cfg"
    cp "$kernel/vmlinuz" "$folder"
    # With Intel's graphics, the sound driver waits for i915.
    "$ROOT/scripts/image" native -o "$folder/kmsvga.img" --add-module i915 "${@:5}"
}

# make_pi_boot FOLDER KERNEL LOADER DISK_ID OPTION...
make_pi_boot() {
    local folder=$1 kernel=$2 loader=$3
    cp "$loader"/usr/lib/raspi-firmware/* "$folder"
    cp "$kernel/vmlinuz" "$folder/vmlinuz-$(<"$kernel/version")"
    find "$kernel/usr/lib" -name 'bcm2*-rpi-*.dtb' -exec cp -t "$folder" {} +
    finish_pi_boot "$folder" "${@:4}"
}

# finish_pi_boot FOLDER DISK_ID OPTION...: for a folder that has its kernel and firmware.
finish_pi_boot() {
    "$ROOT/scripts/image" arm64 --pi-boot "$1" "${@:3}"
    sed -i "1s/\$/ KMSVGA_DISK=$2/" "$1/cmdline.txt"
}

# unpack_pi_os FILE FOLDER: makes a folder like card_kernel's, with the firmware and kernel in
# boot/. It takes kernel8.img, which runs on every Pi from the 3 to the 5.
unpack_pi_os() (
    local name=$1 file starts version
    file=$(realpath -- "$1")
    mkdir -p "$2"/{boot,lib/modules,usr/share/doc}
    cd "$2" || exit
    # Under a plain name, since mtools and debugfs read @ and ? in one as options.
    if xz --list "$file" &>/dev/null; then
        xz --decompress --stdout "$file" | dd of=disk bs=64K iflag=fullblock conv=sparse status=none
    else
        ln -s "$file" disk
    fi
    mapfile -t starts < <(sfdisk --quiet --list --output Start disk 2>/dev/null | sed 1d)
    ((${#starts[@]} >= 2)) || fail "$name is not a whole .img or .img.xz with two partitions"
    local boot=disk@@$((starts[0] * 512)) system="disk?offset=$((starts[1] * 512))"

    mcopy -s -i "$boot" ::{kernel8.img,overlays,'*.dtb','*.elf','*.dat',bootcode.bin} boot ||
        fail "$name lacks the boot files of Raspberry Pi OS"
    version=$(gzip -dcf boot/kernel8.img | grep -aoP 'Linux version \K[\w.+-]+' | sed -n 1p) ||
        fail "kernel8.img in $name is not a Linux kernel"
    echo "$version" >version
    # debugfs succeeds whatever happens, and complains when it cannot give files to root.
    debugfs -R "rdump /lib/modules/$version lib/modules" "$system" 2>&1 |
        { grep -vE '^debugfs |changing ownership' || true; } |
        refuse_names "the modules of Linux $version cannot be read from $name:"
    pi_os_notices "$system" "$version"
    rm disk
)

# pi_os_notices FILE_SYSTEM VERSION: fills `packages` and usr/share/doc for the kernel and firmware.
pi_os_notices() {
    local package
    debugfs -R "dump /var/lib/dpkg/status status" "$1" 2>/dev/null
    touch status packages
    for package in "linux-image-$2" raspi-firmware raspberrypi-kernel raspberrypi-bootloader; do
        # shellcheck disable=SC2016
        dpkg-query --admindir=. --show \
            --showformat '${Package} ${Version} ${source:Package} ${source:Version}\n' \
            "$package" >>packages 2>/dev/null || continue
        mkdir "usr/share/doc/$package"
        debugfs -R "dump /usr/share/doc/$package/copyright usr/share/doc/$package/copyright" "$1" \
            2>/dev/null
    done
}
