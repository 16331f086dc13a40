"""What `kmsvga launch --list` makes of collections. KMSVGA_PROGRAM names the program."""
import json
import os
import re
import struct
import subprocess
import sys
import unicodedata
from pathlib import Path

import pytest

sys.path.insert(0, str(Path(__file__).parents[1] / "support"))
from collection import LAYOUTS, make_collection, make_cores, put, put_disc, put_zip  # noqa: E402


class Shelf:
    """A user whose home is the current folder. Only the stand-in cores are sure to be there."""

    def __init__(self, home):
        self.home, self.program = home, os.environ["KMSVGA_PROGRAM"]
        make_cores("cores", self.program)

    def add_core(self, name, endings=None):
        make_cores("cores", self.program, [name])
        if endings:
            put(Path(f"cores/{name}_libretro.info"), f'supported_extensions = "{endings}"\n')

    def run(self, *arguments):
        variables = {name: value for name, value in os.environ.items()
                     if not name.startswith(("KMSVGA_", "XDG_"))}
        variables |= {"HOME": str(self.home), "KMSVGA_CONFIG": "/dev/null",
                      "KMSVGA_CORES": str(self.home / "cores")}
        return subprocess.run([self.program, *arguments], env=variables, text=True,
                              capture_output=True, timeout=240)

    def games(self, files=(), *folders):
        for name in files:
            put(Path(name), files[name] if isinstance(files, dict) else "rom")
        result = self.run("launch", "--list", "--json", *(folders or ["roms"]))
        assert result.returncode == 0, result.stderr
        self.log = result.stderr
        games = json.loads(result.stdout)
        return [game for game in games if game["path"].startswith(str(self.home))]

    def titles(self, *arguments):
        return [game["title"] for game in self.games(*arguments)]

    def cores(self, *arguments):
        return {Path(game["path"]).name: Path(game["command"][2]).name.removesuffix("_libretro.so")
                for game in self.games(*arguments)}


@pytest.fixture
def shelf(tmp_path, monkeypatch):
    if "KMSVGA_PROGRAM" not in os.environ:
        pytest.skip("run these through meson test")
    monkeypatch.chdir(tmp_path)
    return Shelf(tmp_path.resolve())


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_collection_is_listed_whole_and_left_as_it_was(shelf, layout):
    made = make_collection(shelf.home / "stick", layout)
    lists = {path: path.stat().st_mtime_ns for path in shelf.home.rglob("gamelist.xml")}
    listed = shelf.games((), "stick/ROMs" if layout == "es-de" else "stick/roms")
    assert len(listed) == 1997
    assert ({(game["title"], game["system"], game["path"], game["picture"]) for game in listed}
            == {(game.title, game.system, str(game.path), game.picture and str(game.picture))
                for game in made})
    assert "1 game in roms/nes is hidden by gamelist.xml" in shelf.log.replace("ROMs", "roms")
    assert "is a BIOS: neogeo.zip" in shelf.log and "55 files in" in shelf.log
    assert lists == {path: path.stat().st_mtime_ns for path in lists}


def test_nothing_is_passed_over_in_silence(shelf):
    files = ["roms/lynx/a.lnx", "roms/lynx/b.zip", "roms/lynx/b.lnx", "roms/nes/a.7z",
             "roms/gc/a.rvz", "roms/what.zip", "roms/nes/[BIOS] Disk.nes", "roms/bios/x.gba",
             "roms/megadrive/README.md", "roms/Notes on games.md", "roms/nes/a.state1",
             "roms/psx/a.pbp"]
    put(Path("roms/cores.ini"), "lynx = absent\n")
    shelf.add_core("mednafen_psx")
    assert shelf.games(files) == []
    for line in ("3 games in roms/lynx need a core: absent, as cores.ini says",
                 "1 game in roms/nes must be unpacked, or zipped: kmsvga does not read 7z",
                 "1 game in roms/psx needs a core: one that reads .pbp, such as pcsx_rearmed",
                 "1 file in roms/gc is of no known kind: a.rvz",
                 "1 file in roms must go in its system's folder: what.zip",
                 "1 file in roms is of no known kind: Notes on games.md",
                 "1 file in roms/nes is a BIOS", "1 file in roms/bios is a BIOS",
                 "2 files in roms are saves, notes or leftovers"):
        assert line in shelf.log


