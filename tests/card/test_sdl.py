"""Cards with Debian's SDL games on them."""

import pytest

from cards import GIB, KEYBOARD, SAVES, Console
from rig import Pi, wait_until
from rig.host import ROOT, TRIPLET, call_script, capture
from test_sdl_console import DOOM, SOUND_CARD, assert_sounds, is_mesa, play_freedoom, speaker

pytestmark = pytest.mark.slow

OPTIONS = (*DOOM, "--add-module", "uinput")
# mov ah,3Ch; xor cx,cx; mov dx,10Bh; int 21h; int 20h: it makes the file SAVE\ONE, and ends.
SAVER = bytes.fromhex("b43c31c9ba0b01cd21cd20") + b"SAVE\\ONE\0"


def add_pad_maker(console, card, folder):
    program = folder / "fake-device"
    compiler = [f"{TRIPLET[card.arch]}-gcc"]
    root = "" if card.arch == "amd64" else call_script("cross_sysroot", card.arch)
    compiler += [f"--sysroot={root}/", f"-I{root}/usr/include/libevdev-1.0"]
    capture(*compiler, "-D_GNU_SOURCE", f"-I{ROOT}", f"-I{ROOT}/include",
            *(ROOT / f"tests/input/{name}.c" for name in ("fake_device", "devices")),
            "-levdev", "-o", program)
    console.write("/fake-device", program)
    console.run("chmod +x /fake-device")


def kernel_args(card):
    return [*card.kernel_args, *Console.KERNEL_ARGS, "KMSVGA_LOAD_MODULES=uinput",
            "KMSVGA_VERBOSE=yes"]


def test_a_pc_plays_doom_and_dos_and_keeps_what_they_save(card_for, tmp_path):
    game = tmp_path / "roms/dos/Phase 1b"  # The menu has it between Freedoom's two.
    (game / "SAVE").mkdir(parents=True)
    (game / "SAVER.COM").write_bytes(SAVER)
    card = card_for("pc", *OPTIONS, "--package", "dosbox", "--collection", tmp_path / "roms")
    assert not any(is_mesa(path.name) for path in card.system().rglob("*"))
    disk, sound = card.flash(tmp_path / "stick", 2 * GIB), tmp_path / "speaker.wav"
    with Console(card.kernel, card.image_with_shell(), arch="amd64",
                 qemu_args=[*disk.on_usb(), *speaker(sound)],
                 devices=["bochs-display", *KEYBOARD, *SOUND_CARD, "usb-storage,drive=stick"],
                 kernel_args=[*kernel_args(card), "KMSVGA_MODE=640x480"]) as console:
        console.wait_for_games()
        add_pad_maker(console, card, tmp_path)

        def listen_and_look():
            assert_sounds(sound)
            console.screendump(tmp_path / "doom.png")

        play_freedoom(console, listen_and_look)
        console.wait_until("grep -qs /dev/dri /proc/[0-9]*/maps")
        console.wait_for_serial("Phase 2 was left")

        saved = "'/home/kmsvga/folders/dos/Phase 1b/SAVE/ONE'"
        console.tap("left", seconds=0.2)
        wait_until(lambda: console.run(f"test -e {saved}", check=False).status == 0
                   or console.tap("ret", seconds=0.2), "DOSBox", timeout=300, interval=5)
        console.run("sync")
        (tmp_path / "log").write_text(console.serial)
    assert (disk.saves() / "folders/dos/Phase 1b/SAVE/ONE").exists()
    assert "key_fire" in capture("debugfs", "-R", "cat /chocolate-doom/default.cfg",
                                 disk.extract(SAVES))


def test_a_pis_plane_enlarges_doom(card_for, tmp_path):
    card = card_for("pi", *OPTIONS)
    pi = Pi(4, sd_card=card.flash(tmp_path / "sd", 2 * GIB).path)
    with Console(card.kernel, card.image_with_shell(), arch="arm64", board=pi, devices=KEYBOARD,
                 kernel_args=[*kernel_args(card), "KMSVGA_HANG_SECONDS=0"]) as console:
        console.wait_for_games()
        add_pad_maker(console, card, tmp_path)

        def check_the_plane():
            (plane,) = pi.display_list().planes
            print(f"\nDoom's plane: {plane.source} to {plane.place}")
            assert plane.place == (240, 0, 1440, 1080)
            width, height = plane.source[-2:]
            assert width % 320 == 0 and height % 200 == 0 and height < 1080
            pi.take_sound()  # The menu's sounds do not count.
            wait_until(lambda: any(frame.left.sample for frame in pi.take_sound()), "sound")
            console.screendump(tmp_path / "doom.png")

        play_freedoom(console, check_the_plane)
        console.wait_for_serial("Phase 2 was left")
        (tmp_path / "log").write_text(console.serial)
