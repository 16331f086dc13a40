"""How the launcher lists SDL games. Each program here is a few bytes that name their libraries."""
import struct
from pathlib import Path

import pytest

from test_collection import put, shelf  # noqa: F401


def put_program(path, *libraries):
    """An ELF file with one segment, and in it the dynamic table and its strings."""
    strings_at = 64 + 2 * 56
    strings, table = b"\0", b""
    for name in libraries:
        table += struct.pack("<qQ", 1, len(strings))
        strings += name.encode() + b"\0"
    table += struct.pack("<qQqQ", 5, strings_at, 0, 0)
    size = strings_at + len(strings) + len(table)
    header = b"\x7fELF\2\1\1".ljust(32, b"\0") + struct.pack("<Q14xHH6x", 64, 56, 2)
    segments = b"".join(struct.pack("<I4xQQ8xQ16x", kind, start, start, size - start)
                        for kind, start in ((1, 0), (2, size - len(table))))
    put_runnable(path, header + segments + strings + table)


def put_runnable(path, content):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_bytes(content)
    Path(path).chmod(0o755)


def wad(kind, *lumps):
    return struct.pack("<4sII", kind, len(lumps), 12) + b"".join(
        struct.pack("<8x8s", name) for name in lumps)


@pytest.fixture
def commands(shelf, monkeypatch):  # noqa: F811
    """Each game's command by its title, with no folders."""
    monkeypatch.setenv("PATH", str(shelf.home / "bin"))
    put_program("bin/miner", "libc.so.6", "libSDL2-2.0.so.0")
    put_program("bin/racer", "libSDL-1.2.so.0", "libGL.so.1")
    for name in "dosbox", "scummvm", "chocolate-doom", "chocolate-heretic":
        put_program(f"bin/{name}", "libSDL2-2.0.so.0")
    for name in "plain", "env", "sh":
        put_program(f"bin/{name}", "libc.so.6")

    def commands(files):
        for name, content in files.items():
            put_runnable(name, content if isinstance(content, bytes) else content.encode())
        return {game["title"]: " ".join(game["command"]).replace(f"{shelf.home}/", "")
                for game in shelf.games()}

    return commands


def test_an_entry_is_run_through_the_layer_if_its_program_uses_sdl(commands):
    put_program("roms/own/game.bin", "libSDL2_mixer-2.0.so.0")
    assert commands({
        "roms/a.ini": "command = miner --deep",
        "roms/b.ini": "command = racer\npad_map = b1=z b2=x\njoysticks = no",
        "roms/c.ini": "command = miner\nsdl = no",
        "roms/d.ini": "command = plain miner",
        "roms/e.ini": "command = plain\nSDL = Yes",
        "roms/f.ini": "command = env LANG=C miner",
        "roms/g.ini": "command = own/start",
        "roms/own/start": '#!/bin/sh\nexec "$(dirname "$0")/game.bin" "$@"\n',
        "roms/h.ini": "command = own/other",
        "roms/own/other": "#!/bin/sh\n# Not miner.\nplain\n",
        "roms/i.ini": "command = env -u A sh -e own/bare",
        "roms/own/bare": "cd data; miner",
        "roms/j.ini": "command = env A=1 own/start",
        "roms/k.ini": "command = sh own/other miner",
    }) == {
        "a": "kmsvga run bin/miner --deep",
        "b": "kmsvga run --no-joysticks --pad-map b1=z b2=x bin/racer",
        "c": "miner",
        "d": "plain miner",
        "e": "kmsvga run bin/plain",
        "f": "kmsvga run bin/env LANG=C miner",
        "g": "kmsvga run roms/own/start",
        "h": "own/other",
        "i": "kmsvga run bin/env -u A sh -e own/bare",
        "j": "kmsvga run bin/env A=1 own/start",
        "k": "sh own/other miner",
    }


def test_a_program_that_is_linked_with_gl_keeps_it_where_there_is_any(commands, monkeypatch):
    monkeypatch.setenv("__EGL_VENDOR_LIBRARY_DIRS", "/nowhere:egl")
    entries = {"roms/a.ini": "command = racer", "roms/b.ini": "command = racer\npad_map = b1=z"}
    mapped = "kmsvga run --pad-map b1=z bin/racer"
    assert commands(entries) == {"a": "kmsvga run bin/racer", "b": mapped}
    assert commands({"egl/50_mesa.json": ""}) == {"a": "racer", "b": mapped}


def desktop(name, command, more="Categories=ArcadeGame;Game;"):
    return f"[Desktop Entry]\nName[de]=Nein\nName={name}\nExec={command}\n{more}\n"


