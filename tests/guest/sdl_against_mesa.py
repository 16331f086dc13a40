"""What Chocolate Doom costs through kmsvga, and through SDL's own KMSDRM with Mesa's llvmpipe.

It is no part of the tests:  scripts/test guest tests/guest/sdl_against_mesa.py --capture=no
It needs chocolate-doom, freedoom, libgl1-mesa-dri, libegl1 and libgles2 on the host.

The guest's clock counts one nanosecond for each instruction, so a busy host changes nothing.
"""

import gzip
import re
import subprocess
from pathlib import Path

from test_image import MB, image_for  # noqa: F401

LIBRARIES = Path("/usr/lib/x86_64-linux-gnu")
MESA = [LIBRARIES / "dri/kms_swrast_dri.so", LIBRARIES / "dri/swrast_dri.so",
        *(LIBRARIES / name for name in ("libEGL.so.1", "libEGL_mesa.so.0", "libGLESv2.so.2")),
        Path("/usr/share/glvnd/egl_vendor.d/50_mesa.json")]
DOOM = "/usr/games/chocolate-doom -iwad /freedoom1.wad -nosound -nograbmouse -timedemo"
COMMANDS = {
    "kmsvga": f"/usr/bin/kmsvga run {DOOM}",
    "Mesa": DOOM,
}
VARIABLES = ("HOME=/tmp LD_LIBRARY_PATH=/lib KMSVGA_MODE=1280x800 SDL_RENDER_DRIVER={driver} "
             "SDL_VIDEO_GL_DRIVER=libGLESv2.so.2")
SHORT, LONG = 20, 120  # Frames. Their difference leaves the start out.


def demo(frames):
    """The player turns on the spot in the first level, so that every frame is new."""
    return bytes([109, 2, 1, 1, 0, 0, 0, 0, 0, 1, 0, 0, 0]) + bytes([0, 0, 2, 0]) * frames + b"\x80"


def unpacked(image):
    return gzip.decompress(image.read_bytes())


def test_figures(boot, image_for, tmp_path):  # noqa: F811
    (tmp_path / "mesa").mkdir()
    (tmp_path / "mesa/mesa.ini").write_text(
        f"command = chocolate-doom {' '.join(map(str, MESA))}\n")
    bare = len(unpacked(image_for("amd64")))
    ours = unpacked(image_for("amd64", "--package", "chocolate-doom"))
    both = unpacked(image_for("amd64", "--package", "chocolate-doom", "--games", tmp_path / "mesa"))
    # Debian has the two drivers as links to one file.
    sizes = {"kmsvga": len(ours) - bare, "Mesa": len(both) - bare - MESA[1].stat().st_size}

    root = tmp_path / "root"
    root.mkdir()
    subprocess.run(["cpio", "-i", "--quiet"], input=both, cwd=root, check=True)
    guest = boot(devices=["bochs-display"], modules=["bochs", "evdev"], memory_mb=2048,
                 qemu_args=["-icount", "shift=0,sleep=off", "-smp", "1"],
                 files={"/doom": root, f"/doom/{SHORT}.lmp": demo(SHORT),
                        f"/doom/{LONG}.lmp": demo(LONG),
                        "/doom/freedoom1.wad": Path("/usr/share/games/doom/freedoom1.wad")})
    guest.run("for part in dev proc sys tmp; do mkdir -p /doom/$part;"
              "mount --rbind /$part /doom/$part; done")

    def measure(name, frames):
        variables = VARIABLES.format(driver="opengles2" if name == "Mesa" else "software")
        job = guest.start(f"{variables} time -v chroot /doom {COMMANDS[name]} /{frames}.lmp")
        job.wait(timeout=3000)
        assert f"timed {frames} gametics" in job.output, job.output
        seconds = sum(map(float, re.findall(r"(?:User|System) time.*: (\S+)", job.output)))
        return seconds, 1024 * int(re.search(r"Maximum resident.*: (\d+)", job.output)[1])

    for name, size in sizes.items():
        (short, _), (long, memory) = measure(name, SHORT), measure(name, LONG)
        print(f"\n{name}: {1000 * (long - short) / (LONG - SHORT):.1f} million instructions a "
              f"frame, {memory / MB:.0f} MB in its largest process, {size / MB:.0f} MB added")
