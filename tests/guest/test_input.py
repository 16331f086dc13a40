"""Pads, keyboards and mice on a real kernel's evdev, as `kmsvga pads` sees them."""

import contextlib
import itertools
import json
import re
import struct
from shlex import quote

import pytest

from display_scene import ADAPTER
from rig import wait_until

UP, DOWN, LEFT, RIGHT, B1, B2, B3, B4 = (0x80 >> bit for bit in range(8))
WIZARD_PAD, WIZARD_QUESTION = (0x38, 0x44, 0x5c), (0xff, 0xd0, 0x40)
VECTOR_TIER = {"amd64": "ssse3", "arm64": "neon"}


@pytest.fixture(scope="module")
def guest(boot, arch):
    device, driver = ADAPTER[arch]
    with boot(arch, devices=[device, "qemu-xhci"], programs=["fake-device", "echo-pad"],
              modules=[driver, "uinput", "xhci_pci", "usbhid", "hid_generic", "evdev"]) as guest:
        guest.run("mkfifo /tmp/commands")
        yield guest


class Devices:
    """Works tests/input/fake_device.c."""

    def __init__(self, guest, process):
        self._guest, self._process, self._marks = guest, process, itertools.count()

    def __call__(self, *commands):
        mark = f"done{next(self._marks)}"
        script = "\n".join([*commands, f"echo {mark}"])
        self._guest.run(f"echo {quote(script)} >/tmp/commands")
        self.wait_for_output(f"^{mark}$")

    def wait_for_output(self, pattern):
        self._process.wait_for_output(pattern)


@pytest.fixture
def devices(guest):
    with guest.start("fake-device /tmp/commands") as process:
        yield Devices(guest, process)
    guest.run("rm -rf /etc/kmsvga /tmp/config")


class Pads:
    def __init__(self, process):
        self.process, self._seen = process, 0

    def wait_for_log(self, text, count=1):
        wait_until(lambda: self.process.output.count(text) >= count, f"{text!r} in the log")

    def expect(self, *changes):
        """The next lines must be these (player, byte) pairs, and no others."""
        wait_until(lambda: len(self._new_lines()) >= len(changes), f"the changes {changes}")
        assert self._new_lines() == [line_of(*change) for change in changes]
        self._seen += len(changes)

    def expect_in_the_end(self, change):
        wait_until(lambda: self._new_lines()[-1:] == [line_of(*change)], f"the change {change}")
        self._seen += len(self._new_lines())

    def _new_lines(self):
        lines = [line for line in self.process.output.splitlines() if line[:1].isdigit()]
        return lines[self._seen:]


def line_of(player, byte):
    return f"{player} {byte:08b}"


@contextlib.contextmanager
def watching(guest, variables=""):
    with guest.start(f"KMSVGA_VERBOSE=1 {variables} kmsvga pads") as process:
        guest.wait_until(f"test $(ls /proc/{process.pid}/task | wc -l) = 2")
        yield Pads(process)


@contextlib.contextmanager
def usb(guest, driver):
    guest.qmp("device_add", driver=driver, id=driver)
    try:
        yield
    finally:
        guest.qmp("device_del", id=driver)
        guest.wait_until("! grep -q 'QEMU USB' /proc/bus/input/devices")


@contextlib.contextmanager
def console_reader(guest, tty="tty1"):
    """Stands for the shell underneath."""
    with guest.start(f"exec </dev/{tty}; stty raw -echo; cat") as process:
        guest.wait_until(f"grep -q ^cat /proc/{process.pid}/cmdline")
        yield process


def taps(player, *bits):
    return [change for bit in bits for change in ((player, bit), (player, 0))]


def test_pads_of_every_kind_work_as_they_are_plugged_in(guest, devices):
    # On arm64 there is no /dev/input until the first of them comes.
    cases = {
        "xbox360": (["ABS_Z=3", "ABS_X=-3000", "ABS_HAT0Y=-1 BTN_SOUTH=1"], UP | B1),
        "ds4": (["ABS_RZ=255", "ABS_X=255 BTN_EAST=1"], RIGHT | B2),
        "dragonrise": (["ABS_Z=0", "ABS_Y=255 BTN_THUMB2=1"], DOWN | B3),
        "xin-mo": (["ABS_X=-2 BTN_TOP=1"], LEFT | B4),
        "ibuffalo": (["ABS_Y=0"], UP),
        "sn30": (["ABS_HAT0X=1 BTN_SOUTH=1"], RIGHT | B1),
        "picade": (["KEY_DOWN=1 KEY_LEFTALT=1"], DOWN | B2),
    }
    with watching(guest) as pads:
        devices("plug motion ds4-motion", "plug touch ds4-touchpad", "send motion ABS_X=-32000")
        pads.wait_for_log("ignored: a motion sensor")
        pads.wait_for_log("ignored: a touchpad")
        for model, (reports, byte) in cases.items():
            before = pads.process.output.count(", player")
            devices(f"plug pad {model}")
            pads.wait_for_log(", player", before + 1)
            devices(*(f"send pad {report}" for report in reports))
            pads.expect((1, byte))
            devices("unplug pad")
            pads.expect_in_the_end((1, 0))


