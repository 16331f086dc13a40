"""Each promise of docs/launcher.md, in a boot image. The games here end for no key, so only the
launcher can end them."""

import json
import re
import time

import pytest

from display_scene import H, W
from rig import wait_until
from rig.log import assert_no_warnings
from test_image import DISPLAY, KEYBOARD, Cabinet, extended, image_for, side_door  # noqa: F401
from test_launch import BLUE, GREEN, WHITE, colour, is_menu, vt_in_front

CYAN = (0, 170, 170)
PAGE, SOFT, ALARM = (0x20, 0x28, 0x58), (0xB8, 0xBC, 0xE0), (0xFF, 0x78, 0x68)
CODE = ["up", "up", "down", "alt", "left", "ctrl"]
GAMES = {
    "a1.ini": "command = ./launch-game 1",
    "a2.ini": "command = ./launch-game 2",
    "b1.ini": "command = ./launch-game 3",
    "c1.ini": "command = /bin/busybox sleep 9999",
    **{f"{name}.ini": "hidden = yes" for name in ("aphelion", "bramble", "fuse")},
}
SETTINGS = f"""
[display]
mode = {W}x{H}
[launcher]
hang_seconds = 0
bench_arguments = --seconds 200 keyed16_a scene256
"""


def is_service_page(screen):
    return screen.pixel(0, 0) == PAGE


def shows_figures(screen):
    """Each is on a pale band, and the second band starts at row 128."""
    return is_service_page(screen) and screen.pixel(0, 130) > screen.pixel(0, 125)


def is_blank(screen):
    return not any(screen.rgb)


