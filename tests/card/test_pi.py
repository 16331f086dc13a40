"""The Pi's card. QEMU cannot run the Pi's firmware, so its part is played here or by U-Boot."""

from pathlib import Path

import pytest

from cards import EFP, GAMES, GIB, KEYBOARD, MB, SHOW_LOG, SLOW, Console, score
from rig import Machine, Pi
from rig.host import ROOT, call_script, capture
from test_image import is_rich, tap_until

pytestmark = pytest.mark.slow

# What the firmware adds for a TV, unless config.txt forbids it.
MARGINS = ("video=HDMI-A-1:1920x1080M@60,"
           "margin_left=48,margin_right=48,margin_top=48,margin_bottom=48")
ZERO_2_MB = 512 - 64  # The firmware keeps the rest.


def test_the_firmware_finds_all_that_it_looks_for(card_for):
    card = card_for("pi")
    config = (card.boot / "config.txt").read_text().splitlines()
    assert {"arm_64bit=1", "upstream_kernel=1", "initramfs kmsvga.img followkernel"} <= set(config)
    boards = "2837-rpi-3-b 2837-rpi-3-b-plus 2837-rpi-zero-2-w 2711-rpi-4-b 2711-rpi-400".split()
    files = ["bootcode.bin", "start.elf", "fixup.dat", "start4.elf", "fixup4.dat", card.kernel,
             *(f"bcm{board}.dtb" for board in boards)]
    assert [file for file in files if not (card.boot / file).is_file()] == []
    assert f"KMSVGA_DISK={card.table['id'][2:]}" in card.kernel_args


@pytest.mark.parametrize("model", [3, 4])
def test_the_menu_has_sound_and_fills_the_screen_on_vc4(card_for, model, tmp_path):
    card = card_for("pi")
    pi = Pi(model, sd_card=card.flash(tmp_path / "sd", 2 * GIB).path)
    with Machine(card.kernel, card.image, arch="arm64", board=pi, devices=KEYBOARD,
                 kernel_args=[*card.kernel_args, MARGINS, SHOW_LOG]) as machine:
        machine.wait_for_serial("init: games are in /media/mmcblk.p4", timeout=SLOW)
        machine.wait_for_screen(is_rich)
        shown = pi.display_list()
        assert shown.size == (1920, 1080)
        assert [plane.place for plane in shown.planes] == [(0, 0, 1920, 1080)]
        tap_until(machine, "right", lambda: any(frame.left.sample for frame in pi.take_sound()))


def test_a_zero_2_has_memory_to_spare(card_for, tmp_path):
    (tmp_path / "roms/nes").mkdir(parents=True)
    (tmp_path / "roms/nes/Pong.nes").write_bytes(EFP.read_bytes())
    card = card_for("pi", "--collection", tmp_path / "roms")
    pi = Pi(3, sd_card=card.flash(tmp_path / "sd", 2 * GIB).path)
    with Console(card.kernel, card.image_with_shell(), arch="arm64", board=pi, devices=KEYBOARD,
                 kernel_args=[*card.kernel_args, *Console.KERNEL_ARGS],
                 memory_mb=ZERO_2_MB) as console:
        console.wait_for_games()
        console.play("Pong.nes")
        total, available = console.memory()
    print(f"\npi, in a NES game: {(total - available) / MB:.0f} MB used, {available / MB:.0f} free")
    assert available > 250 * MB


def test_the_whole_card_boots_through_u_boot_and_keeps_a_score(card_for, tmp_path):
    collection = tmp_path / "collection"
    (collection / "roms/ports").mkdir(parents=True)
    (collection / "kmsvga.ini").write_text("[launcher]\ngame = tally\n")
    card_for("pi").compile(ROOT / "tests/image/tally.c", collection / "roms/ports/tally")
    card = card_for("pi", "--collection", collection)
    disk = card.flash(tmp_path / "sd", 2 * GIB)

    # QEMU's watchdog resets the board at once, and it has no vc4.
    words = [*card.kernel_args, "console=ttyAMA0", "console=ttyS1", "earlycon=pl011,0x3f201000",
             "keep_bootcon", "module_blacklist=bcm2835_wdt,vc4", "cryptomgr.notests", SHOW_LOG]
    tree = "bcm2837-rpi-3-b.dtb"
    # U-Boot's own addresses leave too little room for this kernel.
    (tmp_path / "script").write_text(f"""
        load mmc 0:1 0x3000000 {tree}
        load mmc 0:1 0x4000000 {card.kernel.name}
        load mmc 0:1 0x9000000 {card.image.name}
        setenv bootargs {" ".join(words)}
        booti 0x4000000 0x9000000:$filesize 0x3000000""")
    capture("mkimage", "-A", "arm64", "-T", "script", "-C", "none", "-d", "script", "boot.scr",
            cwd=tmp_path)
    disk.put_boot_file("boot.scr", (tmp_path / "boot.scr").read_bytes())
    u_boot = Path(call_script("cached", "u-boot", "unpack_packages", "arm64", ".", "u-boot-rpi"))
    board = ["-M", "raspi3b", "-kernel", u_boot / "usr/lib/u-boot/rpi_3/u-boot.bin",
             "-dtb", card.boot / tree, "-drive", f"if=sd,format=raw,file={disk.path}"]

    with Machine(arch="arm64", memory_mb=1024, qemu_args=board) as machine:
        machine.wait_for_serial("init: the games partition is made", timeout=SLOW)
        machine.wait_for_serial("tally: loaded 0", timeout=SLOW)
        machine.qmp("device_add", driver="usb-kbd")  # Only now, or U-Boot would take it.
        score(machine)
        machine.cut_power()
    assert sum(disk.extent(GAMES)) == 2 * GIB
    assert list(disk.saves().glob("tally/score*"))
