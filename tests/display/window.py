#!/usr/bin/env python3
"""window.py SCENE: drives display-scene's window on an X server of its own."""

import contextlib
import json
import os
import shutil
import struct
import subprocess
import sys
import tempfile
import time
from pathlib import Path

SKIP = 77
SCREEN_W, SCREEN_H = 800, 600
KEY_ENTER, KEY_A, KEY_LEFT, PAD_LEFT, MOUSE_RIGHT = 28, 30, 105, 0x20, 0x02


def wait_until(condition, what):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline, f"waited in vain for {what}"
        time.sleep(0.02)


@contextlib.contextmanager
def running(*command, **options):
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


def xdotool(*words):
    subprocess.run(["xdotool", *map(str, words)], check=True)


def shows(left, top, across, down):
    """Whether the scene's 320x200 frame is there on the screen, enlarged by whole factors."""
    dump = Path("Xvfb_screen0").read_bytes()[-SCREEN_W * SCREEN_H * 4:]

    def right(x, y):
        index = (x + 3 * y) % 256
        offset = ((top + y * down) * SCREEN_W + left + x * across) * 4
        return struct.unpack_from("3B", dump, offset) == (index * 37 % 256, index * 5 % 256, index)

    return all(right(x, y) for y in range(200) for x in range(320))


def ask(command="status"):
    Path("in").write_text(f"{command}\n")
    with open("out") as out:
        return json.loads(out.readline())


def check_window(scene):
    assert scene.stdout.readline().startswith("running")
    assert ask()["backend"] == "window"
    wait_until(lambda: shows(80, 100, 2, 2), "the picture")

    xdotool("search", "--name", "Scene", "windowfocus", "--sync")
    wait_until(lambda: ask()["focused"], "focus")
    xdotool("key", "a")
    assert scene.stdout.readline() == f"key {KEY_A} types {ord('a')}\n"
    xdotool("keydown", "Left", "mousemove", 80 + 2 * 30, 100 + 2 * 20, "mousedown", 3)
    wanted = {"pad": PAD_LEFT, "mouse": [30, 20, MOUSE_RIGHT]}
    wait_until(lambda: wanted.items() <= ask().items(), "the pad and the mouse")
    xdotool("keyup", "Left", "mouseup", 3)
    assert scene.stdout.readline() == f"key {KEY_LEFT} types 0\n"

    for captured, position in (1, [30, 20, 0]), (0, [50, 60, 0]):
        ask(f"capture {captured}")
        xdotool("mousemove", 80 + 2 * 70, 100 + 2 * 10, "mousemove", 80 + 2 * 50, 100 + 2 * 60,
                "key", "a")
        assert scene.stdout.readline().startswith(f"key {KEY_A} ")
        wait_until(lambda: ask()["mouse"] == position, "a pointer that only a free mouse moves")

    ask("lend 1")
    wait_until(lambda: not shows(80, 100, 2, 2), "the window to hide")
    assert ask()["focused"]
    ask("lend 0")
    wait_until(lambda: shows(80, 100, 2, 2), "the window to return")

    xdotool("search", "--name", "Scene", "windowfocus", "--sync", "windowsize", 400, 300)
    wait_until(lambda: shows(80 + 40, 60 + 50, 1, 1), "the picture in a smaller window")
    xdotool("key", "Alt_R+Return", "Escape")
    assert scene.wait(60) == 0
    assert f"key {KEY_ENTER} " not in scene.stdout.read(), "Alt-Enter must not press Start"


def main(program):
    if not (shutil.which("Xvfb") and shutil.which("xdotool")):
        print("Xvfb or xdotool is missing")
        return SKIP
    os.environ.pop("WAYLAND_DISPLAY", None)
    # Drawing through OpenGL, as SDL otherwise would, takes seconds to start without a GPU.
    os.environ.update(KMSVGA_BACKEND="auto", KMSVGA_MODE="640x480", KMSVGA_FIT="integer",
                      SDL_FRAMEBUFFER_ACCELERATION="0")
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        os.mkfifo("in")
        os.mkfifo("out")
        with running("Xvfb", "-displayfd", "1", "-fbdir", folder, "-nolisten", "tcp",
                     "-screen", "0", f"{SCREEN_W}x{SCREEN_H}x24") as server:
            os.environ["DISPLAY"] = f":{int(server.stdout.readline())}"
            with running(program) as scene:
                check_window(scene)
    return 0


if __name__ == "__main__":
    sys.exit(main(os.path.abspath(sys.argv[1])))