def test_titles_are_tidied_and_keep_the_tags_that_tell_them_apart(shelf):
    names = ["Legend of Ada, The - Part 2 (USA) [!]", "Twin (USA) (Rev 1)", "Twin (Europe) (Rev 1)",
             "Solo (Japan) (En)", "(Untitled)", "Half (way) There (USA)", "Me, Myself (USA)"]
    assert shelf.titles([*(f"roms/nes/{name}.nes" for name in names), "roms/gb/Solo (USA).gb"]) == [
        "Half (way) There", "Me, Myself", "Solo", "Solo", "The Legend of Ada - Part 2",
        "Twin (Europe)", "Twin (USA)", "(Untitled)"]


def test_titles_are_composed_and_sorted_without_their_accents(shelf):
    titles = ["9 Lives", "10 Pins", "Eagle", "Éclair", "edge", "Ox", "Øy", "Quest 2", "Quest 10",
              "Zed", "Яблоко", "星"]
    assert shelf.titles([unicodedata.normalize("NFD", f"roms/nes/{title}.nes")
                         for title in titles]) == titles
    put(Path(os.fsdecode(b"old/Caf\xe9.nes")))
    assert shelf.titles((), "old") == ["Café"]


@pytest.mark.parametrize("start, name, encoding", [
    ("\ufeff", "Café &amp; Bar", "utf-8"),
    ("", "Café & Bar", "utf-8"),
    ('<?xml version="1.0" encoding="ISO-8859-1"?>', "Café &#38; Bar", "latin-1"),
    ("<!-- <game><path>a.nes</path><name>Old</name></game> -->", "<![CDATA[Café & Bar]]>", "utf-8"),
    ("<game><path>b.nes</name></game><game>", "\r\n  Café &amp; Bar\r\n", "utf-8"),
])
def test_a_list_as_people_save_them(shelf, start, name, encoding):
    text = (f'{start}<gameList><game id="1"><path>.\\A.NES</path><name>{name}</name>'
            "<image>./gone.png</image><thumbnail>./art/1.jpg</thumbnail></game></gameList>")
    game, = shelf.games({"roms/nes/a.nes": "", "roms/nes/art/1.jpg": "",
                         "roms/nes/GameList.xml": text.encode(encoding)})
    assert (game["title"], Path(game["picture"]).name) == ("Café & Bar", "1.jpg")
    assert ("2 records in roms/nes are damaged" in shelf.log) == start.startswith("<game>")


def test_arcade_sets_in_either_kind_of_dat_file(shelf):
    dat = 'clrmamepro (\n\tname x\n)\ngame (\n\tname one\n\tdescription "First (set 1)"\n)\n'
    xml = '<mame><machine name="board" isbios="yes"><description>B</description></machine></mame>'
    assert shelf.titles({"roms/fba/one.zip": "", "roms/fba/two.zip": "", "roms/fba/board.zip": "",
                         "roms/fba/samples/one.zip": "", "roms/fba/a.dat": dat,
                         "roms/fba/b.xml": xml}) == ["First (set 1)", "two"]


def test_a_user_chooses_the_core_of_a_system_or_a_game(shelf):
    files = ["roms/gb/a.gb", "roms/gb/b.zip", "roms/gb/Deep/c.gb"]
    assert set(shelf.cores(files).values()) == {"gambatte"}
    put(Path(".config/kmsvga/cores.ini"), "GB = libretro-mgba\r\n")
    put(Path("roms/cores.ini"), "b.zip = gambatte\nnonsense = mgba\n")
    assert shelf.cores() == {"a.gb": "mgba", "b.zip": "gambatte", "c.gb": "mgba"}
    assert "cores.ini:2: nonsense is neither" in shelf.log


def test_a_playlist_stands_for_its_discs_and_a_sheet_for_its_tracks(shelf):
    shelf.add_core("mednafen_psx", "cue|m3u|bin|chd")
    for name in "Saga 1", "Saga 2":
        put_disc(Path("roms/psx/discs"), name, 2)
    assert set(shelf.cores({
        "roms/psx/m/Saga.m3u": "\ufeff#EXTM3U\n..\\discs\\saga 1.cue|One\n\n../discs/Saga 2.cue",
        "roms/psx/Odd.cue": "FILE C:\\cd\\other name.bin BINARY\nTRACK 1 MODE2/2352\nINDEX 1 0:0:0",
        "roms/psx/other name.bin": "", "roms/psx/Bare.bin": "", "roms/psx/New.chd": "",
    })) == {"Saga.m3u", "Odd.cue", "Bare.bin", "New.chd"}


