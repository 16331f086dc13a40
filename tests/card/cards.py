"""Making cards, flashing them to files, and looking into those as their owner's PC would."""

import contextlib
import json
import os
import re
import shlex
import subprocess
from pathlib import Path
from types import SimpleNamespace

from rig import Guest, Kernel, wait_until
from rig.host import PATH, ROOT, TRIPLET, call_script, capture
from rig.initramfs import Initramfs
from test_image import tap_until

MB, MIB, GIB = 1000 * 1000, 1 << 20, 1 << 30
BOOT, SAVES, SYSTEM, GAMES = 1, 2, 3, 4
SLOW = 600  # Seconds, for emulated firmware on a busy host.
KEYBOARD = ["qemu-xhci", "usb-kbd"]
SHOW_LOG = "loglevel=6"
EFP = Path("/usr/share/nes/efp.nes")

# Starts a shell beside the real init, on the port whose driver a card's kernel has built in.
SIDE_DOOR = """#!/door/busybox sh
/door/busybox --install -s /door
export PATH=/door
setsid setsid sh -c '
    until set -- /dev/vport*p1 && [ -e "$1" ]; do usleep 200000; done
    echo "<2>guest: ready" >/dev/kmsg
    while :; do sh <>"$1" >&0; usleep 10000; done' 2>/door/log
exec env -u PATH /init
"""


class Disk:
    """A file with an MBR."""

    def __init__(self, path):
        self.path = Path(path)

    @property
    def table(self):
        return json.loads(capture("sfdisk", "--json", self.path))["partitiontable"]

    def extent(self, number):
        """A partition's first byte and its size."""
        partition = self.table["partitions"][number - 1]
        return 512 * partition["start"], 512 * partition["size"]

    @property
    def boot_partition(self):
        """As mtools names it."""
        return f"{self.path}@@{self.extent(BOOT)[0]}"

    def extract(self, number):
        start, size = self.extent(number)
        copy = self.path.with_suffix(f".{number}")
        capture("dd", f"if={self.path}", f"of={copy}", f"skip={start}", f"count={size}", "bs=1M",
                "iflag=skip_bytes,count_bytes", "conv=sparse")
        return copy

    def flash(self, path, size):
        """A disk of that size which starts with a copy of this one."""
        capture("cp", "--sparse=always", self.path, path)
        os.truncate(path, size)
        return Disk(path)

    def put_boot_file(self, name, data):
        subprocess.run(["mcopy", "-o", "-i", self.boot_partition, "-", f"::{name}"], input=data,
                       check=True)

    def saves(self):
        """A folder with the saves, once the journal is replayed and the partition found sound."""
        partition, folder = self.extract(SAVES), self.path.with_suffix(".saves")
        subprocess.run(["e2fsck", "-y", "-E", "journal_only", partition], env={"PATH": PATH},
                       capture_output=True)
        capture("e2fsck", "-fn", partition)
        folder.mkdir(exist_ok=True)
        capture("debugfs", "-R", f"rdump /kmsvga {folder}", partition)
        return folder / "kmsvga"

    def on_usb(self):
        """QEMU's arguments for the drive, which `usb-storage,drive=stick` plugs in."""
        return ["-drive", f"if=none,id=stick,format=raw,file={self.path}"]


