"""Prints the figures of docs/card.md. Times depend on the host, and so are not asserted."""

import statistics

import pytest

from cards import GIB, KEYBOARD, MB, SHOW_LOG, SLOW, Console
from rig import Machine, Pi

pytestmark = pytest.mark.slow

BOOTS = 3


def hardware(card, disk):
    if card.arch == "arm64":
        return {"arch": card.arch, "board": Pi(3, sd_card=disk.path), "devices": KEYBOARD}
    return {"arch": card.arch, "qemu_args": disk.on_usb(),
            "devices": ["bochs-display", *KEYBOARD, "usb-storage,drive=stick"]}


def seconds_to_first_frame(card, disk):
    with Machine(card.kernel, card.image, kernel_args=[*card.kernel_args, SHOW_LOG],
                 **hardware(card, disk)) as machine:
        start, frame = (float(machine.wait_for_serial(rf"([\d.]+)\] {line}", timeout=SLOW)[1])
                        for line in ("init: started", "init: the launcher is ready"))
    return frame - start


@pytest.mark.parametrize("machine", ["pc", "pi"])
def test_size_memory_and_time_to_the_first_frame(card_for, machine, tmp_path):
    card = card_for(machine)
    disk = card.flash(tmp_path / "disk", GIB)
    with Console(card.kernel, card.image_with_shell(), **hardware(card, disk),
                 kernel_args=[*card.kernel_args, *Console.KERNEL_ARGS]) as console:
        console.wait_for_games()
        total, available = console.memory()
    times = [seconds_to_first_frame(card, disk) for _ in range(BOOTS)]

    size, image = card.path.stat(), card.image.stat()
    print(f"\n{machine}: {size.st_size / MB:.0f} MB, of which {size.st_blocks * 512 / MB:.0f} hold "
          f"data; kmsvga.img {image.st_size / MB:.1f} MB; in the menu "
          f"{(total - available) / MB:.0f} MB used, {available / MB:.0f} free; first frame "
          f"{statistics.median(times):.2f} s after init ({min(times):.2f} to {max(times):.2f})")
    assert size.st_size < 500 * MB and image.st_size < 16 * MB and available > 300 * MB
