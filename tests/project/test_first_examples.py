"""The examples of 0.1.0, with only the changelog's upgrade step, still draw their pictures."""

import re
import subprocess

import pytest

from project import ROOT, run

RELEASE = "aeba03a"
UPGRADE_STEP = "#include <linux/input-event-codes.h>\n"
GAMES = ["aphelion", "bramble", "fuse"]
EXAMPLES = ["hello", "sound", "mode7", "sprites", "primitives", "split-plasma", "copper",
            "get-put", "mode-x-ports", "framebuffer", "gems"]


@pytest.fixture(scope="module")
def release(tmp_path_factory):
    folder = tmp_path_factory.mktemp("release")
    try:
        archive = subprocess.check_output(["git", "-C", ROOT, "archive", RELEASE, "examples",
                                           "docs/pictures", "tests/golden"])
    except (FileNotFoundError, subprocess.CalledProcessError):
        pytest.skip(f"the history does not reach back to {RELEASE}")
    subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)

    assert UPGRADE_STEP.strip() in (ROOT / "CHANGELOG.md").read_text()
    for source in folder.rglob("examples/**/*.c"):
        if re.search(r"\bKEY_", source.read_text()):
            source.write_text(UPGRADE_STEP + source.read_text())
    return folder


def game_sources(games, name):
    sources = [*(games / name).glob("*.c"), *(games / "kit").glob("*.c")]
    if name == "bramble":
        sources.remove(games / "bramble/embed.c")
        run("cc", "embed.c", "-o", "embed", cwd=games / name)
        levels = run(games / "bramble/embed", *(games / "bramble/levels").iterdir())
        sources.append(games / "levels.c")
        sources[-1].write_text(levels)
    return sources


@pytest.mark.parametrize("name", EXAMPLES + GAMES)
def test_the_last_frame_is_the_same(build, release, name, tmp_path):
    games = release / "examples/games"
    sources = game_sources(games, name) if name in GAMES else list(release.rglob(f"{name}.c"))
    run("cc", "-std=c11", "-D_GNU_SOURCE", "-Wall", "-Wextra", "-Werror", "-I", ROOT / "include",
        "-I", games, *sources, "-o", tmp_path / name,
        "-L", build, f"-Wl,-rpath,{build}", "-lkmsvga", "-lm")

    replay = release / f"tests/golden/{name}.replay"
    length = {"KMSVGA_REPLAY": str(replay)} if replay.exists() else {}
    run(tmp_path / name, cwd=release / "examples/tutorial", env={
        **(length or {"KMSVGA_FRAMES": "30" if name == "gems" else "120"}),
        "KMSVGA_BACKEND": "headless", "KMSVGA_SCREENSHOT": str(tmp_path / "now.png"),
        "KMSVGA_CONFIG": "/dev/null", "XDG_CONFIG_HOME": str(tmp_path),
        "XDG_STATE_HOME": str(tmp_path),
    })
    for ending in "raw", "hex":  # The indices, and the palette.
        now, then = tmp_path / f"now.{ending}", tmp_path / f"then.{ending}"
        run(build / "tools/kmsvga", "convert", tmp_path / "now.png", now)
        run(build / "tools/kmsvga", "convert", release / f"docs/pictures/{name}.png", then)
        assert now.read_bytes() == then.read_bytes()
