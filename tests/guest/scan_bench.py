"""Times `kmsvga launch --list` on FAT32 and exFAT in a guest, for 2,000 games and for 20,000.

It takes minutes, and is no test: python3 tests/guest/scan_bench.py [BUILD_FOLDER]
"""

import statistics
import sys
import tempfile
import time
from pathlib import Path

from rig import Build, Guest, Kernel
from rig.initramfs import Initramfs

sys.path.insert(0, str(Path(__file__).parents[1] / "support"))
from collection import SYSTEMS, make_collection  # noqa: E402
from sticks import make_stick  # noqa: E402

KINDS, COUNTS, RUNS = ("vfat", "exfat"), (2000, 20000), 3


def make_initramfs(folder, kernel, build):
    files = Initramfs(folder / "files", build)
    files.add_system(kernel)
    files.add_modules(kernel, ["exfat"])
    files.add("usr/bin/kmsvga", build.program("kmsvga"))
    (folder / "initramfs").write_bytes(files.pack())
    return folder / "initramfs"


def time_scan(guest, device, kind, count):
    guest.run(f"echo 3 >/proc/sys/vm/drop_caches; mount -t {kind} -o ro,utf8 {device} /mnt")
    start = time.monotonic()
    guest.run("kmsvga launch --list /mnt/roms >/tmp/list 2>/tmp/log", timeout=600)
    seconds = time.monotonic() - start
    assert int(guest.run("umount /mnt; wc -l </tmp/list").stdout) == count
    return seconds


def main(folder, build_folder=None):
    for count in COUNTS:
        make_collection(folder / str(count), games=count)
    disks = {(kind, count): make_stick(folder / f"{kind}{count}", kind, folder / str(count))
             for kind in KINDS for count in COUNTS}
    kernel = Kernel("amd64")
    initramfs = make_initramfs(folder, kernel, Build("amd64", build_folder))
    times = {disk: [] for disk in disks}
    with Guest(kernel, initramfs, disks=disks.values()) as guest:
        guest.modprobe("virtio_blk", "vfat", "exfat", "nls_cp437", "nls_ascii", "nls_utf8")
        guest.run("mkdir -p /mnt /usr/lib/libretro")
        for system in SYSTEMS:  # Listing runs no core, so any program stands in for one.
            guest.run(f"ln -s /usr/bin/kmsvga /usr/lib/libretro/{system.core}_libretro.so")
        for _ in range(RUNS):
            for letter, disk in zip("abcd", disks):
                times[disk].append(time_scan(guest, f"/dev/vd{letter}", *disk))
    for kind in KINDS:
        few, many = (statistics.median(times[kind, count]) for count in COUNTS)
        print(f"{kind}: {few:.2f} s and {many:.2f} s, which is {many / few:.1f}x")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch), *sys.argv[1:])
