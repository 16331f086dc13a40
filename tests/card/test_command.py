"""What scripts/card refuses, and what it puts on a card."""

import gzip
import lzma
import os
import re
import subprocess

import pytest

from cards import MIB, SAVES, Card
from rig import Kernel
from rig.host import ROOT, capture

PROGRAM = ROOT / "build/image-native/prefix/bin/kmsvga"


@pytest.fixture
def refusal(tmp_path):
    """refusal(word...) is what the script says, having left an earlier card as it was."""
    folder = tmp_path / "out"
    folder.mkdir()
    (folder / "card.img").write_text("an earlier card")

    def run(*words, **options):
        result = subprocess.run([ROOT / "scripts/card", "-o", "card.img", *words], cwd=folder,
                                capture_output=True, text=True, errors="replace", **options)
        assert result.returncode != 0
        assert {file.name: file.read_text() for file in folder.iterdir()} == {
            "card.img": "an earlier card"}
        return result.stderr

    return run


@pytest.mark.parametrize("words, message", [
    ([], "say either pi or pc"),
    (["pi", "pc"], "say either pi or pc"),
    (["pc", "--pi-os", "card.img"], "for a pi card"),
    (["pi", "--pi-os", "card.img"], "would replace"),
    (["pi", "--saves", "1G"], "number of MiB"),
    (["pi", "--collection", "nowhere"], "nowhere is not a folder"),
    (["pi", "-o", "."], "not a plain file"),
    (["pi", "-o", "nowhere/card.img"], "cannot write in"),
    (["pi", "-o", "card.img.xz"], "not packed"),
    (["pc", "--package", "two words"], "not the name of a package"),
    (["pc", "--package", "libretro-nestopiaa"], "no package libretro-nestopiaa"),
])
def test_a_wrong_command_is_refused(refusal, words, message):
    assert message in refusal(*words)


def test_only_a_plain_file_is_written_even_through_a_link(refusal, tmp_path):
    os.mkfifo(tmp_path / "special")
    (tmp_path / "link").symlink_to("special")
    assert "special is not a plain file" in refusal("pc", "-o", tmp_path / "link")


def test_a_late_failure_leaves_nothing_behind(refusal, tmp_path):
    broken = tmp_path / "mksquashfs"
    broken.write_text("#!/bin/sh\necho no space left >&2; exit 1\n")
    broken.chmod(0o755)
    before = set(ROOT.glob("build/card.*"))
    path = f"{tmp_path}:{os.environ['PATH']}"
    assert "no space left" in refusal("pc", env={**os.environ, "PATH": path})
    assert set(ROOT.glob("build/card.*")) == before


@pytest.mark.parametrize("names, message", [
    ([b"Quest: Two.nes"], "Quest: Two.nes"),
    ([b"What?.nes"], "What?.nes"),
    ([b"Bros."], "end in a dot"),
    ([b"Caf\xe9.nes"], "not in UTF-8"),
    (["É.nes".encode(), "é.NES".encode()], "only in letter case"),
])
def test_names_that_exfat_cannot_hold_are_refused(refusal, tmp_path, names, message):
    (tmp_path / "roms").mkdir()
    for name in names:
        (tmp_path / "roms" / os.fsdecode(name)).touch()
    assert message in refusal("pc", "--collection", tmp_path / "roms")


def test_the_seed_opens_on_windows_and_each_setting_in_it_is_right(card_for, tmp_path):
    seed = card_for("pc").system() / "seed"
    for name in "README.txt", "kmsvga.ini", "LICENCES.txt":
        assert not re.search(rb"(?<!\r)\n", (seed / name).read_bytes())
    settings = tmp_path / "kmsvga.ini"
    text, count = re.subn(r"(?m)^;(?=\w)", "", (seed / "kmsvga.ini").read_text("ascii"))
    settings.write_text(text)
    result = subprocess.run([PROGRAM, "launch", "--list"], capture_output=True, text=True, env={
        "KMSVGA_CONFIG": settings, "HOME": tmp_path})
    assert count > 5 and (result.returncode, result.stderr) == (0, "")


def test_the_cores_are_free_and_every_package_has_its_notice(card_for):
    card = card_for("pc")
    cores = {core.stem for core in card.system().glob("usr/lib/**/libretro/*.so")}
    assert {"nestopia_libretro", "gambatte_libretro", "mgba_libretro"} <= cores
    assert "snes9x_libretro" not in cores
    assert (card.system() / "usr/share/libretro/info/nestopia_libretro.info").is_file()
    text = (card.boot / "LICENCES.txt").read_text(errors="replace")
    for package in "linux-image-.*", "shim-signed", "grub-efi.*", "libc6", "libretro-nestopia":
        assert re.search(rf"^{package} \S+, from \S+ \S+$", text, re.MULTILINE), package
        assert re.search(rf"^=+ {package} =+$", text, re.MULTILINE), package
    assert "GNU GENERAL PUBLIC LICENSE" in text


