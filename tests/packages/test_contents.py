"""The packages are sound, and work in a system that has nothing else."""

import re
import shutil

from rig import Kernel
from rig.host import capture


def test_lintian_finds_nothing(new_system, packages):
    system = new_system()
    shutil.copytree(packages, system.home / "packages")
    system.run("""
        sudo apt-get update
        sudo apt-get install --yes --no-install-recommends lintian
        lintian --fail-on error,warning packages/*.changes""")


def test_every_game_plays(installed):
    games = installed.run("kmsvga play --list").split()
    assert games
    for game in games:
        installed.assert_plays(f"kmsvga play {game}")
    assert len(installed.run("kmsvga launch --list").splitlines()) == len(games)


def test_an_image_builds_from_the_packages_alone(new_system, installed):
    system, kernel = new_system(installed), Kernel("amd64")
    shutil.copytree(kernel.modules, system.home / kernel.version, symlinks=True)
    system.run(f"kmsvga image --modules {kernel.version} -o image.gz")
    names = capture("sh", "-c", "zcat image.gz | cpio --list", cwd=system.home).splitlines()
    assert {"init", "usr/bin/kmsvga"} <= set(names)


def test_a_kiosk_is_spared_sdl(installed):
    assert "libsdl2" not in installed.run("dpkg-query --show")


def test_the_manual_page_has_every_command(installed):
    page = installed.run("zcat /usr/share/man/man1/kmsvga.1.gz")
    commands = re.findall(r"^  (\w+)", installed.run("kmsvga --help"), re.MULTILINE)
    assert "launch" in commands
    assert re.findall(r"^\.SS (\w+)", page, re.MULTILINE) == commands


def test_not_even_an_images_first_boot_enables_the_unit(new_system, installed):
    system = new_system(installed)
    system.run("systemctl preset-all", user="root")
    assert system.run("systemctl is-enabled kmsvga || true") == "disabled\n"


def test_the_unit_is_hardened(installed):
    installed.run("systemd-analyze verify --man=no kmsvga.service", user="root")
    installed.run("systemd-analyze security --offline=true --threshold=15 kmsvga.service")


def test_hello_builds_against_the_shared_library(developed):
    developed.assert_plays("""
        cc /usr/share/doc/libkmsvga-dev/examples/hello.c $(pkg-config --cflags --libs kmsvga)
        ldd a.out | grep libkmsvga.so.1
        ./a.out""")


def test_purging_leaves_only_the_saves(new_system, installed):
    system = new_system(installed)
    system.run("sudo apt-get purge --yes kmsvga kmsvga-games")
    assert system.run("sudo find /etc /usr -name '*kmsvga*'") == ""
