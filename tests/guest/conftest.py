"""The fixtures of the guest tests. docs/testing.md shows how to use them."""

import contextlib
import functools

import pytest

from rig import Build, Guest, Kernel, Unavailable
from rig.initramfs import Initramfs

ARCHITECTURES = ["amd64", "arm64"]


def pytest_addoption(parser):
    parser.addoption("--arch", choices=ARCHITECTURES, help="skip guests of the other architecture")
    parser.addoption("--build-dir", help="the build for amd64 guests (default: build/native)")
    parser.addoption("--arm64-build-dir", help="the build for arm64 guests (default: build/arm64)")


def skipping(function):
    """Turns a missing prerequisite into a skip."""
    def call(*arguments, **options):
        try:
            return function(*arguments, **options)
        except Unavailable as reason:
            pytest.skip(str(reason))

    return call


@pytest.fixture(scope="module", params=ARCHITECTURES)
def arch(request):
    """Runs a test once for each architecture."""
    return request.param


@pytest.fixture(scope="session")
def kernel_for(pytestconfig):
    """kernel_for(arch) is a Kernel. It skips an architecture that --arch leaves out."""
    @skipping
    @functools.cache
    def get(arch):
        if pytestconfig.getoption("arch") not in (None, arch):
            raise Unavailable(f"--arch leaves out {arch}")
        return Kernel(arch)

    return get


@pytest.fixture(scope="session")
def build_for(pytestconfig, kernel_for):
    """build_for(arch) is a Build."""
    @skipping
    @functools.cache
    def get(arch):
        kernel_for(arch)
        option = "build_dir" if arch == "amd64" else "arm64_build_dir"
        return Build(arch, pytestconfig.getoption(option))

    return get


@pytest.fixture(scope="session")
def base_for(kernel_for, build_for, tmp_path_factory):
    """base_for(arch) is the Initramfs that all guests share, and its archive."""
    @functools.cache
    def get(arch):
        base = Initramfs(tmp_path_factory.mktemp(arch) / "base", build_for(arch))
        base.add_system(kernel_for(arch))
        base.add_project()
        return base, base.pack()

    return get


@pytest.fixture(scope="module")
def boot(kernel_for, build_for, base_for, tmp_path_factory):
    """boot(...) is a running Guest. It lasts until it is closed, or the test file ends."""
    @skipping
    def start(arch="amd64", *, modules=(), extra_modules=(), programs=(), files=None,
              kernel=None, **options):
        build = build_for(arch)
        base, base_archive = base_for(arch)
        folder = tmp_path_factory.mktemp("guest")
        extra = Initramfs(folder / "extra", build)
        if kernel:
            extra.add_system(kernel)
        kernel = kernel or kernel_for(arch)
        board_modules = options["board"].MODULES if "board" in options else []
        extra.add_modules(kernel, [*board_modules, *extra_modules])
        for name in programs:
            extra.add(f"usr/bin/{name}", build.program(name))
        for path, content in (files or {}).items():
            extra.add(path, content)

        initramfs = folder / "initramfs"
        initramfs.write_bytes(base_archive + extra.pack(base))
        guest = guests.enter_context(Guest(kernel, initramfs, **options))
        initramfs.unlink()
        guest.modprobe(*board_modules, *modules)
        return guest

    with contextlib.ExitStack() as guests:
        yield start
