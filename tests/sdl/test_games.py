"""Debian's own games. They wait for the clock more than they work, so all run at once."""

import json
from pathlib import Path

import pytest

GAMES = Path("/usr/games")
FREEDOOM = Path("/usr/share/games/doom/freedoom1.wad")
SKY = Path("/usr/share/scummvm/beneath-a-steel-sky")
BLACK = "000000"


def typed(text):
    """The US keys for lower-case letters, digits, blanks and these marks."""
    names = {" ": "space", "\n": "enter", ".": "dot", ">": "dot", ":": "semicolon"}
    lines = ""
    for letter in text:
        key = names.get(letter, letter) + ("" if letter == "\n" else f":U+{ord(letter):04X}")
        shift = letter in ">:"
        lines += (shift * "1 down=leftshift;" + f"1 down={key};1 up={key.split(':')[0]};"
                  + shift * "1 up=leftshift;")
    return lines


def sky_as_in_the_menu(start, folder):
    """The arguments that the launcher gives to kmsvga run for it, its pad map among them."""
    (folder / "scummvm").mkdir()
    (folder / "scummvm/Sky").symlink_to(SKY)
    listing = start(folder, "--list", "--json", folder, verb="launch").finish().lines
    (sky,) = (game for game in json.loads("".join(listing)) if game["title"] == "Sky")
    return sky["command"][2:]


SKY_FILES = [GAMES / "scummvm", SKY]
SKY_PANEL = "30;" + "2 p1=select;40;" * 4 + "2 p1=start;60;"
PLAYS = {
    "doom": ([GAMES / "chocolate-doom", "-iwad", FREEDOOM],
             "130;2 keys=esc;10;" + "2 keys=enter;10;" * 3 + "120;40 p1=up+b1"),
    "sky by mouse": (SKY_FILES, SKY_PANEL + "5 pointer=85,141;10 buttons=left;90"),
    "sky by pad": (SKY_FILES, SKY_PANEL + "5 pointer=160,141;28 p1=left;5;10 p1=b1;90"),
    "sky unclicked": (SKY_FILES, SKY_PANEL + "5 pointer=85,141;30"),
    "dosbox": ([Path("/usr/bin/dosbox"), "-c", "mount c ."],
               "120;" + typed("echo hello 42>c:out.txt\n") + "60"),
    "sopwith": ([GAMES / "sopwith"], "30;" + typed("s") + "20;" + typed("n") + "90"),
    "lbreakout2": ([GAMES / "lbreakout2"],
                   "40;5 pointer=171,271;5 pointer=170,270;3 buttons=left;30;"
                   "5 pointer=170,284;3 buttons=left;150"),
    "gnurobbo": ([GAMES / "gnurobbo"], "40;3 p1=start;110"),
}


@pytest.fixture(scope="module")
def played(start, tmp_path_factory):
    def play(command, replay):
        folder = tmp_path_factory.mktemp("game")
        if command is SKY_FILES:
            command = sky_as_in_the_menu(start, folder)
        return start(folder, *command, replay=replay, wav="sound.wav")

    runs = {name: play(command, replay) for name, (command, replay) in PLAYS.items()
            if all(part.exists() for part in command if isinstance(part, Path))}

    def played(name):
        if name not in runs:
            pytest.skip(f"{name} is not installed")
        return runs.pop(name).finish()
    yield played
    for run in runs.values():
        run.process.terminate()
        run.process.communicate()


def test_doom_reaches_a_level_as_320x200_and_saves_its_settings(played):
    doom = played("doom")
    shot = doom.shot
    assert (shot.size, shot.is_indexed) == ((320, 200), True)
    # The first level's grey walls. The title is red, and no demonstration has begun by now.
    greys = sum(colour[:2] == colour[2:4] == colour[4:] for row in shot.rows[20:150]
                for colour in row[30:290])
    assert greys > 130 * 260 / 2
    assert max(doom.left_channel) > 2000
    assert list(doom.folder.rglob("default.cfg"))


def test_scummvm_takes_a_click(played):
    """The game's control panel stands on black, and its Play button closes it."""
    assert played("sky unclicked").shot.share(BLACK, 0, 0, 50, 190) == 1
    assert played("sky by mouse").shot.share(BLACK, 0, 0, 50, 190) < 0.5
    assert played("sky by pad").shot.share(BLACK, 0, 0, 50, 190) < 0.5


def test_dosbox_runs_a_typed_command(played):
    assert (played("dosbox").folder / "OUT.TXT").read_text() == "hello 42\n"


def test_sopwith_starts_a_game(played):
    shot = played("sopwith").shot
    assert (shot.size, shot.is_indexed) == ((320, 200), True)
    # The title's lettering has gone, and the line above the map has come.
    assert shot.share(BLACK, 0, 10, 320, 70) > 0.99
    assert max(shot.share("ffffff", 0, y, 320, 1) for y in range(175, 190)) == 1


def test_lbreakout2_starts_a_game(played):
    rows = played("lbreakout2").shot.rows[102:118]
    # The top of the first wall is bluish grey, and all of the menu is green.
    assert sum(colour[4:] > colour[2:4] for row in rows for colour in row[60:580]) > 16 * 520 / 2


def test_gnurobbo_starts_a_game(played):
    assert played("gnurobbo").shot.share("8b696a", 0, 0, 640, 480) > 0.2  # The first level's floor.
