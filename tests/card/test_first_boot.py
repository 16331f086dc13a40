"""Power cuts while the first boot writes to the card."""

import random
import signal
import subprocess

import pytest

from cards import BOOT, EFP, GAMES, GIB, SAVES, SHOW_LOG, SLOW, SYSTEM, Console
from rig import Machine, wait_until
from rig.host import capture

pytestmark = pytest.mark.slow

CUTS = 20
WRITES_A_SECOND = 2  # So slow that the host can halt the guest between any two.
DONE = "init: games are in"


@pytest.fixture(scope="module")
def card(card_for, tmp_path_factory):
    roms, noise = tmp_path_factory.mktemp("roms"), random.Random(0)
    for system in "nes", "snes":
        (roms / system).mkdir()
    (roms / "nes/Pong.nes").write_bytes(EFP.read_bytes())
    for number in range(6):
        (roms / f"snes/Noise {number}.sfc").write_bytes(noise.randbytes(noise.randrange(1 << 20)))
    return card_for("pc", "--collection", roms)


def options(card, disk, *words, limit=0):
    drive = f"if=virtio,format=raw,file={disk.path},throttling.iops-write={limit}"
    return {"kernel": card.kernel, "arch": "amd64", "kernel_args": [*card.kernel_args, *words],
            "devices": ["bochs-display"], "qemu_args": ["-drive", drive]}


def first_boot(card, disk, limit=0):
    return Machine(initramfs=card.image, **options(card, disk, SHOW_LOG, limit=limit))


def writes(machine):
    return sum(drive["stats"]["wr_operations"] for drive in machine.qmp("query-blockstats"))


@pytest.fixture(scope="module")
def remains(card, tmp_path_factory):
    """What the cuts leave: copies of the disk, taken while one first boot is halted. There is one
    from a random moment in each twentieth of its writes."""
    folder, chance, copies = tmp_path_factory.mktemp("remains"), random.Random(1), []
    with first_boot(card, card.flash(folder / "disk", GIB)) as machine:
        machine.wait_for_serial(DONE, timeout=SLOW)
        total = writes(machine)
    assert total >= CUTS

    disk = card.flash(folder / "disk", GIB)
    with first_boot(card, disk, WRITES_A_SECOND) as machine:
        for cut in range(CUTS):
            moment = 1 + int((cut + chance.random()) * total / CUTS)
            wait_until(lambda: writes(machine) >= moment or DONE in machine.serial, "the moment",
                       SLOW, interval=0.02)
            name = f"cut-{cut}-after-{writes(machine)}-of-{total}"
            # QEMU's own `stop` would first finish all the writes that are waiting.
            machine._qemu.send_signal(signal.SIGSTOP)
            try:
                copies.append(disk.flash(folder / name, GIB))
            finally:
                machine._qemu.send_signal(signal.SIGCONT)
    assert len(copies[CUTS // 2].table["partitions"]) < GAMES
    return copies


@pytest.mark.parametrize("cut", range(CUTS))
def test_a_power_cut_ends_in_a_working_card(card, remains, cut):
    disk = remains[cut]
    print(f"\n{disk.path.name} writes: {len(disk.table['partitions'])} partitions")
    with Console(initramfs=card.image_with_shell(),
                 **options(card, disk, *Console.KERNEL_ARGS)) as console:
        games = console.wait_for_games()
        console.wait_for_serial("init: saves go to the partition")
        console.run(f"diff -r /system/seed {games}")
        console.run("mkdir -p /home/kmsvga && echo kept >/home/kmsvga/probe && sync")
        console.cut_power()

    assert (disk.saves() / "probe").read_text() == "kept\n"
    assert sum(disk.extent(GAMES)) == GIB
    capture("fsck.exfat", "-n", disk.extract(GAMES))
    assert all(disk.extent(number) == card.extent(number) for number in (BOOT, SAVES, SYSTEM))
    for number in BOOT, SYSTEM:
        start, size = disk.extent(number)
        subprocess.run(["cmp", "-i", str(start), "-n", str(size), card.path, disk.path], check=True)