def test_awkward_pads_need_no_configuration(guest, devices):
    cases = {
        "thrustmaster": {"BTN_TR2": "start", "BTN_TL2": "select", "BTN_WEST": "l", "BTN_Z": "r"},
        "ps3-stick": {"BTN_TR2": "start", "BTN_TL2": "select"},
        "xbox-one-s": {"BTN_START": "start", "KEY_BACK": "select"},
        "switch-pro": {"BTN_WEST": "b3", "BTN_NORTH": "b4"},
        "wii-classic": {"KEY_UP": "up", "KEY_NEXT": "start", "KEY_PREVIOUS": "select"},
        "handheld": {"BTN_TRIGGER_HAPPY1": "select", "BTN_TRIGGER_HAPPY2": "start"},
    }
    devices("plug lights asrock-lights usb-1/input0")
    expected = []
    with watching(guest, "KMSVGA_RECORD=/tmp/awkward") as pads:
        for count, (model, controls) in enumerate(cases.items(), 1):
            devices(f"plug pad {model} usb-2/input0")
            pads.wait_for_log(", player 1", count)
            for code, control in controls.items():
                devices(f"tap pad {code}")
                expected.append(control)
                guest.wait_until(f"test $(grep -c p.= /tmp/awkward) -ge {len(expected)}")
            devices("unplug pad")
        assert "mapped by SDL's database" in pads.process.output
    assert re.findall(r" p1=(\S+)", guest.read_text("/tmp/awkward")) == expected


def test_a_stick_comes_back_as_rumble_and_all_of_it_replays(guest, devices):
    devices("plug pad xbox360", "plug keys keyboard", "plug screen touch-screen")
    with guest.start("KMSVGA_MODE=640x480 KMSVGA_RECORD=/tmp/echo echo-pad") as game:
        game.wait_for_output("^pad=1,Microsoft X-Box 360 pad ")
        devices("send pad ABS_RX=16384 ABS_RY=-32768 ABS_RZ=255")
        game.wait_for_output("stick=16384,-32767")
        devices.wait_for_output("^rumble 16384 32767 0$")
        devices("send pad ABS_RX=0 ABS_RY=0 ABS_RZ=0")
        devices.wait_for_output("^rumble off$")

        devices("send screen ABS_X=1003 ABS_Y=3003 BTN_TOUCH=1")
        game.wait_for_output("pointer=80,150,1,1")
        devices("tap pad BTN_MODE")
        game.wait_for_output("flags=5")
        devices("send keys KEY_LEFTCTRL=1 KEY_C=1")
        game.wait_for_output("held=00 .* c=1")
        devices("send keys KEY_LEFTCTRL=0 KEY_C=0", "unplug pad")
        game.wait_for_output("^pad=0, .* c=0")
        devices("tap keys KEY_ESC")
        played = game.wait()
    assert played.status == 0
    replayed = guest.run("KMSVGA_BACKEND=headless KMSVGA_REPLAY=/tmp/echo echo-pad")
    assert replayed.stdout.splitlines() == played.stdout.splitlines()


@pytest.mark.parametrize("kiosk", ["yes", "no"])
def test_ctrl_c_ends_a_game_unless_in_a_kiosk(guest, devices, kiosk):
    devices("plug keys keyboard")
    with guest.start(f"KMSVGA_MODE=640x480 KMSVGA_IN_KIOSK={kiosk} echo-pad") as game:
        game.wait_for_output("^pad=")
        devices("send keys KEY_LEFTCTRL=1 KEY_C=1")
        if kiosk == "yes":
            game.wait_for_output("c=1")
        else:
            assert "c=1" not in game.wait().stdout


def test_twins_go_by_port_and_keep_their_players(guest, devices):
    devices("plug right dragonrise usb-1.10/input0", "plug left dragonrise usb-1.2/input0")
    with watching(guest) as pads:
        for side, player in ("left", 1), ("right", 2):
            devices(f"tap {side} BTN_TRIGGER")
            pads.expect(*taps(player, B1))
        devices("unplug left", "unplug right", "plug right dragonrise usb-1.10/input0",
                "send right BTN_THUMB=1")
        pads.expect((2, B2))


