"""KMS and the console on an adapter whose screen QEMU can show: bochs, or virtio-gpu on arm64."""

import itertools
import operator
import random
import signal
import uuid
import zlib

import pytest

from display_scene import (ADAPTER, H, W, Scene, command, drawn, expected, from_xrgb, placed,
                           shows, turned)
from rig import wait_until

STATUS = "/sys/class/drm/card*-Virtual-1/status"
AS_PLAYER = "su player -c 'exec {}'"
AS_PLAYER_ON_TTY1 = "setsid sh -c 'exec </dev/tty1; exec su player -c \"exec {}\"'"
HOTPLUG = f"echo change {uuid.UUID(int=0)} HOTPLUG=1 | tee /sys/class/drm/card?/uevent"
HEAP_SLACK = 2048  # Bytes: about 20 for each fault of the soak.


@pytest.fixture(scope="module")
def machine(boot, arch):
    device, driver = ADAPTER[arch]
    with boot(arch, devices=[device, "virtio-keyboard-pci"],
              modules=[driver, "evdev", "virtio_input", "uinput"], programs=["display-scene"],
              kernel_args=[f"video=Virtual-1:{W}x{H}", "vt.global_cursor_default=0"]) as guest:
        guest.run("sed -i '/^video\\|^input/s/$/player/' /etc/group; chown player /dev/tty1")
        # It stands in for a shell: a tty that nobody has open drops what is typed.
        guest.start("sleep 9999 0>/dev/tty1 3>/dev/tty2")
        yield guest


@pytest.fixture
def guest(machine):
    """With tty1 in front, and the nodes as udev would leave them."""
    machine.run("chgrp video /dev/dri/* /dev/fb0; chgrp input /dev/input/event*;"
                "chmod 660 /dev/dri/* /dev/fb0 /dev/input/event*; chvt 1")
    return machine


def write_on_console(guest, tty="tty1"):
    """Turns a text console red."""
    guest.run(f"printf '\\033[41m\\033[2J' >/dev/{tty}")


