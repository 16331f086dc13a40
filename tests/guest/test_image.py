"""Images from `kmsvga image`, booted as a cabinet boots them."""

import functools
import gzip
import json
import os
import re
import subprocess
from pathlib import Path

import pytest

from rig import Guest, Machine, Unavailable, wait_until
from rig.host import capture, require
from rig.initramfs import Initramfs
from rig.log import LOG_WARNINGS, assert_no_warnings

MB = 1000 * 1000
DISPLAY = {"amd64": "bochs-display", "arm64": "virtio-gpu-pci"}
KEYBOARD = ["qemu-xhci", "usb-kbd"]
WATCHDOG = "i6300esb"
EFP = Path("/usr/share/nes/efp.nes")

# An image has no shell. This starts one beside the real init, for the tests to look and kill with.
SIDE_DOOR = """#!/bin/busybox sh
/bin/busybox --install -s /bin
export PATH=/bin
setsid setsid sh -c '
    until grep -q evdev /proc/modules; do sleep 1; done
    until [ ! -e /virtio_console.ko ] || insmod /virtio_console.ko; do sleep 1; done
    until set -- /dev/vport*p1 && [ -e "$1" ]; do usleep 10000; done
    echo "<2>guest: ready" >/dev/kmsg
    while :; do sh <>"$1" >&0; usleep 10000; done' 2>/side-door.log
exec env -i /init
"""


@pytest.fixture(scope="module")
def image_for(kernel_for, build_for, tmp_path_factory):
    """image_for(arch, option...) is the path of an image."""
    @functools.cache
    def prefix_for(arch):
        prefix = tmp_path_factory.mktemp("image") / "prefix"
        build_for(arch).install(prefix)
        return prefix

    @functools.cache
    def make(arch, *options):
        image = tmp_path_factory.mktemp("image") / "image"
        if arch != "amd64":
            options += "--root", build_for(arch).sysroot, "--prefix", prefix_for(arch)
        capture(prefix_for("amd64") / "bin/kmsvga", "image", "--modules", kernel_for(arch).modules,
                "-o", image, *options)
        return image

    return make


def extended(image, folder, build, files):
    """A copy of the image with a second archive after it."""
    extra = Initramfs(folder / "extra", build)
    for path, content in files.items():
        extra.add(path, content)
    names = "\n".join(str(path.relative_to(extra.folder)) for path in extra.folder.rglob("*"))
    archive = subprocess.check_output(["cpio", "-o", "-H", "newc", "-R", "0:0", "--quiet"],
                                      input=names.encode(), cwd=extra.folder)
    copy = folder / "extended"
    copy.write_bytes(image.read_bytes() + gzip.compress(archive, compresslevel=1))
    return copy


def side_door(kernel):
    """The files for rdinit=/side-door. Later kernels have the console's driver built in."""
    driver = {path.name: path for path in kernel.modules.rglob("virtio_console.ko")}
    return {"bin/busybox": kernel.busybox, "side-door": SIDE_DOOR, **driver}


def is_rich(picture):
    return len(set(picture.rgb[::97])) > 16


def tap_until(machine, key, condition):
    """A program takes no key before it has opened the keyboard, and does not tell when that is."""
    def attempt():
        if not (result := condition()):
            machine.tap(key)
        return result

    return wait_until(attempt, f"{key} to take effect", interval=0.5)


class Cabinet(Guest):
    @property
    def launcher(self):
        stats = self.run("cat /proc/[0-9]*/stat", check=False).stdout
        return int(re.search(r"^(\d+) \(kmsvga\) . 1 ", stats, re.MULTILINE)[1])

    @property
    def game(self):
        """Its name and process, once it has the display."""
        maps = self.run("grep -e /dev/dri -e /games/ /proc/[0-9]*/maps", check=False).stdout
        found = re.search(r"^/proc/(\d+)/.*/games/(\w+)\n(?s:.*)^/proc/\1/.*/dev/dri", maps,
                          re.MULTILINE)
        return found and (found[2], int(found[1]))

    def memory_used(self):
        """By all of the player's processes, with shared pages once and no display buffers."""
        maps = self.run("cat $(grep -l '^Uid:.1000' /proc/[0-9]*/status | sed s/status/smaps/)")
        sizes = re.findall(r"^\w+-\w+ (.*)\n(?:.*\n)*?Pss: +(\d+)", maps.stdout, re.MULTILINE)
        used = 1024 * sum(int(size) for mapping, size in sizes if "/dev/dri" not in mapping)
        print(f"the launcher and {self.game[0]} use {used / MB:.1f} MB")
        return used

    def log_count(self, text):
        return self.run("dmesg").stdout.count(text)

    def start_game(self):
        return tap_until(self, "ret", lambda: self.game)

    def wait_for_end(self, pid):
        self.wait_until(f"test ! -e /proc/{pid}")

    def leave_game(self):
        _, pid = self.game
        self.key_down("1", "5")
        self.wait_for_end(pid)
        self.key_up("1", "5")