def test_an_overflow_keeps_the_state_and_the_taps_after_it(guest, devices):
    devices("plug pad xbox360")
    with watching(guest) as pads:
        devices("send pad BTN_WEST=1")
        pads.expect((1, B4))
        pads.process.signal("STOP")
        noise = [f"send pad ABS_RX={step * 100}" for step in range(1, 81)]
        devices("send pad BTN_WEST=0 BTN_EAST=1", *noise, "tap pad BTN_SOUTH")
        pads.process.signal("CONT")
        pads.expect((1, B4 | B1), (1, B4), (1, B2))


def test_the_configuration_and_the_database_map_pads(guest, devices):
    guest.write("/etc/kmsvga/gamecontrollerdb.txt",
                "03000000830500006020000010010000,Pad,a:b1,b:b0,platform:Linux,\n")
    guest.write("/etc/kmsvga/kmsvga.ini", "[pad cabinet]\nid = 16c0:05e1\nplayer = 3\n"
                "p2.left = -abs_z\n")
    devices("plug twin xin-mo", "plug pad ibuffalo")
    with watching(guest) as pads:
        devices("send twin ABS_X=1 ABS_Z=-1")
        pads.expect((3, RIGHT), (4, LEFT))
        devices("tap pad BTN_THUMB")
        pads.expect(*taps(1, B1))


def test_the_user_is_told_of_unreadable_nodes_and_merged_twins(guest, devices):
    devices("plug twin xin-mo")
    assert "usbhid.quirks=0x16c0:0x05e1:0x40" in guest.run("KMSVGA_FRAMES=1 kmsvga pads").stderr
    with guest.start("su player -c 'exec kmsvga pads'") as process:
        process.wait_for_output("cannot read /dev/input/event0.*usermod -aG input")
        guest.run("chmod a+r /dev/input/event*")

        def pressed():
            devices("tap twin BTN_TRIGGER")
            return "1 00001000" in process.output

        wait_until(pressed, "the pad, once it may be read")


def test_a_usb_keyboard_plays_and_the_console_hears_nothing(guest):
    with console_reader(guest) as console:
        with watching(guest) as pads, usb(guest, "usb-kbd"):
            pads.wait_for_log("USB Keyboard): keyboard")
            for key in "up", "ctrl", "alt", "spc", "shift", "g":
                guest.tap(key)
            pads.expect(*taps(1, UP, B1, B2, B3, B4), *taps(2, RIGHT))
            guest.key_down("ctrl", "c")
            assert pads.process.wait().status == 0
            guest.key_up("c", "ctrl")
            guest.tap("m")
            console.wait_for_output("m")
        assert console.output == "m"


def test_a_key_that_is_down_at_the_start_does_not_stick_in_the_console(guest, devices):
    devices("plug keys keyboard", "send keys KEY_LEFTSHIFT=1")
    with console_reader(guest) as console:
        with watching(guest) as pads:
            pads.wait_for_log("Test Keyboard): keyboard")
            devices("send keys KEY_LEFTSHIFT=0", "tap keys KEY_SPACE")
            pads.expect(*taps(1, B3))
        devices("tap keys KEY_M")
        assert console.wait_for_output("(?i)m")[0] == "m"


def test_a_game_lets_go_of_the_keyboard_on_another_console(guest, devices):
    devices("plug keys keyboard")
    game = guest.start("KMSVGA_MODE=640x480 KMSVGA_RECORD=/tmp/play kmsvga pads --map")
    guest.wait_until("test -s /tmp/play")
    home = guest.read_text("/sys/class/tty/tty0/active").strip()
    with console_reader(guest, "tty9") as console:
        devices("send keys KEY_LEFTCTRL=1 KEY_LEFTALT=1", "tap keys KEY_F9")
        guest.wait_until("grep -q tty9 /sys/class/tty/tty0/active")
        devices("send keys KEY_LEFTCTRL=0 KEY_LEFTALT=0")
        wait_until(lambda: devices("tap keys KEY_M") or "m" in console.output, "a key on tty9")
    guest.run(f"chvt {home.removeprefix('tty')}")
    wait_until(lambda: devices("tap keys KEY_N") or "down=n" in guest.read_text("/tmp/play"),
               "a key in the game")
    devices("tap keys KEY_ESC")
    assert game.wait().status == 0
    assert "down=m" not in guest.read_text("/tmp/play")