def shows_text_console(guest):
    guest.wait_for_screen(lambda screen: screen.pixel(W // 2, H // 2) == (170, 0, 0))


def console_works(guest):
    """It is drawn, it takes keys, and it can be left."""
    write_on_console(guest)
    shows_text_console(guest)
    guest.tap("k")
    guest.tap("ret")
    assert guest.run("timeout 30 head -n1 /dev/tty1").stdout == "k\n"
    guest.run("chvt 2; chvt 1")


def unbind(guest):
    """Returns the command that binds the adapter again."""
    driver = {"amd64": "pci/drivers/bochs-drm", "arm64": "virtio/drivers/virtio_gpu"}[guest.arch]
    device = guest.run(f"cd /sys/bus/{driver}; ls -d [0v]*").stdout.strip()
    guest.run(f"echo {device} >/sys/bus/{driver}/unbind")
    return f"echo {device} >/sys/bus/{driver}/bind"


def test_the_screen_is_the_scaled_frame(guest):
    with Scene(guest, fit=None) as scene:
        scene.ask(f"reference {W} {H}")
        shows(guest, from_xrgb(guest.read(f"{scene.folder}/reference")))
        scene.ask("size 320 240")
        shows(guest, placed(drawn((320, 240)), (0, 0, W, H)))
        assert scene.ask()["mode_sets"] == 1
        scene.wait_for_more("ticks", 70)
        assert "waiting" not in scene.process.output, "the check each second found a false fault"


@pytest.mark.parametrize("legacy", ["no", "yes"])
def test_every_kind_of_change_reaches_the_screen(guest, legacy):
    with Scene(guest, legacy_kms=legacy) as scene:
        shows(guest, expected())
        assert ("legacy" if legacy == "yes" else "atomic") in scene.process.output
        for mark in 9, 0, 9:
            scene.ask(f"mark {mark}")
            shows(guest, expected(mark=mark))
        scene.ask("format 1")
        scene.ask("border 0x102030")
        shows(guest, expected(mark=9, border=b"\x10\x20\x30"))
        scene.wait_for_more("flips")


def test_rotation_and_margins(guest):
    with Scene(guest, rotation=90, margins="100, 80, 140, 80", fit="stretch"):
        shows(guest, placed(turned(drawn()), (100, 80, 400, 320)))


@pytest.mark.parametrize("death", ["exit", "TERM", "SEGV", "KILL"])
def test_the_console_is_back_after(guest, death):
    with Scene(guest) as scene:
        shows(guest, expected())
        assert scene.ask()["childless"]
        if death == "exit":
            guest.tap("esc")
            result = scene.process.wait()
        else:
            scene.ask("mute")
            result = scene.stop(death)
    graceful = death in ("exit", "TERM")
    assert result.status == (0 if graceful else 128 + signal.Signals[f"SIG{death}"])
    console_works(guest)


def test_a_guardian_that_is_killed_is_replaced(guest):
    def guardian():
        return guest.run(f"cat /proc/{scene.pid}/task/*/children").stdout.strip()

    with Scene(guest) as scene:
        first = guardian()
        guest.run(f"kill -KILL {first}")
        wait_until(lambda: guardian() not in ("", first), "a new guardian")
        scene.wait_for_more("flips")
        scene.stop("KILL")
    console_works(guest)


def test_a_vt_switch_mends_the_console_if_the_guardian_dies_too(guest):
    with Scene(guest) as scene:
        guest.run(f"kill -STOP {scene.pid}; kill -KILL $(cat /proc/{scene.pid}/task/*/children)")
        scene.stop("KILL")
    guest.tap("ctrl", "alt", "f2")
    guest.wait_until("grep tty2 /sys/class/tty/tty0/active")
    guest.run("chvt 1")
    console_works(guest)


def test_ctrl_c_ends_a_game_that_has_hung(guest):
    def hang():
        guest.run(f"echo hang >{scene.folder}/in")
        scene.process.wait_for_output("^hung$")
        guest.key_down("ctrl", "c")
        # The handler takes itself off once it has run.
        guest.wait_until(f"grep -q '^SigCgt:.*[014589cd]$' /proc/{scene.pid}/status")
        guest.key_up("c", "ctrl")

    def killed_by_ctrl_c():
        guest.key_down("ctrl", "c")
        running = scene.process.running
        guest.key_up("c", "ctrl")
        return not running

    with Scene(guest) as scene:
        hang()
        guest.run(f"touch {scene.folder}/wake")
        assert scene.process.wait().status == 0, "a game that was only slow ends in good order"
    with Scene(guest) as scene:
        hang()
        wait_until(killed_by_ctrl_c, "the game's end")
        assert scene.process.wait().status == 128 + signal.SIGKILL
    guest.tap("ctrl", "u")  # Rubs out any C that was typed after the end.
    console_works(guest)


def test_game_keys_never_reach_the_shell(guest):
    with Scene(guest) as scene:
        guest.tap("x")
        guest.tap("ret")
        scene.process.wait_for_output("^key 28 ")
    console_works(guest)


@pytest.mark.parametrize("launcher", ["exec {}", AS_PLAYER_ON_TTY1, AS_PLAYER],
                         ids=["root over SSH", "user on a VT", "user over SSH"])
def test_a_vt_switch_and_a_kill(guest, launcher):
    with Scene(guest, launcher) as scene:
        shows(guest, expected())
        write_on_console(guest, "tty2")
        if launcher == AS_PLAYER:
            guest.run("chvt 2")
        else:
            guest.tap("ctrl", "alt", "f2")
        shows_text_console(guest)
        scene.wait_for(focused=False)
        scene.wait_for_more("ticks")
        guest.tap("ctrl", "alt", "f1")
        shows(guest, expected())
        scene.wait_for(focused=True)
        assert scene.ask()["mode_sets"] > 1
        scene.stop("KILL")
    console_works(guest)


def test_refusals_say_which_and_what_to_do(guest):
    def refusal(launcher="{}", **settings):
        result = guest.run(launcher.format(command(frames=1, **settings)), check=False)
        assert result.status == 1
        return result.stderr

    with Scene(guest):
        assert "another program is DRM master of /dev/dri/card" in refusal()
        assert "another program is DRM master" in guest.run("kmsvga doctor").stdout
        shows(guest, expected())
    assert "only: Virtual-1" in refusal(connector="HDMI-A-1")
    assert "640x480@" in refusal(mode="123x456")
    guest.run("chgrp root /dev/dri/*")
    assert "usermod -aG video" in refusal(AS_PLAYER)
    assert "usermod -aG video" in guest.run(AS_PLAYER.format("kmsvga doctor")).stdout


def test_a_monitor_that_is_absent_or_unplugged(guest):
    guest.run(f"echo off | tee {STATUS}")
    with Scene(guest) as scene:
        scene.process.wait_for_output("no monitor is connected to Virtual-1")
        for notice in HOTPLUG, "true":
            guest.run(f"echo detect | tee {STATUS}; {notice}")
            scene.wait_for(connector="Virtual-1")
            shows(guest, expected())
            guest.run(f"echo off | tee {STATUS}; {notice}")
            scene.wait_for(connector="")
    guest.run(f"echo detect | tee {STATUS}")


@pytest.mark.parametrize("legacy", ["no", "yes"])
def test_dpms_and_a_flip_that_never_completes(guest, legacy):
    with Scene(guest, legacy_kms=legacy) as scene:
        scene.ask("dpms")
        scene.process.wait_for_output("refused a page flip")
        scene.wait_for_more("flips")
        scene.ask("lose-flip")
        scene.process.wait_for_output("a page flip did not complete")
        scene.ask("mark 9")
        shows(guest, expected(mark=9))


def test_a_driver_that_is_unbound_and_bound_again(guest):
    with Scene(guest) as scene:
        bind = unbind(guest)
        scene.wait_for(connector="")
        assert "KMSVGA_BACKEND=headless" in guest.run(command(), check=False).stderr
        guest.run(bind)
        shows(guest, expected())
    bind = unbind(guest)
    with Scene(guest, wait_for_display="yes"):
        guest.run(bind)
        shows(guest, expected())
    console_works(guest)


def test_a_launcher_lends_the_screen_and_no_text_shows(guest):
    write_on_console(guest)
    with Scene(guest) as launcher:
        launcher.ask("mark 9")
        shows(guest, expected(mark=9))
        launcher.ask("lend 1")
        assert guest.screendump() == expected(mark=9)
        with Scene(guest, shared_vt="yes") as game:
            shows(guest, expected())
            write_on_console(guest, "tty2")
            guest.run("chvt 2")
            shows_text_console(guest)
            guest.run("chvt 1")
            shows(guest, expected())
        launcher.ask("lend 0")
        shows(guest, expected(mark=9))

        launcher.ask("lend 1")
        with Scene(guest, shared_vt="yes") as game:
            game.stop("KILL")
        assert (170, 0, 0) not in guest.screendump().colours()
        launcher.ask("lend 0")
        shows(guest, expected(mark=9))


def test_fbdev_on_the_same_adapter(guest):
    with Scene(guest, backend="fbdev") as scene:
        shows(guest, expected())
        assert "one page" in scene.process.output
        guest.run("chvt 2; chvt 1")
        scene.ask("mark 9")
        shows(guest, expected(mark=9))
    console_works(guest)


def test_the_doctor_reports_and_its_test_card_saves(guest):
    report = guest.run("KMSVGA_MODE=800x600 kmsvga doctor").stdout
    for fact in ("Virtual-1: connected", "1 primary (XR24", "at 800x600@", "paced by a timer",
                 "scaling: by the CPU", "/dev/fb0", "Virtio Keyboard"):
        assert fact in report

    with guest.start("XDG_CONFIG_HOME=/tmp/card kmsvga doctor --test-card") as card:
        guest.wait_for_screen(lambda screen: screen.pixel(0, 0) == (255, 255, 255))
        guest.tap("down")
        guest.key_down("right")
        guest.wait_for_screen(lambda screen: screen.pixel(0, 0) == (0, 0, 0))
        guest.key_up("right")
        guest.tap("ctrl")
        assert card.wait().status == 0
    saved = guest.read_text("/tmp/card/kmsvga/kmsvga.ini")
    assert ", 0, 0, 0" in saved and "margins = 0" not in saved


def test_a_soak_of_faults_leaks_nothing(guest):
    def usage():
        """Descriptors, mapped buffers and bytes of heap, once the screen and the pad are back."""
        wait_until(lambda: scene.process.output.count("(Test pad): pad")
                   > scene.process.output.count("(Test pad): unplugged"), "the pad")
        scene.wait_for(connector="Virtual-1", focused=True)
        scene.wait_for_more("flips")
        counts = guest.run(f"cd /proc/{scene.pid}; ls fd | wc -l; grep -c ' rw-s ' maps").stdout
        return *map(int, counts.split()), scene.ask()["heap"]

    def is_flat():
        now = usage()
        print("before", before, "now", now)
        return now[:2] == before[:2] and now[2] <= before[2] + HEAP_SLACK

    def plug_pad():
        scene.ask("replug-pad")

    def switch_vt():
        guest.run("chvt 2; chvt 1")

    def rebind():
        guest.run(unbind(guest))

    def replug_monitor():
        guest.run(f"for state in off detect; do echo $state | tee {STATUS}; {HOTPLUG}; done")

    faults = [plug_pad, switch_vt, rebind, replug_monitor]
    # Without malloc's cache of freed blocks, the heap's size is exact.
    with Scene(guest, "GLIBC_TUNABLES=glibc.malloc.tcache_count=0 {}") as scene:
        plug_pad()
        before = usage()
        for fault in random.Random(7).choices(faults, weights=[4, 4, 1, 2], k=100):
            fault()
        shows(guest, expected())
        wait_until(is_flat, "usage to be as it was", interval=1)


def vkms_shows(guest, picture):
    """vkms takes a CRC of what its planes compose, in 16 bits a channel."""
    pixels = bytearray(b"\xff" * (W * H * 8))
    for channel in range(3):
        pixels[2 + 2 * channel::8] = pixels[3 + 2 * channel::8] = picture.rgb[channel::3]
    crc = zlib.crc32(pixels, 0xffffffff) ^ 0xffffffff
    guest.wait_until("head -n1 $(dirname /sys/kernel/debug/dri/?/vkms_config)/crtc-0/crc/data"
                     f" | grep {crc:#010x}")


def test_the_plane_scales_where_it_can(guest):
    guest.modprobe("vkms scaling=1")
    with Scene(guest, connector="Virtual-2", fit="aspect") as scene:
        vkms_shows(guest, placed(placed(drawn(), (0, 0, 640, 400), (640, 400)), (0, 0, W, H)))
        assert "640x400 buffers, scaled by the plane" in scene.process.output
    with Scene(guest, connector="Virtual-2", fit="stretch", margins="20, 40") as scene:
        vkms_shows(guest, placed(drawn(), (20, 40, 600, 400)))
        assert "320x400 buffers, scaled by the plane" in scene.process.output
    with Scene(guest, connector="Virtual-2") as scene:
        scene.ask("size 160 100")
        scene.ask("border 0x102030")
        buffer = placed(drawn((160, 100)), (80, 30, 480, 300), (640, 360), b"\x10\x20\x30")
        vkms_shows(guest, placed(buffer, (0, 0, W, H)))
        assert "640x360 buffers, scaled by the plane" in scene.process.output
    assert "by the plane" in guest.run("KMSVGA_CONNECTOR=Virtual-2 kmsvga doctor").stdout


def test_a_16_bit_panel_on_its_side(boot):
    """cirrus is like an SPI panel: it prefers RGB565, has no vblank, and copies what changes."""
    def in_565(picture):
        masks = itertools.cycle([0xf8, 0xfc, 0xf8])
        return bytes(map(operator.and_, picture.rgb, masks))

    with boot(devices=["cirrus-vga"], modules=["cirrus"], programs=["display-scene"],
              kernel_args=[f"video=VGA-1:{W}x{H},panel_orientation=right_side_up"]) as guest:
        with Scene(guest, fit="stretch", margins="80, 120") as scene:
            for mark in 0, 9:
                scene.ask(f"mark {mark}")
                wanted = in_565(placed(turned(drawn(mark=mark)), (120, 80, 400, 320)))
                guest.wait_for_screen(lambda screen: in_565(screen) == wanted)