@pytest.fixture(scope="module")
def cabinet(arch, image_for, kernel_for, build_for, tmp_path_factory):
    kernel = kernel_for(arch)
    image = extended(image_for(arch), tmp_path_factory.mktemp("cabinet"), build_for(arch),
                     side_door(kernel))
    arguments = ["rdinit=/side-door", "i6300esb.heartbeat=8"]
    with Cabinet(kernel, image, devices=[DISPLAY[arch], *KEYBOARD, WATCHDOG],
                 kernel_args=arguments) as guest:
        guest.wait_until("grep -q 'USB Keyboard' /proc/bus/input/devices")
        guest.wait_for_screen(is_rich)
        yield guest


def test_the_default_image_is_small_and_has_no_shell(arch, image_for):
    image = image_for(arch)
    assert image.stat().st_size < 16 * MB
    names = subprocess.check_output(["cpio", "-t", "--quiet"],
                                    input=gzip.decompress(image.read_bytes())).decode().split()
    assert [name for name in names if "bin/" in name] == ["sbin/modprobe", "usr/bin/kmsvga"]


def test_the_launcher_and_a_game_are_unprivileged_and_small(cabinet):
    _, pid = cabinet.start_game()
    assert re.search(r"Uid:(\t1000){4}\n", cabinet.read_text(f"/proc/{pid}/status"))
    used = cabinet.memory_used()
    cabinet.leave_game()
    assert 1 * MB < used < 16 * MB


