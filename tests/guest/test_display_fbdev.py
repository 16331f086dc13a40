"""Frame buffers that are not KMS drivers: the firmware's with a palette, and the kernel's vfb."""

import pytest

from display_scene import H, W, Scene, expected, shows
from rig import Picture, wait_until


@pytest.fixture(scope="module")
def guest(boot):
    return boot("amd64", devices=["VGA"], kernel_args=["vga=0x301"], programs=["display-scene"])


def in_fixed_palette(picture):
    """With 3 bits of red, 3 of green and 2 of blue."""
    rgb = bytearray(picture.rgb)
    for channel, bits in enumerate([3, 3, 2]):
        levels = bytes((value >> 8 - bits) * 255 // (2**bits - 1) for value in range(256))
        rgb[channel::3] = rgb[channel::3].translate(levels)
    return Picture(W, H, bytes(rgb))


@pytest.mark.parametrize("depth", [16, 24, 32])
def test_true_colour_with_red_in_the_low_bits(guest, depth):
    def pack(red, green, blue):
        if depth == 16:
            return (red >> 3 | green >> 2 << 5 | blue >> 3 << 11).to_bytes(2, "little")
        return bytes([red, green, blue, 255][:depth // 8])

    picture = expected().rgb
    pixels = b"".join(map(pack, picture[0::3], picture[1::3], picture[2::3]))
    guest.run("rmmod vfb", check=False)
    guest.modprobe(f"vfb vfb_enable=1 videomemorysize=2000000 mode_option={W}x{H}-{depth}")
    with Scene(guest, fbdev="/dev/fb1"):
        wait_until(lambda: guest.read("/dev/fb1").startswith(pixels), "the frame")


def test_a_hardware_palette_until_a_kms_driver_takes_over(guest):
    if not guest.run("uname -r").stdout.startswith("6.1."):
        pytest.skip("under QEMU, the vesafb of Linux 6.12 offers no palette that can be set")
    with Scene(guest) as scene:
        assert scene.ask()["backend"] == "fbdev"
        shows(guest, expected())
        scene.ask("format 1")
        shows(guest, in_fixed_palette(expected()))
        guest.modprobe("bochs")
        scene.wait_for(backend="kms")
        shows(guest, expected())