def test_outside_a_systems_folder_the_contents_tell(shelf):
    def cue(name, *modes):
        return f'FILE "{name}" BINARY\n' + "".join(
            f"TRACK {n + 1} {mode}\nINDEX 01 00:0{n}:00\n" for n, mode in enumerate(modes))

    def chd(track):
        return b"MComprHD" + struct.pack(">II32xQ16x", 124, 5, 56) + b"TRACK:1 TYPE:" + track

    shelf.add_core("mednafen_psx", "cue|m3u|chd")
    shelf.add_core("mednafen_pce_fast", "pce|cue|chd")
    put_zip(Path("roms/zipped.zip"), {"about.md": "", "in/game.gba": ""})
    assert shelf.cores({
        "roms/p.cue": cue("p.bin", "MODE2/2352", "AUDIO"), "roms/p.bin": "",
        "roms/e.cue": cue("e.bin", "AUDIO", "MODE1/2352"),
        "roms/e.bin": bytes(76 * 2352) + b"PC Engine CD-ROM SYSTEM",
        "roms/s.cue": cue("s.bin", "MODE1/2352"), "roms/s.bin": bytes(16) + b"SEGADISCSYSTEM",
        "roms/unknown.cue": cue("unknown.bin", "MODE1/2352"), "roms/unknown.bin": "",
        "roms/p.chd": chd(b"MODE2_RAW"), "roms/e.chd": chd(b"AUDIO"),
        "roms/cart.md": bytes(256) + b"SEGA MEGA DRIVE", "roms/music.m3u": "song.mp3",
    }) == {"p.cue": "mednafen_psx", "e.cue": "mednafen_pce_fast", "s.cue": "genesis_plus_gx",
           "p.chd": "mednafen_psx", "e.chd": "mednafen_pce_fast", "cart.md": "genesis_plus_gx",
           "zipped.zip": "mgba"}


def test_a_game_may_have_a_folder_of_its_own(shelf):
    shelf.add_core("dosbox_pure")
    assert shelf.titles({
        "roms/ports/miner/miner.ini": "command = true", "roms/ports/miner/levels/1.nes": "",
        "roms/ports/miner/settings.ini": "[video]\nscale = 2", "roms/PC/Keen.pc/KEEN.EXE": "",
        "roms/PC/Keen.pc/DATA/SETUP.EXE": "", "roms/PC/Zipped.zip": "",
    }) == ["Keen", "miner", "Zipped"]


def test_links_bring_each_game_once(shelf):
    put(Path("roms/megadrive/a.md"))
    put(Path("elsewhere/b.nes"))
    for link, target in {"roms/genesis": "megadrive", "roms/nes": "../elsewhere",
                         "roms/megadrive/up": "../..", "elsewhere/round": "."}.items():
        Path(link).symlink_to(target)
    assert shelf.titles() == ["a", "b"]


def test_a_later_folder_replaces_only_the_same_systems_game(shelf):
    games = shelf.games(["a/nes/T.zip", "a/gb/T.zip", "b/nes/T.zip"], "a", "b")
    assert [game["path"][-11:] for game in games] == ["/a/gb/T.zip", "b/nes/T.zip"]


def test_the_manual_has_every_folder_of_the_table():
    root = Path(__file__).parents[2]
    rows = re.findall(r'{ "([^"]+)",\s+"[^"]+",\s+"([^"]*)"',
                      (root / "console/catalog/systems.c").read_text())
    folders = {folder for row in rows for folder in "|".join(row).split("|") if folder}
    assert "nes" in folders
    assert folders <= set(re.findall("`([^`\n]+)`", (root / "docs/collection.md").read_text()))


def test_the_limit_is_refused_clearly(shelf):
    folder = put(Path("roms/nes/0.nes")).parent
    for number in range(1, 100_001):
        # A link is quicker to make than a file, but a file can have only so many.
        first = f"{folder}/{number - number % 1000}.nes"
        if number % 1000:
            os.link(first, f"{folder}/{number}.nes")
        else:
            put(Path(first))
    result = shelf.run("launch", "--list", "roms")
    assert result.returncode == 1
    assert "roms: there are more than 100,000 games" in result.stderr