def test_desktop_files_list_the_games_that_can_run(commands, shelf):  # noqa: F811
    put(Path("icons/hicolor/64x64/apps/pick.png"), "")
    assert commands({
        "roms/a.desktop": "\ufeff" + desktop("Miner; deep", 'miner "a b" %U', "Icon=pick\n"
                                             "Categories=Game\n[Desktop Action x]\nExec=plain"
                                             ).replace("\n", "\r\n"),
        "roms/engine.desktop": desktop("Engine", "chocolate-heretic %f"),
        "roms/gl.desktop": desktop("GL", "racer"),
        "roms/plain.desktop": desktop("Plain", "plain"),
        "roms/gone.desktop": desktop("Gone", "gone"),
        "roms/tool.desktop": desktop("Tool", "miner", "Categories=Graphics;"),
        "roms/unseen.desktop": desktop("Unseen", "miner", "Categories=Game;\nNoDisplay=true"),
    }) == {"Miner; deep": "kmsvga run bin/miner a b"}
    assert shelf.games()[0]["picture"] == str(shelf.home / "icons/hicolor/64x64/apps/pick.png")
    assert shelf.games({"later/a.ini": "hidden = yes"}, "roms", "later") == []


def test_a_desktop_file_has_escapes_a_folder_and_maybe_a_shell(commands, shelf):  # noqa: F811
    put_program("opt/own", "libSDL2-2.0.so.0")
    assert commands({
        "roms/a.desktop": desktop(r"A\sB\\C", r'miner 50%% "a\\\\b" --file=%f'),
        "roms/b.desktop": desktop("Own", "./own", f"Categories=Game\nPath={shelf.home}/opt"),
        "roms/c.desktop": desktop("Shell", 'sh -c "cd /; miner"'),
        "roms/d.desktop": desktop("Doom", "chocolate-doom -iwad a.wad"),
    }) == {
        r"A B\C": r"kmsvga run bin/miner 50% a\b --file=",
        "Own": "kmsvga run opt/./own",
        "Shell": "kmsvga run bin/sh -c cd /; miner",
        "Doom": "kmsvga run bin/chocolate-doom -iwad a.wad",
    }


def test_dos_scummvm_and_doom_games_go_to_their_programs(commands):
    assert commands({
        "roms/dos/Keen (1991)/SETUP.EXE": "the largest",
        "roms/dos/Keen (1991)/KEEN4E.EXE": "large",
        "roms/dos/Keen (1991)/SW.EXE": "",
        "roms/dos/Pop.pc/pop.bat": "",
        "roms/dos/Pop.pc/POP.EXE": "large",
        "roms/scummvm/Sky/sky.dsk": "",
        "roms/scummvm/images/Sky.png": "",
        "roms/doom/DOOM2.WAD": wad(b"IWAD", b"PLAYPAL", b"MAP01"),
        "roms/doom/heretic.wad": wad(b"IWAD", b"E1M1"),
        "roms/doom/more/Scythe.wad": wad(b"PWAD", b"MAP07"),
        "roms/doom/more/Sigil.wad": wad(b"PWAD", b"E3M1"),
        "roms/doom/voices.wad": wad(b"IWAD", b"VOC1"),
        "roms/doom/cut.wad": wad(b"PWAD", b"MAP01")[:-1],
    }) == {
        "Keen": "kmsvga run --in roms/dos/Keen (1991) bin/dosbox ./KEEN4E.EXE -exit",
        "Pop": "kmsvga run --in roms/dos/Pop.pc bin/dosbox ./pop.bat -exit",
        "Sky": "kmsvga run --no-joysticks --pad-map dpad=mouse left_stick=mouse b1=mouse_left "
               "b2=mouse_right b3=dot start=f5 bin/scummvm --path=roms/scummvm/Sky "
               "--scale-factor=1 --auto-detect",
        "DOOM2": "kmsvga run bin/chocolate-doom -iwad roms/doom/DOOM2.WAD",
        "heretic": "kmsvga run bin/chocolate-heretic -iwad roms/doom/heretic.wad",
        "Scythe": "kmsvga run bin/chocolate-doom -iwad roms/doom/DOOM2.WAD "
                  "-merge roms/doom/more/Scythe.wad -dehlump",
        "Sigil": "kmsvga run bin/chocolate-doom -iwad freedoom1.wad "
                 "-merge roms/doom/more/Sigil.wad -dehlump",
    }


def test_a_core_comes_before_such_a_program(commands, shelf):  # noqa: F811
    shelf.add_core("dosbox_pure", "exe|com|bat")
    assert commands({"roms/dos/Pop/POP.EXE": ""})["Pop"].startswith("kmsvga retro")
