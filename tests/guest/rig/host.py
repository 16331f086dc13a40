"""What the host provides to a guest: a kernel, and a build of the project."""

import functools
import json
import os
import platform
import shutil
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parents[3]
TRIPLET = {"amd64": "x86_64-linux-gnu", "arm64": "aarch64-linux-gnu"}
PATH = os.environ["PATH"] + ":/usr/sbin:/sbin"


class Unavailable(Exception):
    """The host lacks something that guests need, so the test is skipped."""


def require(*programs):
    for program in programs:
        if not shutil.which(program, path=PATH):
            raise Unavailable(f"{program} is missing; `scripts/test guest` installs it")


def capture(*command, **options):
    """Runs a command on the host, and returns its output."""
    result = subprocess.run(command, capture_output=True, text=True,
                            env={**os.environ, "PATH": PATH}, **options)
    if result.returncode != 0:
        raise RuntimeError(f"{command} failed:\n{result.stdout}{result.stderr}")
    return result.stdout


@functools.cache
def call_script(*words):
    """Calls a function from scripts/lib."""
    script = '. scripts/lib/build.sh; . scripts/lib/kernel.sh; "$@"'
    return capture("bash", "-c", script, "bash", *words, cwd=ROOT).strip()


class Kernel:
    """Debian's kernel for amd64 or arm64, with vkms added, or what another `recipe` unpacks."""

    def __init__(self, arch, recipe="guest_kernel"):
        if platform.machine() != "x86_64":
            raise Unavailable("guests need an x86-64 host")
        require("apt-get", "depmod", "cpio", "make", "xz", f"{TRIPLET[arch]}-gcc")
        self.arch = arch
        self.root = Path(call_script(recipe, arch))
        self.version = (self.root / "version").read_text().strip()
        self.modules = self.root / "lib/modules" / self.version
        self.busybox = self.root / "bin/busybox"

    def image(self, kernel_args=()):
        # vga= is the work of the 16-bit set-up code, which only vmlinuz has.
        if self.arch == "amd64" and not any(arg.startswith("vga=") for arg in kernel_args):
            return self.root / "vmlinux"
        return self.root / "vmlinuz"


class Build:
    """A Meson build folder: the one given, or else build/native or build/arm64."""

    def __init__(self, arch, folder=None):
        require("meson", "ninja", f"{TRIPLET[arch]}-gcc")
        self.arch = arch
        if not folder:
            target = "native" if arch == "amd64" else arch
            call_script("configure_target", target)
            folder = ROOT / "build" / target
        self.folder = Path(folder).resolve()
        self.sysroot = Path("/" if arch == "amd64" else call_script("cross_sysroot", arch))
        self._make("build.ninja")
        self._targets = self._introspect("targets")

    def program(self, name):
        """Builds the executable that Meson knows by this name, and returns its path."""
        for target in self._targets:
            if target["name"] == name and target["type"] == "executable":
                self._make(*target["filename"])
                return Path(target["filename"][0])
        raise LookupError(f"{self.folder} has no executable named {name}")

    def install(self, destination):
        """Builds what the project installs, and puts what was bound for the prefix there."""
        self._make(*(file for t in self._targets if t["installed"] for file in t["filename"]))
        staging = Path(f"{destination}.staging")
        capture("meson", "install", "-C", self.folder, "--no-rebuild", "--destdir", staging)
        options = {option["name"]: option["value"] for option in self._introspect("buildoptions")}
        (staging / options["prefix"].lstrip("/")).rename(destination)
        shutil.rmtree(staging, ignore_errors=True)

    def _introspect(self, subject):
        return json.loads((self.folder / f"meson-info/intro-{subject}.json").read_text())

    def _make(self, *files):
        targets = [os.path.relpath(self.folder / file, self.folder) for file in files]
        capture("ninja", "-C", self.folder, *targets)