@pytest.mark.slow
def test_options_add_packages_and_a_collection(tmp_path):
    collection = tmp_path / "-my $games"
    (collection / "ROMs/NES").mkdir(parents=True)
    (collection / "KMSVGA.INI").write_text("; mine")
    (collection / "LICENCES.txt").write_text("another card's")
    (tmp_path / "elsewhere").write_text("a game")
    (collection / "ROMs/NES/It's [!].nes").symlink_to(tmp_path / "elsewhere")
    card = Card(tmp_path, "pc", "--collection", collection, "--non-free-cores", "--package", "efp",
                "--saves", "30")
    system, seed = card.system(), card.system() / "seed"
    (tmp_path / "elsewhere").unlink()

    assert (seed / "ROMs/NES/It's [!].nes").read_text() == "a game"
    assert sorted(os.listdir(seed)) == ["KMSVGA.INI", "LICENCES.txt", "README.txt", "ROMs", "bios"]
    assert (seed / "KMSVGA.INI").read_text() == "; mine"
    assert b"libretro-snes9x " in (seed / "LICENCES.txt").read_bytes()
    assert (seed / "ROMs/snes").is_dir() and not (seed / "ROMs/nes").exists()
    assert list(system.glob("usr/lib/**/snes9x_libretro.so"))
    assert (system / "usr/share/nes/efp.nes").is_file()
    assert card.extent(SAVES)[1] == 32 * MIB


def make_pi_os(folder, version):
    """An image laid out as Raspberry Pi OS is, with stand-ins for all but one module."""
    kernel, boot, root = Kernel("arm64"), folder / "bootfs", folder / "rootfs"
    (boot / "overlays").mkdir(parents=True)
    for name in ("bootcode.bin", "start4.elf", "fixup4.dat", "bcm2712-rpi-5-b.dtb", "config.txt",
                 "cmdline.txt", "kernel_2712.img", "initramfs8", "overlays/vc4-kms-v3d.dtbo"):
        (boot / name).write_text("theirs")
    (boot / "kernel8.img").write_bytes(gzip.compress(f"\0Linux version {version} (gcc)".encode()))

    modules = root / "usr/lib/modules"
    for other in version.replace("v8", "2712"), f"{version}-rt":
        (modules / other).mkdir(parents=True)
    packed = modules / version / "kernel/fs/exfat/exfat.ko.xz"
    packed.parent.mkdir(parents=True)
    packed.write_bytes(lzma.compress(next(kernel.modules.rglob("exfat.ko")).read_bytes()))
    (root / "lib").symlink_to("usr/lib")
    (root / "var/lib/dpkg").mkdir(parents=True)
    (root / "var/lib/dpkg/status").write_text(
        "Package: raspi-firmware\nStatus: install ok installed\nVersion: 1:1.2-3\n")
    (root / "usr/share/doc/raspi-firmware").mkdir(parents=True)
    (root / "usr/share/doc/raspi-firmware/copyright").write_text("Their terms\n")

    image = folder / "pi os@@?.img"
    with open(folder / "plain", "wb") as file:
        file.truncate(40 * MIB)
    capture("sfdisk", "plain", input="4M,8M,c\n12M,,83\n", cwd=folder)
    capture("mformat", "-i", "plain@@4M", "-T", "16384", "::", cwd=folder)
    capture("mcopy", "-s", "-i", "plain@@4M", *boot.iterdir(), "::", cwd=folder)
    capture("mkfs.ext4", "-F", "-d", root, "-E", f"offset={12 * MIB}", "plain", "28M", cwd=folder)
    return (folder / "plain").rename(image)


@pytest.mark.slow
@pytest.mark.parametrize("packed", [False, True])
def test_the_kernel_and_firmware_can_come_from_pi_os(tmp_path, packed):
    image = make_pi_os(tmp_path, "6.12.25+rpt-rpi-v8")
    if packed:
        capture("xz", "-0", image)
    card = Card(tmp_path, "pi", "--pi-os", f"{image}.xz" if packed else image)

    assert card.kernel.name == "kernel8.img"
    assert (card.boot / "bcm2712-rpi-5-b.dtb").is_file() and not (card.boot / "initramfs8").exists()
    config = (card.boot / "config.txt").read_text()
    assert "dtoverlay=vc4-kms-v3d" in config and not re.search("theirs|upstream_kernel", config)
    assert b"lib/modules/exfat.ko" in gzip.decompress(card.image.read_bytes())
    notices = (card.boot / "LICENCES.txt").read_text(errors="replace")
    assert "raspi-firmware 1:1.2-3" in notices and "Their terms" in notices


@pytest.mark.slow
def test_another_file_is_not_taken_for_pi_os(refusal, tmp_path):
    image = make_pi_os(tmp_path, "6.12.25+rpt-rpi-v8")
    os.truncate(image, 12 * MIB)
    assert "modules of Linux 6.12.25+rpt-rpi-v8 cannot be read" in refusal("pi", "--pi-os", image)
    image.write_text("a download that failed")
    assert "is not a whole .img" in refusal("pi", "--pi-os", image)
