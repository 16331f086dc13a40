"""Debian's Doom in a boot image that has no Mesa, from the menu to the menu."""

import gzip
import subprocess
import time
from pathlib import Path

from rig import Unavailable, wait_until
from test_image import DISPLAY, KEYBOARD, Cabinet, extended, image_for, side_door  # noqa: F401

DOOM = ("--package", "chocolate-doom", "--package", "freedoom")
SOUND_CARD = ["intel-hda", "hda-output,audiodev=a,use-timer=off"]
WAIT = 240  # Seconds. Doom reads a WAD of 28 MB, under emulation.


def speaker(path):
    return ["-audiodev", f"wav,id=a,path={path},out.frequency=48000"]


def assert_sounds(path):
    """Of what the speaker gets from now on, so that the menu's sounds do not count."""
    start = path.stat().st_size
    wait_until(lambda: len(set(path.read_bytes()[start:])) > 100, "sound", WAIT, interval=0.5)


def is_mesa(name):
    return any(part in name for part in ("_dri.so", "libEGL_mesa", "libGLX_mesa", "libLLVM"))


class Pad:
    """A uinput pad in a guest that has /fake-device."""

    def __init__(self, guest):
        self.guest = guest
        guest.run("mkfifo /tmp/commands")
        guest.start("LD_LIBRARY_PATH=/lib /fake-device /tmp/commands")
        self.send("plug pad xbox360")
        guest.wait_until("event=$(grep -A4 X-Box /proc/bus/input/devices | grep -o 'event[0-9]*')"
                         " && ls -l /proc/[0-9]*/fd 2>&1 | grep -q \"/dev/input/$event$\"")

    def send(self, *commands):
        self.guest.run("".join(f"echo {command} >/tmp/commands;" for command in commands))

    def press(self, code, value=1):
        self.send(f"send pad {code}={value}", "sleep 150", f"send pad {code}=0", "sleep 150")


def part(picture, area):
    """Some pixels of an area of Doom's 320x200, which is shown at 4:3."""
    x, y, w, h = area
    width = picture.height * 4 // 3
    left = (picture.width - width) // 2
    return [picture.pixel(left + column * width // 320, row * picture.height // 200)
            for row in range(y, y + h, 2) for column in range(x, x + w, 2)]


def lit_rectangle(picture):
    """As x, y, w and h. The status bar tells how wide it is."""
    columns = [x for x in range(picture.width) if any(picture.pixel(x, picture.height - 8))]
    rows = [y for y in range(picture.height)
            if any(any(picture.pixel(x, y)) for x in range(0, picture.width, 16))]
    return columns[0], rows[0], columns[-1] + 1 - columns[0], rows[-1] + 1 - rows[0]


def reds(pixels):
    return sum(red > 120 and green < 20 for red, green, _ in pixels)


def play_freedoom(guest, while_playing=lambda: None):
    """The menu's last game is Freedoom's second, which a desktop file starts by a script."""
    ammunition, view = (4, 171, 40, 16), (60, 40, 200, 60)
    pad = Pad(guest)

    def doom():
        return guest.run("pidof chocolate-doom doom", check=False).stdout.strip()

    def is_still(area):
        first = part(guest.screendump(), area)
        time.sleep(2)
        return len(set(first)) > 2 and first == part(guest.screendump(), area)

    def changes(area, *press):
        before = part(guest.screendump(), area)
        wait_until(lambda: pad.press(*press) or part(guest.screendump(), area) != before,
                   f"{press} to take effect", timeout=WAIT, interval=0.5)

    pad.press("ABS_HAT0X", -1)
    wait_until(lambda: doom() or pad.press("BTN_START"), "Doom", timeout=WAIT, interval=1)

    # Start is Enter, which leads through the menus. They are in red, as a level's ammunition is.
    def is_in_level():
        pad.press("BTN_START")
        picture = guest.screendump()
        return reds(part(picture, ammunition)) > 15 > reds(part(picture, view)) and is_still(view)

    wait_until(is_in_level, "a level", timeout=WAIT, interval=0.5)
    changes(ammunition, "BTN_SOUTH")
    changes(view, "ABS_HAT0X", 1)
    while_playing()

    pad.send("send pad BTN_START BTN_SELECT")
    wait_until(lambda: not doom(), "Doom to end", timeout=WAIT)
    pad.send("send pad BTN_START=0 BTN_SELECT=0")
    guest.run("test -d /home/chocolate-doom/savegames")


def test_doom_is_started_played_heard_and_left(image_for, kernel_for, build_for,  # noqa: F811
                                               tmp_path):
    if not Path("/usr/games/freedoom2").exists() or not Path("/usr/games/chocolate-doom").exists():
        raise Unavailable("chocolate-doom and freedoom are not installed")
    kernel, build, image = kernel_for("amd64"), build_for("amd64"), image_for("amd64", *DOOM)
    names = subprocess.check_output(["cpio", "-t", "--quiet"],
                                    input=gzip.decompress(image.read_bytes())).decode().split()
    assert "lib/libSDL2-2.0.so.0" in names and not any(map(is_mesa, names))

    image = extended(image, tmp_path, build, {
        **side_door(kernel), "fake-device": build.program("fake-device"),
        "uinput.ko": next(kernel.modules.rglob("uinput.ko")),
        "etc/kmsvga/kmsvga.ini": "[display]\nmode = 640x480\n"})
    sound = tmp_path / "speaker.wav"
    with Cabinet(kernel, image, devices=[DISPLAY["amd64"], *KEYBOARD, *SOUND_CARD], memory_mb=768,
                 qemu_args=speaker(sound), kernel_args=["rdinit=/side-door"]) as guest:
        guest.wait_until("grep -q 'USB Keyboard' /proc/bus/input/devices")
        guest.run("insmod /uinput.ko")
        launcher = guest.launcher

        def listen_and_look():
            assert_sounds(sound)
            assert lit_rectangle(guest.screendump(tmp_path / "doom.png")) == (0, 0, 640, 480)

        play_freedoom(guest, listen_and_look)
        assert guest.launcher == launcher
