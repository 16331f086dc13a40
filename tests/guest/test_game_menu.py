"""States from the in-game menu through a power cut and a power-off, on a boot image with Nestopia.
"""

from pathlib import Path
from shutil import which

import pytest

from rig import Machine
from rig.host import capture
from test_image import DISPLAY, KEYBOARD, disk, image_for, tap_until  # noqa: F401

RED, GREEN, BLUE = range(3)
B1, B2 = "ctrl", "alt"
SETTINGS = """
[display]
mode = 640x480
[game menu]
visitor_items = save, load, picture, remember
"""


def cartridge():
    """A blue screen, which B turns red and A green. Only the console's RAM knows which."""
    program = bytes.fromhex(
        "78 a912 8500"              # sei; colour = blue
        "2c0220 10fb"               # loop: wait for vblank
        "a901 8d1640 4a 8d1640"     # latch the pad
        "ad1640 4a 9004 a91a 8500"  # if A: colour = green
        "ad1640 4a 9004 a916 8500"  # if B: colour = red
        "a93f 8d0620 a200 8e0620"   # point at the backdrop
        "a500 8d0720"               # write the colour
        "8e0620 8e0620"             # point away from the palette
        "4c05c0")                   # jmp loop
    vectors = bytes.fromhex("00c0") * 3
    return b"NES\x1a\1\1".ljust(16, b"\0") + program.ljust(0x4000 - 6, b"\0") + vectors + \
        bytes(0x2000)


def hue_at(picture, x, y):
    pixel = picture.pixel(x, y)
    strongest = max(pixel)
    return pixel.index(strongest) if strongest > 110 and sorted(pixel)[1] < strongest - 40 else None


def plays(colour):
    return lambda picture: hue_at(picture, 320, 400) == colour


def is_on(row, thumbnail):
    """The menu's gold marker is on that row, and its picture has that colour."""
    return lambda picture: (picture.size == (640, 480) and picture.pixel(29, 86 + 22 * row)[0] > 240
                            and hue_at(picture, 480, 160) == thumbnail)


def press(machine, key, condition):
    machine.tap(key)
    machine.wait_for_screen(condition)


def paint(machine, key, colour):
    tap_until(machine, key, lambda: plays(colour)(machine.screendump()))


@pytest.mark.parametrize("arch", ["amd64"])
def test_states_outlast_a_power_cut_and_a_power_off(arch, disk, image_for, kernel_for,  # noqa: F811
                                                    tmp_path):
    if not any(Path("/usr/lib").glob("*/libretro/nestopia_libretro.so")) or not which("mcopy"):
        pytest.skip("needs libretro-nestopia and mtools")
    (tmp_path / "games").mkdir()
    (tmp_path / "games/paint.nes").write_bytes(cartridge())
    (tmp_path / "kmsvga.ini").write_text(SETTINGS)
    image = image_for(arch, "--games", tmp_path / "games", "--game", "paint",
                      "--config", tmp_path / "kmsvga.ini")

    def switch_on():
        return Machine(kernel_for(arch), image, qemu_args=["-no-shutdown", *disk],
                       devices=[DISPLAY[arch], *KEYBOARD, "virtio-blk-pci,drive=disk"],
                       kernel_args=["loglevel=6"])

    with switch_on() as machine:
        machine.wait_for_serial("init: saves go to")
        machine.wait_for_screen(plays(BLUE))
        paint(machine, B1, RED)
        press(machine, "f1", is_on(0, RED))
        press(machine, "down", is_on(1, RED))
        press(machine, B1, is_on(0, None))
        press(machine, "down", is_on(1, None))
        press(machine, B1, is_on(1, RED))
        machine.cut_power()

    with switch_on() as machine:
        machine.wait_for_screen(is_on(0, RED))
        # Start is no colour to the cartridge, so this one can only have come from the state.
        paint(machine, "ret", RED)
        paint(machine, B2, GREEN)
        press(machine, "f1", is_on(0, GREEN))
        press(machine, "up", is_on(3, GREEN))
        press(machine, B1, is_on(0, GREEN))
        machine.tap(B1, seconds=0.3)  # Square pixels, which leave the sides black.
        press(machine, "down", is_on(1, GREEN))
        press(machine, B2, is_on(3, GREEN))
        press(machine, "up", is_on(2, GREEN))
        press(machine, B1, is_on(0, None))
        press(machine, "down", is_on(1, RED))
        press(machine, "ret", plays(RED))
        assert hue_at(machine.screendump(), 30, 240) is None
        machine.tap("power")
        machine.wait_for_serial("reboot: Power down")

    (tmp_path / "kept").mkdir()
    capture("mcopy", "-s", "-i", tmp_path / "disk", "::*", tmp_path / "kept")
    kept = {path.name: path.read_bytes() for path in tmp_path.glob("kept/**/*") if path.is_file()}
    # The menu last opened on green, so red was kept as the game ended.
    assert kept["nestopia.resume.picture"] == kept["nestopia.state2.picture"] != b""
    assert b"fit = square" in kept["kmsvga.ini"]