class Card(Disk):
    def __init__(self, folder, machine, *options):
        super().__init__(folder / f"{machine}.img")
        capture(ROOT / "scripts/card", machine, "-o", self.path, *options)
        self.arch = {"pc": "amd64", "pi": "arm64"}[machine]
        self.boot = folder / "boot"
        self.boot.mkdir()
        capture("mcopy", "-s", "-i", self.boot_partition, "::*", self.boot)
        self.image = self.boot / "kmsvga.img"
        if machine == "pi":
            self.kernel = self.boot / self._find("config.txt", r"^kernel=(.*)")
            self.kernel_args = self._find("cmdline.txt", r"(.*)").split()
        else:
            self.kernel = self.boot / "vmlinuz"
            self.kernel_args = self._find("EFI/debian/grub.cfg", r"^linux \S+ (.*)").split()

    def _find(self, name, pattern):
        return re.search(pattern, (self.boot / name).read_text(), re.MULTILINE)[1]

    def system(self):
        """A folder with the files of the system partition."""
        folder = self.path.with_suffix(".system")
        if not folder.exists():
            capture("unsquashfs", "-o", str(self.extent(SYSTEM)[0]), "-d", folder, self.path)
        return folder

    def image_with_shell(self):
        """The card's image, with a shell beside its init for `Console` to look through."""
        joined = self.path.with_suffix(".shell")
        if not joined.exists():
            extra = static_initramfs(self.path.parent / "door", self.arch)
            extra.add("door/busybox", Kernel(self.arch).busybox)
            extra.add("side-door", SIDE_DOOR)
            joined.write_bytes(extra.pack() + self.image.read_bytes())
        return joined

    def compile(self, source, program):
        """With the tutorial's command, against the library that the card was built with."""
        target = "native" if self.arch == "amd64" else self.arch
        package = next((ROOT / f"build/image-{target}/prefix").rglob("kmsvga.pc"))
        compiler = [f"{TRIPLET[self.arch]}-gcc"]
        if target != "native":
            compiler.append(f"--sysroot={call_script('cross_sysroot', target)}")
        flags = shlex.split(capture("pkg-config", "--cflags", "--libs", package))
        capture(*compiler, source, "-o", program, *flags)
        assert "libkmsvga.so" in capture("readelf", "--dynamic", program)
        program.with_suffix(".ini").write_text(f"[game]\r\ncommand = ./{program.name}\r\n")


def static_initramfs(folder, arch):
    """One whose programs need no libraries, and so no build."""
    return Initramfs(folder, SimpleNamespace(arch=arch))


@contextlib.contextmanager
def on_a_pc(disk, folder):
    """Another computer, with the disk's games partition mounted on /mnt."""
    kernel, files = Kernel("amd64"), static_initramfs(folder / "other-pc", "amd64")
    files.add_system(kernel)
    files.add_modules(kernel, ["exfat"])
    (folder / "other-pc.img").write_bytes(files.pack())
    with Guest(kernel, folder / "other-pc.img", disks=[disk.path]) as pc:
        pc.modprobe("virtio_blk", "exfat", "nls_utf8")
        pc.run(f"mkdir -p /mnt && mount -t exfat /dev/vda{GAMES} /mnt")
        yield pc
        pc.run("umount /mnt")


class Console(Guest):
    """A running card, from `image_with_shell`."""

    KERNEL_ARGS = ["rdinit=/side-door", SHOW_LOG]

    def wait_for_games(self):
        """Returns the folder of the games partition, once the menu is up too."""
        self.wait_for_serial("init: the launcher is ready", timeout=SLOW)
        return self.wait_for_serial(r"init: games are in (/media/\w+4)$", timeout=SLOW)[1]

    @property
    def game(self):
        """The command line of the launcher's child that has the display, or nothing."""
        return self.run(r"""
            for maps in $(grep -ls -e /dev/dri -e /dev/fb /proc/[0-9]*/maps); do
                grep -q '^PPid:.1$' ${maps%maps}status || tr '\0' ' ' <${maps%maps}cmdline
            done""", check=False).stdout

    def play(self, name):
        """Tries one game after another, leftwards, until it has that one."""
        tried = []
        for _ in range(12):
            self.tap("left", seconds=0.1)
            tried.append(tap_until(self, "ret", lambda: self.game))
            if name in tried[-1]:
                return
            self.leave()
        raise AssertionError(f"{name} is not among {tried}")

    def leave(self):
        """With Start and Select, which a game does not take for its own way out."""
        self.key_down("1", "5")
        wait_until(lambda: not self.game, "the game to end")
        self.key_up("1", "5")
        self.wait_until("grep -qs -e /dev/dri -e /dev/fb /proc/[0-9]*/maps")

    def memory(self):
        """In bytes: what the kernel manages, and what of that is still to be had."""
        sizes = dict(re.findall(r"(\w+): +(\d+) kB", self.read_text("/proc/meminfo")))
        return 1024 * int(sizes["MemTotal"]), 1024 * int(sizes["MemAvailable"])


def score(machine):
    """Presses B1 in the game `tally` until it has saved, and returns the score."""
    start = len(machine.serial)
    tap_until(machine, "ctrl", lambda: "tally: saved" in machine.serial[start:])
    return int(re.findall(r"tally: saved (\d+)", machine.serial)[-1])
