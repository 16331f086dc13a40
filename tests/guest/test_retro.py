"""Debian's NES core and a free game for it, on a real kernel's KMS and evdev."""

from pathlib import Path

import pytest

from rig import wait_until

CORE = Path("/usr/lib/x86_64-linux-gnu/libretro/nestopia_libretro.so")
GAME = Path("/usr/share/nes/efp.nes")
STATE = "/tmp/kmsvga/retro/efp.nes/nestopia.state"
RETRO = ("XDG_STATE_HOME=/tmp KMSVGA_MODE=640x480 KMSVGA_SOUND_DEVICE=none KMSVGA_RESUME=never "
         f"kmsvga retro {GAME}")


@pytest.fixture(scope="module")
def guest(boot):
    if not (CORE.exists() and GAME.exists()):
        pytest.skip("needs libretro-nestopia for amd64, and efp")
    guest = boot(devices=["bochs-display"], modules=["bochs", "evdev"],
                 files={CORE: CORE, GAME: GAME})
    if guest.run("kmsvga retro --help", check=False).status != 0:
        pytest.skip("built without retro")
    guest.wait_for_path("/dev/dri/card0")
    return guest


def shows_the_court(picture):
    """A white wall above and below a black field."""
    return picture.size == (640, 480) and \
        [min(picture.pixel(320, y)) > 200 for y in (6, 60, 474)] == [True, False, True]


def test_a_replay_ends_on_the_same_picture_as_headless(guest):
    guest.write("/tmp/efp.replay", "kmsvga replay 1\n80\n10 p1=up\n")
    for backend in "kms", "headless":
        guest.run(f"KMSVGA_BACKEND={backend} KMSVGA_REPLAY=/tmp/efp.replay "
                  f"KMSVGA_SCREENSHOT=/tmp/{backend}.png {RETRO}")
    assert guest.read("/tmp/kms.png") == guest.read("/tmp/headless.png")


def test_the_game_shows_and_keys_save_and_load_a_state(guest):
    game = guest.start(RETRO)
    guest.wait_for_screen(shows_the_court)
    guest.tap("f2")
    guest.wait_for_path(STATE)
    game.stop("TERM")

    guest.run(f"truncate -s 10 {STATE}")
    game = guest.start(RETRO)
    guest.wait_for_screen(shows_the_court)
    guest.tap("f4")
    game.wait_for_output("nestopia.state: damaged")
    guest.tap("esc")
    wait_until(lambda: not game.running)