def test_typing_and_the_mouse_are_recorded_and_replayed(guest, devices):
    devices("plug keys keyboard", "plug mouse mouse")
    with watching(guest, "KMSVGA_RECORD=/tmp/tape") as pads:
        pads.wait_for_log("Test Mouse): mouse")
        devices("send mouse REL_X=20 REL_Y=8 BTN_LEFT=1", "send keys KEY_LEFTSHIFT=1 KEY_H=1")
        guest.wait_until("grep -q repeat=h:U+0048 /tmp/tape")
        pads.process.stop("KILL")
    assert "buttons=left pointer=10,4 motion=20,8" in guest.read_text("/tmp/tape")
    assert guest.run("KMSVGA_REPLAY=/tmp/tape kmsvga pads").stdout == "1 00000001\n"


def test_typing_follows_the_console_keymap(guest, devices):
    # Busybox's format: a mark, a flag for each of 256 tables, then 128 entries for each table.
    guest.run("dumpkmap >/tmp/us")
    layout = bytearray(guest.read("/tmp/us"))
    key_semicolon, letter_o_umlaut = 39, 0x0bf6
    struct.pack_into("<H", layout, len("bkeymap") + 256 + 2 * key_semicolon, letter_o_umlaut)
    guest.write("/tmp/german", bytes(layout))
    guest.run("loadkmap </tmp/german")
    devices("plug keys keyboard")
    with watching(guest, "KMSVGA_RECORD=/tmp/typed"):
        devices("tap keys KEY_SEMICOLON")
        guest.wait_until("grep -q down=semicolon:U+00F6 /tmp/typed")


def test_the_wizard_maps_one_of_two_twins(guest, devices):
    devices("plug left dragonrise usb-1/input0", "plug right dragonrise usb-2/input0")
    wizard = guest.start("XDG_CONFIG_HOME=/tmp/config KMSVGA_MODE=640x480 kmsvga pads --map")
    guest.wait_for_screen(lambda picture: WIZARD_PAD in picture.colours())
    directions = [f"send right {axis}={value}" for axis in ("ABS_RZ", "ABS_Z")
                  for value in (0, 127, 255, 127)]
    buttons = "BTN_BASE6 BTN_BASE5 BTN_BASE4 BTN_BASE3 BTN_TRIGGER BTN_THUMB"
    devices("tap right BTN_TOP", *directions, f"tap right {buttons}",
            "tap right BTN_BASE6 BTN_BASE6", "tap right BTN_BASE6")
    assert wizard.wait().status == 0
    with watching(guest, "XDG_CONFIG_HOME=/tmp/config") as pads:
        devices("tap right BTN_TRIGGER BTN_BASE6", "send right ABS_Z=0")
        pads.expect(*taps(2, B1), (2, LEFT))
        devices("tap left BTN_TRIGGER")
        pads.expect(*taps(1, B1))


def test_the_launcher_offers_the_wizard_to_a_pad_with_no_start(guest, devices):
    devices("plug pad two-buttons")
    with guest.start("KMSVGA_MODE=640x480 KMSVGA_VERBOSE=1 kmsvga launch") as launcher:
        launcher.wait_for_output("no Start or no Select")
        devices("tap pad BTN_TRIGGER")
        guest.wait_for_screen(lambda picture: WIZARD_PAD in picture.colours())
        devices("tap pad BTN_TRIGGER")
        guest.wait_for_screen(lambda picture: WIZARD_QUESTION in picture.colours())
        assert "starting " not in launcher.output


def test_a_pad_plays_the_real_game_on_kms(guest, devices):
    def last_frame_of(tape):
        guest.write("/tmp/tape", tape)
        guest.run("KMSVGA_BACKEND=headless KMSVGA_CPU=portable KMSVGA_REPLAY=/tmp/tape"
                  " KMSVGA_SCREENSHOT=/tmp/replayed.png kmsvga play")
        return guest.read("/tmp/replayed.png")

    devices("plug pad xbox360")
    with guest.start("KMSVGA_MODE=640x480 KMSVGA_RECORD=/tmp/run KMSVGA_STATS=/tmp/stats"
                     " KMSVGA_SCREENSHOT=/tmp/played.png kmsvga play") as game:
        guest.wait_until("test -s /tmp/run")
        devices("tap pad BTN_START", "send pad ABS_HAT0Y=-1 BTN_SOUTH=1")
        guest.wait_until("awk '/p1=up.b1$/ { ticks += $1 } END { exit ticks < 90 }' /tmp/run")
        assert len(guest.screendump().colours()) > 16
        assert game.stop().status == 0

    stats = json.loads(guest.read("/tmp/stats"))
    assert (stats["backend"], stats["cpu"]) == ("kms", VECTOR_TIER[guest.arch])
    played, tape = guest.read("/tmp/played.png"), guest.read_text("/tmp/run")
    assert last_frame_of(tape) == played
    assert last_frame_of(tape.replace("up+b1", "b1")) != played
