"""What Chocolate Doom costs through kmsvga, and through SDL's own KMSDRM with Mesa's llvmpipe.

It is no part of the tests:  scripts/test guest tests/guest/sdl_against_mesa.py --capture=no
It needs chocolate-doom, freedoom, libgl1-mesa-dri, libegl1 and libgles2 on the host.

The guest's clock counts one nanosecond for each instruction, so a busy host changes nothing.
"""

import gzip
import json
import re
import subprocess
from pathlib import Path

from test_image import MB, image_for  # noqa: F401

LIBRARIES = Path("/usr/lib/x86_64-linux-gnu")
MESA = [LIBRARIES / "dri/kms_swrast_dri.so",
        *(LIBRARIES / name for name in ("libEGL.so.1", "libEGL_mesa.so.0", "libGLESv2.so.2")),
        Path("/usr/share/glvnd/egl_vendor.d/50_mesa.json")]
DOOM = "/usr/games/chocolate-doom -iwad /freedoom1.wad -nosound -nograbmouse -timedemo"
COMMANDS = {
    "kmsvga": ("KMSVGA_MODE=1280x800 KMSVGA_STATS=/tmp/stats", f"/usr/bin/kmsvga run {DOOM}"),
    "Mesa": ("SDL_RENDER_DRIVER=opengles2 SDL_VIDEO_GL_DRIVER=libGLESv2.so.2", DOOM),
}
SHORT, LONG = 20, 120  # Frames. Their difference leaves the start out.
# The proportional sets count each shared page once.
WATCH_MEMORY = """
    while usleep 250000; do
        for pid in $(pidof kmsvga chocolate-doom); do cat /proc/$pid/smaps_rollup; done |
            awk '$1 == "Pss:" { kb += $2 } END { print kb + 0 }'
    done"""


def demo(frames):
    """The player turns on the spot in the first level, so that every frame is new."""
    return bytes([109, 2, 1, 1, 0, 0, 0, 0, 0, 1, 0, 0, 0]) + bytes([0, 0, 2, 0]) * frames + b"\x80"


def unpacked(image):
    return gzip.decompress(image.read_bytes())


def test_figures(boot, image_for, tmp_path):  # noqa: F811
    (tmp_path / "mesa").mkdir()
    (tmp_path / "mesa/mesa.ini").write_text(
        f"command = /usr/games/chocolate-doom {' '.join(map(str, MESA))}\n")
    bare = len(unpacked(image_for("amd64")))
    ours = unpacked(image_for("amd64", "--package", "chocolate-doom"))
    both = unpacked(image_for("amd64", "--package", "chocolate-doom", "--games", tmp_path / "mesa"))
    sizes = {"kmsvga": len(ours) - bare, "Mesa": len(both) - bare}

    root = tmp_path / "root"
    root.mkdir()
    subprocess.run(["cpio", "-i", "--quiet"], input=both, cwd=root, check=True)
    subprocess.run(["tar", "cf", tmp_path / "root.tar", "."], cwd=root, check=True)
    guest = boot(devices=["bochs-display"], modules=["bochs", "evdev"], memory_mb=2048,
                 qemu_args=["-icount", "shift=0,sleep=off", "-smp", "1"],
                 files={"/root.tar": tmp_path / "root.tar", f"/doom/{SHORT}.lmp": demo(SHORT),
                        f"/doom/{LONG}.lmp": demo(LONG),
                        "/doom/freedoom1.wad": Path("/usr/share/games/doom/freedoom1.wad")})
    guest.run("tar xf /root.tar -C /doom; for part in dev proc sys tmp; do mkdir -p /doom/$part;"
              "mount --rbind /$part /doom/$part; done", timeout=600)

    def measure(name, frames):
        """Returns the seconds of CPU time, and the most bytes of memory."""
        variables, command = COMMANDS[name]
        with guest.start(WATCH_MEMORY) as watch:
            job = guest.start(f"HOME=/tmp LD_LIBRARY_PATH=/lib {variables} "
                              f"time -p chroot /doom {command} /{frames}.lmp")
            output = job.wait(timeout=3000).output
            memory = 1024 * max(map(int, re.findall(r"^\d+$", watch.output, re.MULTILINE)))
        assert f"timed {frames} gametics" in output, output
        return sum(map(float, re.findall(r"^(?:user|sys) (\S+)", output, re.MULTILINE))), memory

    for name, size in sizes.items():
        (short, _), (long, memory) = measure(name, SHORT), measure(name, LONG)
        print(f"\n{name}: {1000 * (long - short) / (LONG - SHORT):.1f} million instructions a "
              f"frame, {memory / MB:.0f} MB of memory, {size / MB:.0f} MB added")
    stats = json.loads(guest.read_text("/tmp/stats"))
    print(stats)
    assert stats["backend"] == "kms" and stats["ticks"] >= LONG
