# shellcheck shell=bash
# A card's partitions, put together in a plain file.

# Flash memory erases in blocks of up to this size, so partitions start on multiples of it.
ALIGNMENT_MIB=4
# Leaves room for a second kernel, and is more than the 33 MiB that FAT32 needs.
BOOT_SPARE_MIB=40

# aligned_mib BYTES
aligned_mib() {
    local blocks=$((($1 - 1) / (ALIGNMENT_MIB << 20) + 1))
    echo $((blocks * ALIGNMENT_MIB))
}

# make_disk FILE WORK pi|pc DISK_ID SAVES_MIB: from the folders WORK/boot and WORK/system.
make_disk() {
    local file=$1 work=$2 disk_id=$4 saves_mib boot_mib system_mib boot_type=c
    [[ $3 == pi ]] || boot_type=ef

    boot_mib=$(($(aligned_mib "$(du -sb "$work/boot" | cut -f1)") + BOOT_SPARE_MIB))
    truncate -s "${boot_mib}M" "$work/1"
    mkfs.vfat -F 32 -n KMSVGA-BOOT -h $((ALIGNMENT_MIB << 11)) "$work/1" >/dev/null
    (cd "$work" && mcopy -s -i 1 boot/* ::)

    saves_mib=$(aligned_mib $(($5 << 20)))
    truncate -s "${saves_mib}M" "$work/2"
    mkfs.ext4 -q -L KMSVGA-SAVES -b 4096 -i 16384 -m 0 -E lazy_itable_init=0 "$work/2"

    mksquashfs "$work/system" "$work/3" -quiet -no-progress -all-root -no-xattrs \
        -comp zstd -Xcompression-level 6 -exit-on-error
    system_mib=$(aligned_mib "$(stat -c %s "$work/3")")

    local starts=("$ALIGNMENT_MIB") size i
    for size in "$boot_mib" "$saves_mib" "$system_mib"; do
        starts+=($((starts[-1] + size)))
    done
    truncate -s "${starts[3]}M" "$file"
    sfdisk --quiet --no-reread --no-tell-kernel "$file" <<EOF
label: dos
label-id: 0x$disk_id
${starts[0]}M,${boot_mib}M,$boot_type,*
${starts[1]}M,${saves_mib}M,83
${starts[2]}M,${system_mib}M,83
EOF
    for i in 0 1 2; do
        dd if="$work/$((i + 1))" of="$file" bs=1M seek="${starts[i]}" conv=sparse,notrunc status=none
    done
}
