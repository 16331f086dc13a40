"""A generated collection on real sticks, worked with a stick and two buttons."""

import json
import sys
from pathlib import Path

import pytest

from rig import Unavailable
from rig.host import require
from test_image import DISPLAY, EFP, KEYBOARD, extended, side_door
from test_image import image_for  # noqa: F401
from test_storage import Console, blockdev, ext4

sys.path.append(str(Path(__file__).parents[1] / "support"))
import collection  # noqa: E402
from sticks import make_stick  # noqa: E402

B1, B2 = "ctrl", "alt"
SETTINGS = "[display]\nmode = 640x480\n[run]\nverbose = yes\n"
GAMES = 1997 + 1 + 3  # The collection, the one that can be played, and the image's own.
PLAYABLE = "roms/nes/0 Pong (USA).zip"  # It is the first of them all.
ITS_BLUE = 101
SLOW = 300


def is_lit(screen, x, y):
    return screen.size == (640, 480) and screen.pixel(x, y)[0] > 240


def is_at_the_top(screen):
    """By the scroll bar."""
    return is_lit(screen, 323, 60)


def is_at_the_end(screen):
    return is_lit(screen, 323, 433)


def shows_its_picture(screen):
    return screen.size == (640, 480) and screen.pixel(480, 170)[::2] == (37, ITS_BLUE)


def is_at_row(row):
    """In a list that is too short to scroll, by the mark beside the chosen row."""
    return lambda screen: is_lit(screen, 29, 64 + 22 * row) and not is_at_the_top(screen)


class Player(Console):
    def press(self, key, condition):
        self.tap(key, seconds=0.1)
        self.wait_for_screen(condition)

    def lists_it_all(self):
        self.wait_until(f"dmesg | grep -q ': {GAMES} games are listed'", SLOW)
        self.wait_until("ls -l /proc/[0-9]*/fd 2>&1 | grep -q /dev/input/event")

    def runs_through_all_games(self):
        self.press(B1, is_at_the_top)
        self.key_down("down")
        self.wait_for_screen(is_at_the_end, SLOW)
        self.key_up("down")
        self.press("down", lambda screen: is_at_the_top(screen) and shows_its_picture(screen))

    def plays_it(self):
        self.tap(B1)
        self.wait_until("for p in $(grep -ls 'Pong .USA.[.]zip' /proc/[0-9]*/cmdline); do "
                        "grep -s /dev/dri ${p%cmdline}maps; done | grep -q .")
        self.wait_for_screen(lambda screen: not is_lit(screen, 29, 64))
        self.key_down("1", "5")
        self.wait_until("dmesg | grep -q -e '0 Pong was left' -e '0 Pong finished'")
        self.key_up("1", "5")
        self.wait_for_screen(lambda screen: is_lit(screen, 29, 64) and shows_its_picture(screen))


@pytest.fixture(scope="module")
def boot_with(image_for, kernel_for, build_for, tmp_path_factory):  # noqa: F811
    """Only the NES has its real core."""
    try:
        require("mkfs.exfat", "mkfs.ext4", "mkfs.vfat")
    except Unavailable as reason:
        pytest.skip(str(reason))
    kernel, build, folder = kernel_for("amd64"), build_for("amd64"), tmp_path_factory.mktemp("menu")
    collection.make_cores(folder / "cores", sys.executable,
                          [system.core for system in collection.SYSTEMS[1:]])
    image = extended(image_for("amd64", "--core", "nestopia"), folder, build, {
        **side_door(kernel),
        "etc/kmsvga/kmsvga.ini": SETTINGS,
        **{f"usr/lib/libretro/{core.name}": core.read_bytes()
           for core in (folder / "cores").iterdir()},
    })

    def boot(*sticks):
        drives = [f"usb-storage,drive=disk{i}" for i in range(len(sticks))]
        arguments = [word for i, disk in enumerate(sticks)
                     for word in ("-blockdev", json.dumps(blockdev(f"disk{i}", disk)))]
        return Player(kernel, image, devices=[DISPLAY["amd64"], *KEYBOARD, *drives],
                      qemu_args=arguments,
                      kernel_args=["rdinit=/side-door", "usb_storage.delay_use=0"])

    return boot


def test_a_collection_is_browsed_and_a_zipped_game_is_remembered(boot_with, tmp_path):
    files = tmp_path / "files"
    collection.make_collection(files)
    collection.put_zip(files / PLAYABLE, {"Pong.nes": EFP.read_bytes()})
    collection.put((files / PLAYABLE).with_suffix(".png"), collection.png(1))
    fat, exfat = (make_stick(tmp_path / kind, kind, files) for kind in ("vfat", "exfat"))
    saves = ext4(tmp_path / "saves", "KMSVGA", {})

    with boot_with(saves, fat) as player:
        player.lists_it_all()
        player.wait_for_line("saves", "USB drive KMSVGA$")
        player.runs_through_all_games()
        player.plays_it()
        player.cut_power()

    with boot_with(saves, exfat) as player:
        player.lists_it_all()
        player.wait_for_screen(lambda screen: is_at_the_top(screen) and shows_its_picture(screen))
        player.press(B2, is_at_row(2))
        player.runs_through_all_games()
        for key, row in (B2, 2), ("up", 1), ("up", 0):
            player.press(key, is_at_row(row))
        lists = player.screendump()
        player.press(B1, lambda screen: screen.row(30) != lists.row(30) and is_at_row(0)(screen))
        player.plays_it()
        log = player.run("dmesg").stdout
        assert log.count("starting 0 Pong") == 1
        assert "has no picture" not in log and "not being kept" not in log