def test_keys_start_a_game_play_it_leave_it_and_start_another(cabinet):
    def caption(picture):
        """The menu's bright lettering, under the picture."""
        row = picture.row(picture.height * 81 // 100)
        return [red > 200 for red in row[::3]]

    def is_at_rest(picture):
        """The card's white rim is in its place, so this is not the last game's picture."""
        return min(picture.pixel(picture.width // 2, picture.height * 54 // 480)) > 240

    first_caption = caption(cabinet.wait_for_screen(is_at_rest))
    assert any(first_caption)
    first, _ = cabinet.start_game()
    cabinet.wait_for_screen(is_rich)
    for key in "ctrl", "left", "ctrl", "right":
        cabinet.tap(key)
    cabinet.leave_game()
    cabinet.wait_for_screen(lambda picture: caption(picture) == first_caption)
    cabinet.tap("right")
    assert cabinet.start_game()[0] != first
    assert_no_warnings(cabinet.run("dmesg -r").stdout)


def test_the_second_game_is_small_too(cabinet):
    cabinet.start_game()
    assert cabinet.memory_used() < 16 * MB


@pytest.mark.parametrize("signal", ["KILL", "STOP"])
def test_the_menu_outlasts_a_game(cabinet, signal):
    launcher, (_, pid) = cabinet.launcher, cabinet.start_game()
    cabinet.run(f"kill -{signal} {pid}")
    cabinet.wait_for_end(pid)
    cabinet.start_game()
    assert cabinet.launcher == launcher


def test_a_killed_launcher_returns_and_its_game_ends(cabinet):
    _, pid = cabinet.start_game()
    # With the launcher's own keeper stopped, only the init can end the game.
    cabinet.run(f"killall -STOP game-keeper; kill -KILL {cabinet.launcher}")
    cabinet.wait_for_end(pid)
    wait_until(lambda: cabinet.log_count("init: the launcher is ready") == 2, "a new launcher")
    cabinet.start_game()
    assert "Z" not in cabinet.run("ps -o stat").stdout


def test_drivers_load_as_devices_come(cabinet):
    assert "snd_usb_audio" not in cabinet.read_text("/proc/modules")
    cabinet.qmp("device_add", driver="usb-audio")
    cabinet.wait_until("grep -q RUNNING /proc/asound/card*/pcm0p/sub0/status")


def test_a_silent_launcher_is_replaced_while_the_watchdog_is_fed(cabinet):
    """The init waits for ten seconds, and an unfed watchdog would end QEMU in eight."""
    if cabinet.arch != "arm64":
        pytest.skip("one architecture is enough for so long a wait")
    watchdog = cabinet.run("cd /sys/class/watchdog/watchdog0; cat state timeout")
    assert watchdog.stdout.split() == ["active", "8"]
    launcher = cabinet.launcher
    cabinet.run(f"kill -STOP {launcher}")
    cabinet.wait_for_end(launcher)
    cabinet.start_game()


@pytest.fixture
def disk(arch, tmp_path):
    """QEMU's arguments for a labelled disk: FAT on amd64, and ext4 on arm64."""
    tool = ["mkfs.vfat", "-n"] if arch == "amd64" else ["mkfs.ext4", "-L"]
    try:
        require(tool[0])
    except Unavailable as reason:
        pytest.skip(str(reason))
    path = tmp_path / "disk"
    path.touch()
    os.truncate(path, 16 << 20)
    capture(*tool, "KMSVGA", path)
    return ["-blockdev", json.dumps({"driver": "file", "node-name": "disk", "filename": str(path)})]


def test_a_high_score_survives_a_late_disk_and_a_power_cut(arch, disk, image_for, kernel_for,
                                                           build_for, tmp_path):
    build = build_for(arch)
    image = extended(image_for(arch), tmp_path, build, {
        "etc/kmsvga/games/tally": build.program("tally"),
        "etc/kmsvga/games/tally.ini": "command = ./tally\n",
        "etc/kmsvga/kmsvga.ini": "[launcher]\ngame = tally\n",
    })
    devices = [DISPLAY[arch], *KEYBOARD]

    def score(machine):
        start = len(machine.serial)
        tap_until(machine, "ctrl", lambda: "tally: saved" in machine.serial[start:])
        return int(re.findall(r"tally: saved (\d+)", machine.serial)[-1])

    with Machine(kernel_for(arch), image, devices=devices, qemu_args=disk) as machine:
        machine.wait_for_serial("tally: loaded 0")
        early = score(machine)
        machine.qmp("device_add", driver="usb-storage", drive="disk")
        assert int(machine.wait_for_serial(r"loaded ([1-9]\d*)\n")[1]) >= early
        best = score(machine)
        machine._qemu.kill()

    drive = "usb-storage" if arch == "amd64" else "virtio-blk-pci"
    with Machine(kernel_for(arch), image, devices=[*devices, f"{drive},drive=disk"],
                 qemu_args=disk) as machine:
        assert int(machine.wait_for_serial(r"loaded ([1-9]\d*)\n")[1]) >= best > early


def test_the_bare_image_boots_to_the_menu_and_powers_off(arch, image_for, kernel_for):
    with Machine(kernel_for(arch), image_for(arch), devices=[DISPLAY[arch], *KEYBOARD],
                 qemu_args=["-no-shutdown"], kernel_args=LOG_WARNINGS) as machine:
        machine.wait_for_screen(is_rich)
        tap_until(machine, "power", lambda: machine.qmp("query-status")["status"] == "shutdown")
        assert "reboot: Power down" in machine.serial
        assert_no_warnings(machine.serial)


def test_mistakes_on_the_kernels_command_line_do_not_stop_an_image(image_for, kernel_for):
    mistakes = ["KMSVGA_VOLUME=50%", "KMSVGA_MODE=123x456", "KMSVGA_GAME=absent",
                "KMSVGA_BACKEND=window", "KMSVGA_REPLAY=/absent"]
    with Machine(kernel_for("amd64"), image_for("amd64"), devices=[DISPLAY["amd64"]],
                 kernel_args=[*LOG_WARNINGS, *mistakes]) as machine:
        for message in "KMSVGA_VOLUME", "123x456", 'no game "absent"', "/absent":
            machine.wait_for_serial(f"ignoring a setting: .*{message}")
        machine.wait_for_screen(is_rich)
        assert_no_warnings(machine.serial, "ignoring a setting")


def test_an_image_runs_content_with_its_core(image_for, kernel_for, tmp_path):
    if not EFP.exists() or not any(Path("/usr/lib").glob("*/libretro/nestopia_libretro.so")):
        pytest.skip("the packages efp and libretro-nestopia are missing")
    (tmp_path / EFP.name).symlink_to(EFP)
    image = image_for("amd64", "--games", tmp_path, "--game", "efp")
    with Machine(kernel_for("amd64"), image, devices=[DISPLAY["amd64"]],
                 kernel_args=["loglevel=5", "KMSVGA_VERBOSE=yes"]) as machine:
        machine.wait_for_serial("(?i)nestopia")
        machine.wait_for_screen(lambda picture: 2 < len(picture.colours()))
