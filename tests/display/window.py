#!/usr/bin/env python3
"""window.py HAS_GIF SCENE RELOAD [ROOM]: drives their windows on an X server of its own."""

import contextlib
import json
import os
import re
import shutil
import struct
import subprocess
import sys
import tempfile
import time
from pathlib import Path

sys.path.append(str(Path(__file__).parents[1] / "support"))
from desktop import desktop, have_desktop, running  # noqa: E402

SKIP = 77
SCREEN_W, SCREEN_H = 800, 600
KEY_ENTER, KEY_A, KEY_LEFT, KEY_F9, KEY_F12 = 28, 30, 105, 67, 88
PAD_LEFT, MOUSE_RIGHT = 0x20, 0x02


def wait_until(condition, what):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline, f"waited in vain for {what}"
        time.sleep(0.02)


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

    ask("retitle")
    xdotool("search", "--sync", "--name", "Scene two", "windowfocus", "--sync",
            "windowsize", 400, 300)
    wait_until(lambda: shows(80 + 40, 60 + 50, 1, 1), "the picture in a smaller window")
    xdotool("key", "Alt_R+Return", "Escape")
    assert scene.wait(60) == 0
    assert f"key {KEY_ENTER} " not in scene.stdout.read(), "Alt-Enter must not press Start"


def screen_colour(x, y):
    dump = Path("Xvfb_screen0").read_bytes()[-SCREEN_W * SCREEN_H * 4:]
    return dump[(y * SCREEN_W + x) * 4:][2::-1]


@contextlib.contextmanager
def focused(title, *command, **settings):
    variables = {f"KMSVGA_{name.upper()}": value for name, value in settings.items()}
    with running(*command, env=os.environ | variables, stderr=subprocess.STDOUT) as process:
        try:
            xdotool("search", "--sync", "--onlyvisible", "--name", title, "windowfocus", "--sync")
            yield process
            xdotool("key", "Escape")
            assert process.wait(60) == 0
        except AssertionError:
            process.kill()
            print(f"{title} last said:\n{process.stdout.read()}")
            raise


def read_until(process, text):
    """Returns the lines before it."""
    lines = []
    while text not in (line := process.stdout.readline()):
        assert line, f"no {text!r} after {lines}"
        lines.append(line)
    return lines


def check_keys_are_the_games(program, **settings):
    with focused("Scene", program, **settings) as scene:
        wait_until(lambda: ask()["focused"], "focus")
        xdotool("key", "F9", "F12")
        assert f"key {KEY_F9} types 0\n" in read_until(scene, f"key {KEY_F12} ")
    assert not list(Path().glob("*.png"))


def png_size(name):
    return struct.unpack_from(">II", Path(name).read_bytes(), 16)


def check_workbench(program, has_gif):
    Path("display-scene-001.png").write_text("an earlier one")
    with focused("Scene", program, workbench="yes", verbose="yes", record="replay") as scene:
        def screenshot(number):
            xdotool("key", "F12")
            return read_until(scene, f"Saved display-scene-00{number}.png")

        wait_until(lambda: ask()["focused"], "focus")
        # The game hears A in the one tick that it is let run, and B in none.
        xdotool("key", "F9", "a")
        assert not any(line.startswith("key") for line in screenshot(2))
        xdotool("key", "F10")
        read_until(scene, f"key {KEY_A} ")
        xdotool("key", "b", "F8")
        assert not any(line.startswith("key") for line in screenshot(3))
        xdotool("key", "F8")
        screenshot(4)
        xdotool("key", "F8", "F9")
        wait_until(lambda: shows(80, 100, 2, 2), "the game, with no lettering")
        if has_gif:
            xdotool("key", "F11")
            read_until(scene, "Recording display-scene-001.gif")
        xdotool("key", "F9")  # Esc must end a paused game, and its clip.
    sizes = [png_size(f"display-scene-00{number}.png") for number in (2, 3, 4)]
    assert sizes == [(320, 200), (480, 384), (644, 504)]
    assert Path("display-scene-001.png").read_text() == "an earlier one"
    assert not has_gif or Path("display-scene-001.gif").read_bytes().startswith(b"GIF89a")
    assert not re.search(r"\bf\d", Path("replay").read_text())


def plain_bmp(colour):
    header = struct.pack("<2sI4xIIiiHH24x", b"BM", 54 + 3 * 256 * 192, 54, 40, 256, 192, 1, 24)
    return header + colour[::-1] * (256 * 192)


def check_reloading(program):
    red, green, blue = b"\xff\0\0", b"\0\xff\0", b"\0\0\xff"
    picture = Path("picture.bmp")
    picture.write_bytes(plain_bmp(red))
    with focused("Reload", program, picture, workbench="yes") as game:
        def sees(colour):
            wait_until(lambda: screen_colour(SCREEN_W // 2, SCREEN_H // 3) == colour, colour)

        sees(red)
        xdotool("key", "F12")  # Once that is done, the game has begun to watch.
        wait_until(Path("reload-001.png").exists, "a tick")
        Path("draft").write_bytes(plain_bmp(green))
        Path("draft").rename(picture)
        sees(green)
        picture.write_bytes(plain_bmp(blue)[:30])
        read_until(game, "picture.bmp")
        sees(green)
        picture.write_bytes(plain_bmp(blue))
        sees(blue)


def check_room(program):
    """It runs from a copy, so that its art can be edited."""
    shutil.copytree(Path(program).with_name("art"), "copy/art")
    with focused("Room", shutil.copy(program, "copy"), mode="auto", workbench="yes") as game:
        ask_size = ["xdotool", "search", "--onlyvisible", "--name", "Room", "getwindowgeometry"]
        assert b" 640x360" in subprocess.check_output(ask_size)

        def sees(colour, y):
            wait_until(lambda: screen_colour(SCREEN_W // 2, y) == colour, colour)

        gold, black = b"\xf8\xc8\x4a", b"\0\0\0"
        box_top = 120 + 2 * 6
        sees(gold, box_top)
        xdotool("key", "a", "Return")
        wait_until(lambda: screen_colour(SCREEN_W // 2, box_top) != gold, "a name")
        room = Path("copy/art/room.tmx")
        text = room.read_text()
        room.write_text(text.replace('"Things"', '"Stuff"'))
        read_until(game, "room.tmx needs")
        room.write_text(text.replace('name="Room"', 'name="Room" tintcolor="#000000"'))
        sees(black, box_top)


def main(has_gif, program, reloader, room=None):
    if not have_desktop():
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
        with desktop("-fbdir", folder, "-screen", "0", f"{SCREEN_W}x{SCREEN_H}x24") as display:
            os.environ["DISPLAY"] = display
            with running(program) as scene:
                check_window(scene)
            check_keys_are_the_games(program)
            check_keys_are_the_games(program, workbench="yes", in_kiosk="yes")
            check_workbench(program, has_gif)
            check_reloading(reloader)
            if room:
                check_room(room)
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1] == "true", *map(os.path.abspath, sys.argv[2:])))
