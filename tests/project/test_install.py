"""Installed into a prefix outside the checkout, the library and the games work from anywhere."""

import json
import re
import shlex
import shutil
import subprocess
import struct

import pytest

from project import ROOT, run

TICKS = 30


@pytest.fixture(scope="module")
def prefix(build, tmp_path_factory):
    """The build, installed under a prefix of its own. Its prefix is put back afterwards."""
    def set_prefix(path):
        run("meson", "configure", build, f"--prefix={path}")

    options = json.loads(run("meson", "introspect", "--buildoptions", build))
    original = next(option["value"] for option in options if option["name"] == "prefix")
    folder = tmp_path_factory.mktemp("prefix")
    set_prefix(folder)
    try:
        run("meson", "install", "-C", build)
    finally:
        set_prefix(original)
        run("ninja", "-C", build, "build.ninja")
    return folder


def pkg_config(prefix, *options):
    folder = next(prefix.rglob("kmsvga.pc")).parent
    return shlex.split(run("pkg-config", *options, "kmsvga", env={"PKG_CONFIG_PATH": str(folder)}))


def compile_hello(folder, flags):
    shutil.copy(ROOT / "examples/hello.c", folder)
    run("cc", "hello.c", "-o", "hello", *flags, cwd=folder)
    return folder / "hello"


def assert_runs_headless(folder, *command):
    run(*command, cwd=folder, env={
        "KMSVGA_BACKEND": "headless", "KMSVGA_FRAMES": str(TICKS),
        "KMSVGA_SCREENSHOT": "last.png", "KMSVGA_STATS": "stats.json",
        "KMSVGA_CONFIG": "/dev/null", "XDG_CONFIG_HOME": str(folder),
        "XDG_STATE_HOME": str(folder),
    })
    assert json.loads((folder / "stats.json").read_text())["ticks"] == TICKS
    signature, width = struct.unpack_from(">4s12xI", (folder / "last.png").read_bytes())
    assert signature == b"\x89PNG" and width in (320, 360)


def test_hello_builds_against_the_shared_library(prefix, tmp_path):
    hello = compile_hello(tmp_path, pkg_config(prefix, "--cflags", "--libs"))
    assert f"=> {prefix}" in run("ldd", hello)
    assert_runs_headless(tmp_path, hello)


def test_hello_builds_against_the_static_library(prefix, tmp_path):
    flags = pkg_config(prefix, "--static", "--cflags", "--libs")
    hello = compile_hello(tmp_path, ["-l:libkmsvga.a" if f == "-lkmsvga" else f for f in flags])
    libraries = run("ldd", hello)
    assert "libkmsvga" not in libraries
    assert "libSDL2" not in libraries
    assert_runs_headless(tmp_path, hello)


def test_the_game_runs_from_any_folder(prefix, tmp_path):
    assert_runs_headless(tmp_path, prefix / "bin/kmsvga", "play")


def test_play_has_every_game_that_the_launcher_lists(prefix, tmp_path):
    games = tmp_path / "kmsvga/games"
    games.mkdir(parents=True)
    (games / "mine.ini").write_text('title = "Rock ; Roll"\ncommand = echo played')
    (games / "circle.ini").write_text("command = kmsvga play circle")
    kmsvga = prefix / "bin/kmsvga"
    variables = {"XDG_DATA_HOME": str(tmp_path), "KMSVGA_CONFIG": "/dev/null"}
    listed = run(kmsvga, "launch", "--list", env=variables).splitlines()
    names = run(kmsvga, "play", "--list", env=variables).split()
    assert names == [line.split()[0] for line in listed]
    assert {"aphelion", "mine"} < set(names)
    assert run(kmsvga, "play", "rock ; roll", env=variables) == "played\n"
    circle = subprocess.run([kmsvga, "play", "circle"], env=variables, capture_output=True)
    assert b"circle.ini: its command leads back to it" in circle.stderr


def test_the_tutorial_builds_as_printed_and_draws_its_picture(prefix, tmp_path):
    source = ROOT / "examples/tutorial"
    text = (ROOT / "docs/tutorial.md").read_text()
    code = "\n".join(re.findall(r"```c\n(.*?)```", text, re.DOTALL))
    assert code == (source / "gems.c").read_text()

    shutil.copytree(source, tmp_path, dirs_exist_ok=True)
    run("cc", "gems.c", "-o", "gems", *pkg_config(prefix, "--cflags", "--libs"), cwd=tmp_path)
    assert_runs_headless(tmp_path, tmp_path / "gems")
    for name, picture in ("drawn", "last.png"), ("printed", ROOT / "docs/pictures/gems.png"):
        run(prefix / "bin/kmsvga", "convert", picture, f"{name}.raw", cwd=tmp_path)
    assert (tmp_path / "drawn.raw").read_bytes() == (tmp_path / "printed.raw").read_bytes()
