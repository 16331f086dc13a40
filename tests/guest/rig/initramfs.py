"""The files of a guest: busybox, kernel modules, the project and the libraries that it needs."""

import re
import shutil
from pathlib import Path

from .host import TRIPLET, capture

# Those that every guest can load, where its kernel has them.
MODULES = """
    virtio_pci virtio_console virtio_blk virtio_input
    vkms bochs cirrus virtio_gpu vfb
    evdev uinput xhci_pci usbhid hid_generic psmouse
    snd_hda_intel snd_hda_codec_generic snd_dummy
    ext4 crc32c_generic vfat nls_cp437 nls_ascii nls_utf8
""".split()


class Initramfs:
    """A folder of files, and the archive of it. The kernel unpacks several archives in turn."""

    def __init__(self, folder, build):
        self.folder = Path(folder)
        self.folder.mkdir()
        self._build = build

    def add(self, path, content):
        """`content` is text, bytes, or the Path of a file or folder on the host."""
        target = self.folder / str(path).lstrip("/")
        target.parent.mkdir(parents=True, exist_ok=True)
        if isinstance(content, Path):
            (shutil.copytree if content.is_dir() else shutil.copy)(content, target)
        else:
            target.write_bytes(content.encode() if isinstance(content, str) else content)
            target.chmod(0o755)

    def add_system(self, kernel):
        self.add("init", Path(__file__).with_name("init"))
        self.add("bin/busybox", kernel.busybox)
        self.add_modules(kernel, MODULES)
        for index in kernel.modules.glob("modules.*"):
            if index.suffix in (".builtin", ".dep"):
                self.add(index.relative_to(kernel.root), index)

    def add_modules(self, kernel, names):
        """Adds modules and those that they depend on."""
        wanted = {name.replace("-", "_") for name in names}
        files = set()
        for line in (kernel.modules / "modules.dep").read_text().splitlines():
            module, _, dependencies = line.partition(":")
            if module.rpartition("/")[2].removesuffix(".ko").replace("-", "_") in wanted:
                files |= {module, *dependencies.split()}
        for file in files:
            self.add(f"lib/modules/{kernel.version}/{file}", kernel.modules / file)

    def add_project(self):
        prefix = self.folder / "usr"
        self._build.install(prefix)
        shutil.rmtree(prefix / "include")
        for archive in prefix.rglob("*.a"):
            archive.unlink()
        alsa = self._build.sysroot / "usr/share/alsa"
        for part in "alsa.conf", "cards", "ctl", "pcm":
            if (alsa / part).exists():
                self.add(f"usr/share/alsa/{part}", alsa / part)

    def pack(self, base=None):
        """Returns the archive, after adding the shared libraries that `base` does not hold."""
        binaries = [path for path in self.folder.rglob("*") if is_program(path)]
        if binaries:
            capture(f"{TRIPLET[self._build.arch]}-strip", "--strip-debug", *binaries)
            self._add_libraries(binaries, [self.folder, *([base.folder] if base else [])])
        names = "\0".join(str(path.relative_to(self.folder)) for path in self.folder.rglob("*"))
        archive = self.folder.with_suffix(".cpio")
        capture("cpio", "--create", "--null", "--format=newc", "--owner=0:0", "-O", archive,
                input=names, cwd=self.folder)
        return archive.read_bytes()

    def _add_libraries(self, binaries, folders):
        headers = capture("readelf", "--dynamic", "--program-headers", "--wide", *binaries)
        library_folder = f"lib/{TRIPLET[self._build.arch]}"
        loaders = re.findall(r"interpreter: /(.*)\]", headers)
        libraries = re.findall(r"\(NEEDED\).*\[(?!libkmsvga)(.*)\]", headers)
        notes = capture("readelf", "--string-dump=.note.kmsvga", *binaries)
        libraries += re.findall(r" (lib\w+\.so\.\d+)$", notes, re.MULTILINE)  # Loaded on first use.
        paths = {*loaders, *(f"{library_folder}/{name}" for name in libraries)}
        missing = [path for path in paths if not any((f / path).exists() for f in folders)]
        for path in missing:
            source = self._build.sysroot / path
            if not source.exists():  # PulseAudio, which SDL links, keeps one in a folder.
                source = next(source.parent.glob(f"*/{source.name}"), source)
            self.add(path, source)
        if missing:
            self._add_libraries([self.folder / path for path in missing], folders)


def is_program(path):
    if path.is_symlink() or not path.is_file() or path.suffix == ".ko":
        return False
    with path.open("rb") as file:
        return file.read(4) == b"\x7fELF"
