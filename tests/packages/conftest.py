"""The fixtures of scripts/test-packages. They need root."""

import shutil

import pytest

from rig.host import ROOT, capture
from system import System, printed

CODENAMES = {"12": "bookworm", "13": "trixie"}


def pytest_addoption(parser):
    parser.addoption("--release", choices=CODENAMES, help="test only this release of Debian")
    parser.addoption("--reuse-debs", action="store_true",
                     help="test the packages in build/packages, instead of building them")


def pytest_generate_tests(metafunc):
    chosen = metafunc.config.getoption("release")
    metafunc.parametrize("release", [chosen] if chosen else CODENAMES, indirect=True,
                         scope="session")


@pytest.fixture(scope="session")
def release(request):
    """Each test runs once for each release of Debian."""
    return request.param


@pytest.fixture(scope="session")
def new_system(release, tmp_path_factory):
    """new_system() is a clean System, and new_system(other) a copy of that one."""
    script = f". scripts/lib/root.sh; clean_root {CODENAMES[release]}"
    clean = System(capture("bash", "-c", script, cwd=ROOT).strip())
    systems = []

    def make(original=clean):
        system = original.copy(tmp_path_factory.mktemp("system") / "root")
        systems.append(system)
        if original is clean:
            system.prepare()
            system.add_checkout()
        return system

    yield make
    for system in systems:
        system.remove()


@pytest.fixture(scope="module")
def workshop(new_system):
    """A System with no compiler yet. With ccache, the builds after the first are quick."""
    system = new_system()
    system.run("sudo apt-get update; sudo apt-get install --yes --no-install-recommends ccache git")
    return system


@pytest.fixture(scope="session")
def packages(pytestconfig, release, new_system):
    """The folder of the packages, built as the guide says."""
    folder = ROOT / "build/packages" / release
    if pytestconfig.getoption("reuse_debs"):
        return folder
    builder = new_system()
    builder.run("cd kmsvga\n" + printed("kiosk.md", "Build the packages"))
    shutil.rmtree(folder, ignore_errors=True)
    shutil.copytree(builder.home, folder, ignore=shutil.ignore_patterns("kmsvga", ".*"))
    folder.chmod(0o755)  # It took the mode of a home, which is private on Debian 13.
    return folder


@pytest.fixture(scope="session")
def installed(new_system, packages):
    """A System with no compiler, where the packages were installed as the guide says."""
    system = new_system()
    for package in packages.glob("*.deb"):
        shutil.copy(package, system.home)
    system.run("cd kmsvga; sudo apt-get update\n" + printed("kiosk.md", "Install them"))
    return system


@pytest.fixture(scope="session")
def developed(new_system, installed):
    """The same with the library too, and the tutorial's game built against it in ~/gems."""
    system = new_system(installed)
    system.run("""
        sudo apt-get install --yes --no-install-recommends gcc pkgconf ./libkmsvga{1,-dev}_*.deb
        cp -r kmsvga/examples/tutorial gems
        cd gems
        cc gems.c -o gems $(pkg-config --cflags --libs kmsvga)""")
    return system