def choice(screen):
    """The service page's left edge, where its bar is, or the lettering of the menu's counter."""
    if is_service_page(screen):
        return [screen.pixel(0, y) for y in range(H)]
    return [screen.pixel(x, y) == SOFT for x in range(W // 4, W // 2) for y in range(22, 38, 2)]


def shows_mistake(screen):
    return screen.size == (W, H) and screen.pixel(0, 96) == ALARM


class Player(Cabinet):
    def sees(self, wanted):
        """A kind of screen, or a game's colour."""
        self.wait_for_screen(wanted if callable(wanted) else lambda shown: colour(shown) == wanted)

    def play(self, *keys, showing):
        self.steer(*keys[:-1])
        self.tap(keys[-1])
        self.sees(showing)

    def leave(self, *keys):
        self.key_down(*keys)
        self.sees(is_menu)
        self.key_up(*keys)

    def enter_code(self):
        """On a busy host two presses can fall into one tick, which spoils it."""
        def attempt():
            self.key_down("5")
            for key in CODE:
                self.tap(key, seconds=0.1)
            time.sleep(0.5)
            self.key_up("5")
            return is_service_page(self.screendump())

        wait_until(attempt, "the service page", timeout=120)

    def steer(self, *keys):
        """Each must move the choice, with no second try."""
        for key in keys:
            before = choice(self.screendump())
            self.tap(key)
            self.sees(lambda screen: choice(screen) != before)

    def bring_settings(self, text):
        """As the init does when a card's games partition arrives. It waits for the new menu."""
        keeper = self.run("pidof game-keeper").stdout.strip()
        self.write(f"/tmp/{keeper}.ini", text)
        self.run(f"printf 'settings\\t/tmp/{keeper}.ini\\t\\n' >/run/new;"
                 "mv /run/new /run/kmsvga/storage")
        self.wait_for_end(keeper)
        self.wait_until("ls -l /proc/[0-9]*/fd 2>&1 | grep /dev/input/event")

    def check_log(self, *expected):
        """Since it was last checked."""
        log = self.run("echo '<6>checking the log' >/dev/kmsg; dmesg -rc").stdout
        assert_no_warnings(log, *expected)


@pytest.fixture(scope="module")
def running(image_for, kernel_for, build_for, tmp_path_factory):  # noqa: F811
    kernel, build = kernel_for("amd64"), build_for("amd64")
    image = extended(image_for("amd64"), tmp_path_factory.mktemp("controls"), build, {
        **side_door(kernel),
        "fake-device": build.program("fake-device"),
        "etc/kmsvga/kmsvga.ini": SETTINGS,
        "etc/kmsvga/games/launch-game": build.program("launch-game"),
        **{f"etc/kmsvga/games/{name}": text for name, text in GAMES.items()},
        "uinput.ko": next(kernel.modules.rglob("uinput.ko")),
    })
    with Player(kernel, image, devices=[DISPLAY["amd64"], *KEYBOARD], qemu_args=["-no-shutdown"],
                kernel_args=["rdinit=/side-door"]) as guest:
        guest.wait_until("grep -q 'USB Keyboard' /proc/bus/input/devices")
        guest.wait_until("[ $(ls -l /proc/[0-9]*/fd 2>&1 | grep -c /dev/input/event) -gt 1 ]")
        guest.sees(is_menu)
        yield guest


@pytest.fixture
def player(running):
    """Each test starts and ends in the menu, at the first game, and with the same launcher."""
    launcher = running.launcher
    yield running
    running.check_log()
    assert running.launcher == launcher


def test_each_key_chooses_starts_and_leaves(player):
    player.play("ret", showing=BLUE)
    player.leave("1", "5")
    player.play("right", "1", showing=GREEN)
    player.leave("esc")
    player.play("left", "down", "ctrl", showing=CYAN)
    player.leave("2", "6")
    player.play("up", "left", "ret", showing=BLUE)
    player.leave("ret", "5")


def test_keys_leave_a_program_that_knows_nothing_of_kmsvga(player):
    player.steer("left")
    player.tap("ret")
    player.wait_until("ps | grep 'slee[p] 9999'")
    player.sees(lambda screen: not is_menu(screen))
    player.leave("1", "5")
    player.wait_until("! ps | grep 'slee[p] 9999'")
    player.steer("right")


def test_a_pad_starts_a_game_and_leaves_it(player):
    def pad(command):
        player.run(f"echo {command} >/tmp/commands")

    def is_started():
        pad("tap pad BTN_START")
        return colour(player.screendump()) == BLUE

    player.run("insmod /uinput.ko; mkfifo /tmp/commands")
    with player.start("/fake-device /tmp/commands"):
        pad("plug pad xbox360")
        wait_until(is_started, "the game", interval=0.5)
        pad("send pad BTN_START BTN_SELECT")
        player.sees(is_menu)


def test_nothing_but_the_code_gets_past_a_kiosk(player):
    for keys in "5", "esc", "alt f2", "ctrl c":
        player.tap(*keys.split())
    player.sees(BLUE)  # Ctrl is B1.
    for keys in "esc", "1 5", "ctrl alt f2", "ctrl alt delete":
        player.tap(*keys.split())
    player.key_down("ctrl")
    player.sees(WHITE)
    player.key_up("ctrl")
    assert vt_in_front(player) == "tty1"
    player.enter_code()
    assert not player.game
    player.play("alt", showing=is_menu)


def test_the_self_test_leaves_reports_of_this_machine(player):
    reports = "/home/kmsvga/reports"
    player.enter_code()
    player.steer("down", "down", "down", "down")
    player.tap("ret")
    wait_until(lambda: player.log_count("init: export-reports"), "the reports", timeout=180)
    doctor = player.read_text(f"{reports}/doctor.txt")
    assert "KMS would use Virtual-1" in doctor and "USB Keyboard" in doctor
    assert "in use" not in doctor
    results = json.loads(player.read_text(f"{reports}/bench.json"))["results"]
    assert "scene256" in {result["name"] for result in results}
    player.sees(shows_figures)
    player.play("alt", "alt", showing=is_menu)


@pytest.mark.parametrize("text, message", [
    ("[display]\nconnector = HDMI-A-9", "HDMI-A-9"),
    ("[display]\nfbdev = /dev/fb9", "fb9"),
])
def test_a_mistake_is_shown_and_the_games_still_play(player, text, message):
    player.bring_settings(text)
    wait_until(lambda: re.search(f"ignoring a setting: .*{message}", player.run("dmesg").stdout))
    player.sees(lambda screen: shows_mistake(screen) and is_menu(screen))
    player.play("ret", showing=BLUE)
    player.leave("esc")
    player.check_log(f"ignoring a setting: .*{message}")


def test_another_sound_device_stands_in_for_one_that_is_not_there(player):
    player.qmp("device_add", driver="usb-audio")
    player.wait_until("grep -q RUNNING /proc/asound/card*/pcm0p/sub0/status")
    player.bring_settings("[sound]\nsound_device = hw:Absent")
    wait_until(lambda: player.log_count("ignoring a setting: sound_device"), "the message")
    player.sees(shows_mistake)
    player.wait_until("grep -q RUNNING /proc/asound/card*/pcm0p/sub0/status")
    player.check_log("sound_device: .*Absent")


def test_keys_keep_a_game_going_and_quiet_ends_it_and_then_blanks(player):
    idle_seconds = 3
    player.bring_settings(f"[launcher]\nidle_seconds = {idle_seconds}\nblank_seconds = 5")
    player.wait_for_screen(lambda screen: player.tap("ctrl") or colour(screen) in (BLUE, WHITE))
    until = time.monotonic() + idle_seconds + 1
    while time.monotonic() < until:
        assert player.tap("b") or colour(player.screendump()) in (BLUE, WHITE)
    player.wait_until("! pidof launch-game")
    player.sees(is_blank)
    player.play("ret", showing=is_menu)
    player.sees(is_blank)
    assert not player.game


def test_the_power_key_works_during_a_game(running):
    running.bring_settings("[launcher]\ngame = a2")
    running.sees(GREEN)
    running.tap("power")
    running.wait_for_serial("reboot: Power down")
