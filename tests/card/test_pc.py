"""The PC's stick, started from USB by UEFI firmware."""

import shutil
from pathlib import Path

import pytest

from cards import EFP, GAMES, GIB, KEYBOARD, MIB, SHOW_LOG, SLOW, Console, on_a_pc, score
from rig import Machine
from rig.host import ROOT
from rig.machine import KERNEL_ARGS
from test_image import is_rich, tap_until

OVMF = Path("/usr/share/OVMF")
ROM = "Pong (Européen).nes"


def uefi_pc(disk, display, secure=False):
    """The options of a Machine with fresh firmware settings, and that disk on USB."""
    kind = ".ms" if secure else ""
    settings = shutil.copy(OVMF / f"OVMF_VARS_4M{kind}.fd", disk.path.with_suffix(".vars"))
    arguments = ["-drive", f"if=pflash,format=raw,readonly=on,file={OVMF}/OVMF_CODE_4M{kind}.fd",
                 "-drive", f"if=pflash,format=raw,file={settings}", *disk.on_usb()]
    if secure:
        arguments += ["-M", "smm=on", "-global", "driver=cfi.pflash01,property=secure,value=on"]
        arguments += ["-action", "reboot=reset"]  # This firmware restarts once on fresh settings.
    return {"arch": "amd64", "qemu_args": arguments,
            "devices": [display, *KEYBOARD, "usb-storage,drive=stick,bootindex=0"]}


def add_kernel_args(card, disk, *words):
    """With those that the rig gives any kernel, which keep it going on a busy host."""
    name, words = "EFI/debian/grub.cfg", ["console=ttyS0", *KERNEL_ARGS, *words]
    last = card.kernel_args[-1]
    text = (card.boot / name).read_text().replace(last, " ".join([last, *words]))
    disk.put_boot_file(name, text.encode())


def is_menu(picture):
    """The firmware's logo has few colours, and leaves the left of the screen black."""
    return is_rich(picture) and any(picture.pixel(picture.width // 5, picture.height // 2))


def hero_is_at_the_start(picture):
    """In the tutorial's game he is yellow, on dark green."""
    red, _, blue = picture.pixel(186, 83)
    return red > 200 and blue < 150


def test_games_that_are_copied_on_play_and_their_saves_outlast_a_power_cut(card_for, tmp_path):
    card = card_for("pc")
    disk = card.flash(tmp_path / "stick", 8 * GIB)

    # With only the firmware's frame buffer, as on most graphics cards.
    add_kernel_args(card, disk, SHOW_LOG)
    with Machine(**uefi_pc(disk, "ramfb")) as machine:
        machine.wait_for_serial("init: games are in /media/sda4", timeout=SLOW)
        machine.wait_for_screen(is_menu)
        machine.cut_power()
    start, size = disk.extent(GAMES)
    assert start < card.path.stat().st_size + 4 * MIB and start + size == 8 * GIB

    ports = tmp_path / "ports"
    shutil.copytree(ROOT / "examples/tutorial", ports)
    card.compile(ports / "gems.c", ports / "gems")
    card.compile(ROOT / "tests/image/tally.c", ports / "tally")
    with on_a_pc(disk, tmp_path) as pc:
        pc.run("cd /mnt && test -d bios -a -d roms/nes -a -s README.txt -a -s kmsvga.ini")
        pc.run("sed -i 's/^;visitor_items/visitor_items/' /mnt/kmsvga.ini")
        pc.write(f"/mnt/roms/nes/{ROM}", EFP)
        for file in ports.iterdir():
            pc.write(f"/mnt/roms/ports/{file.name}", file)

    disk.put_boot_file("kmsvga.img", card.image_with_shell().read_bytes())
    add_kernel_args(card, disk, *Console.KERNEL_ARGS)
    with Console(None, None, **uefi_pc(disk, "bochs-display")) as console:
        console.wait_for_games()
        console.play("tally")
        best = score(console)
        console.leave()

        console.play(ROM)
        state = f"/home/kmsvga/retro/{ROM}/nestopia.state"
        tap_until(console, "f2", lambda: console.run(f"test -e '{state}'", check=False).status == 0)
        console.leave()
        saved = console.read(state)

        console.play("gems")
        console.wait_for_screen(hero_is_at_the_start)
        console.key_down("right")
        console.wait_for_screen(lambda picture: not hero_is_at_the_start(picture))
        console.cut_power()

    assert (disk.saves() / f"retro/{ROM}/nestopia.state").read_bytes() == saved
    with Console(card.kernel, card.image_with_shell(), arch="amd64", qemu_args=disk.on_usb(),
                 devices=["bochs-display", *KEYBOARD, "usb-storage,drive=stick"],
                 kernel_args=[*card.kernel_args, *Console.KERNEL_ARGS]) as console:
        console.wait_for_games()
        console.play("tally")
        assert int(console.wait_for_serial(r"tally: loaded (\d+)\n")[1]) >= best > 0


@pytest.mark.slow
def test_it_starts_with_secure_boot_on(card_for, tmp_path):
    card = card_for("pc")
    disk = card.flash(tmp_path / "stick", 1 * GIB)
    add_kernel_args(card, disk, "loglevel=7")
    with Machine(**uefi_pc(disk, "ramfb", secure=True)) as machine:
        machine.wait_for_serial("Secure boot enabled", timeout=SLOW)
        machine.wait_for_serial("init: games are in /media/sda4", timeout=SLOW)
        machine.wait_for_screen(is_menu)
