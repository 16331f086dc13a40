"""kmsvga run with a vblank and a real evdev. The guest's clock counts its instructions, so the
host's load has no effect on the counts."""

import json

import pytest

from test_input import Devices


@pytest.fixture(scope="module")
def guest(boot):
    with boot(modules=["vkms", "evdev", "uinput"], programs=["sdl-probe2", "fake-device"],
              qemu_args=["-icount", "shift=1,sleep=off"],
              kernel_args=["video=Virtual-1:320x240@60"]) as guest:
        yield guest


@pytest.mark.parametrize("scene", ["unpaced", "synced", "synced_and_sleeping"])
def test_sixty_frames_take_sixty_vblanks(guest, scene):
    guest.run(f"KMSVGA_STATS=/tmp/stats kmsvga run sdl-probe2 {scene}")
    stats = json.loads(guest.read_text("/tmp/stats"))
    assert stats["backend"] == "kms" and 58 <= stats["ticks"] <= 68


def test_a_pad_is_one_controller_and_ctrl_c_ends_only_a_hung_game(guest):
    guest.run("mkfifo /tmp/commands")
    with guest.start("fake-device /tmp/commands") as process:
        devices = Devices(guest, process)
        devices("plug pad xbox360", "plug keys keyboard")
        with guest.start("kmsvga run sdl-probe2 controller") as game:
            game.wait_for_output("^added ")
            devices("tap pad BTN_SOUTH")
            devices.wait_for_output("^rumble 1000 2000 0$")
            devices.wait_for_output("^rumble off$")
            devices("send keys KEY_LEFTCTRL=1 KEY_C=1", "send keys KEY_C=0 KEY_LEFTCTRL=0",
                    "tap keys KEY_A", "unplug pad")
            game.wait_for_output("^removed$")
            game.wait_for_output("^text a$")
            lines = [line for line in game.stop().stdout.splitlines()
                     if not line.startswith(("up", "down", "text"))]
            assert lines == ["added Microsoft X-Box 360 pad", "pressed a", "removed", "quit"]
        with guest.start("kmsvga run sdl-probe2 hangs") as game:
            while "hung" not in game.output:
                devices("tap keys KEY_A")
            devices("sleep 1000", "send keys KEY_LEFTCTRL=1 KEY_C=1")
            assert "had hung" in game.wait().output
