"""Makes a collection of invented games, kept as a user of RetroPie, Batocera or ES-DE keeps theirs.

collection.py FOLDER [LAYOUT [GAMES]]
"""
import struct
import sys
import unicodedata
import zipfile
import zlib
from pathlib import Path
from typing import NamedTuple, Optional
from xml.sax.saxutils import escape

LAYOUTS = "batocera", "retropie", "es-de"


class System(NamedTuple):
    name: str
    games: int  # Of 1,997.
    ending: str
    core: str
    folders: dict = {}  # Where a frontend has another name for it.


SYSTEMS = [
    System("nes", 700, "nes", "nestopia"),
    System("snes", 412, "sfc", "snes9x", {"es-de": "SNES"}),
    System("gb", 200, "gb", "gambatte"),
    System("gba", 200, "gba", "mgba"),
    System("megadrive", 250, "md", "genesis_plus_gx", {"es-de": "genesis"}),
    System("pcengine", 60, "pce", "mednafen_pce_fast", {"es-de": "tg16"}),
    System("wonderswan", 100, "ws", "mednafen_wswan", {"batocera": "wswan"}),
    System("psx", 35, "cue", "mednafen_psx"),
    System("arcade", 40, "zip", "fbneo"),
]

FIRST = ("Astro Blazing Cosmic Dragon Éclair Frosty Galaxy Hyper Iron Jungle Karate Lunar Mega "
         "Ninja Ocean Pokémoss Quantum Rocket Super Turbo Ultra Vector Wild Xeno Yeti Zephyr 3D "
         "Ōkina Звезда 星の").split()
SECOND = ("Badger Boxing Castle Circus Derby Dungeon Fighter Garden Harbour Island Kart Knight "
          "Maze Miner Patrol Pinball Pirates Quest Racer Rescue Saga Soccer Tennis Tower").split()
SECOND += ["Salt & Pepper", "Cook’s Revenge"]
REGIONS = "(USA)", "(Europe) (En,Fr,De)", "(Japan) (Rev 1)"
SENTENCE = "Steer your hero through eight worlds of traps, bosses and secret rooms. "


class Game(NamedTuple):
    title: str
    system: str
    path: Path
    picture: Optional[Path]
    favourite: bool


def png(seed, w=30, h=42):
    def chunk(body):
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

    rows = b"".join(b"\0" + bytes([seed * 37 % 256, y * 255 // h, seed * 101 % 256]) * w
                    for y in range(h))
    return (b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR" + struct.pack(">II5B", w, h, 8, 2, 0, 0, 0))
            + chunk(b"IDAT" + zlib.compress(rows)) + chunk(b"IEND"))


def put(path, content=b""):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def put_zip(path, members):
    path.parent.mkdir(parents=True, exist_ok=True)
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return path


def make_cores(folder, like, names=tuple(system.core for system in SYSTEMS)):
    """Stand-ins, for the CPU of the program `like`. They do for listing, which runs no core."""
    with open(like, "rb") as program:
        header = program.read(64)
    for name in names:
        put(Path(folder) / f"{name}_libretro.so", header)


def title_of(number):
    rest, first = divmod(number, len(FIRST))
    sequel, second = divmod(rest, len(SECOND))
    return f"{FIRST[first]} {SECOND[second]}" + (f" {sequel + 1}" if sequel else "")


def put_disc(folder, name, tracks):
    files = [f"{name} (Track {n + 1}).bin" if tracks > 1 else f"{name}.bin" for n in range(tracks)]
    for file in files:
        put(folder / file, "track")
    return put(folder / f"{name}.cue", "".join(
        f'FILE "{file}" BINARY\r\n  TRACK {n + 1:02} {"AUDIO" if n else "MODE2/2352"}\r\n'
        "    INDEX 01 00:00:00\r\n" for n, file in enumerate(files)))


def put_content(folder, system, name, number, rom):
    if system.name == "arcade":
        return put_zip(folder / f"{name}.zip", {"a.6e": "chip", "b.bin": "chip"})
    if system.name == "psx" and number % 5:
        return put_disc(folder / name if number % 2 else folder, name, number % 3 + 1)
    if system.name == "psx":
        discs = [put_disc(folder, f"{name} (Disc {n})", 1).name for n in (1, 2)]
        return put(folder / f"{name}.m3u", "\r\n".join(discs))
    if number % 50 == 7:
        folder = folder / "Homebrew" / "2020s" / "Jam"
    file = f"{name}.{system.ending}"
    if number % 4 == 3:
        return put(folder / file, rom)
    members = {file: rom}
    if number % 10 == 2:
        members = {"README.md": "Hi", f"__MACOSX/{name}/._{file}": "fork", f"{name}/{file}": rom}
    return put_zip(folder / f"{name}.zip", members)


def place_picture(root, folder, layout, path, number):
    """Returns the picture's path, and what the list calls it."""
    if layout == "es-de":
        media = root / "ES-DE/downloaded_media" / folder.name / "covers"
        return media / path.relative_to(folder).with_suffix(".png"), ""
    if layout == "batocera":
        picture = folder / "images" / f"{path.stem}-image.png"
        return picture, f"./images/{picture.name}"
    if number % 3 == 0:
        return folder / "Named_Boxarts" / f"{path.stem.replace('&', '_')}.png", ""
    if number % 3 == 1:
        return path.with_suffix(".png"), ""
    picture = folder / "media/screenshots" / f"{number}.png"
    return picture, f"/home/pi/RetroPie/roms/{folder.name}/media/screenshots/{picture.name}"


def record(path, **fields):
    lines = [f"\t\t<{name}>{escape(text)}</{name}>\n"
             for name, text in {"path": path, **fields}.items() if text]
    return f"\t<game>\n{''.join(lines)}\t</game>\n"


def put_list(root, folder, layout, records):
    text = '<?xml version="1.0"?>\n'
    if layout == "es-de":
        text += "<alternativeEmulator>\n\t<label>Other</label>\n</alternativeEmulator>\n"
        folder = root / "ES-DE/gamelists" / folder.name
    put(folder / "gamelist.xml", f"{text}<gameList>\n{''.join(records)}</gameList>\n")


def make_system(root, roms, layout, system, count, rom):
    folder = roms / system.folders.get(layout, system.name)
    games, records, sets = [], [], []
    for number in range(count):
        title = title_of(number)
        name = f"set{number}" if system.name == "arcade" else f"{title} {REGIONS[number % 3]}"
        # As macOS may write them.
        spelt = unicodedata.normalize("NFD", name) if number % 7 == 4 else name
        path = put_content(folder, system, spelt, number, rom)
        is_listed = number % 9 != 8 and system.name != "arcade"
        picture, image = place_picture(root, folder, layout, path, number)
        has_picture = number % 11 != 10 and (is_listed or not image.startswith("/"))
        if has_picture:
            put(picture, png(number))
        favourite = is_listed and number % 40 == 1
        if is_listed:
            records.append(record(
                unicodedata.normalize("NFC", f"./{path.relative_to(folder)}"), name=title,
                desc=f"{title}. " + SENTENCE * (number % 12 + 4), image=image,
                players="1-2" if number % 2 else "1", favorite="true" if favourite else ""))
        sets.append(f'<game name="{name}"><description>{escape(title)}</description></game>\n')
        games.append(Game(title, system.name, path, picture if has_picture else None, favourite))

    if system.name == "arcade":
        put_zip(folder / "neogeo.zip", {"sp-s2.sp1": "bios"})
        put(folder / "sets.dat", f"<datafile>\n{''.join(sets)}</datafile>\n")
    else:
        put(folder / f"Test Cartridge.{system.ending}", rom)
        put_list(root, folder, layout,
                 [*records, record(f"./Test Cartridge.{system.ending}", hidden="true")])
    for name in "_info.txt", "README.md", ".DS_Store", "Thumbs.db", "._Game.zip", "Game.srm":
        put(folder / name, "clutter")
    return games


def make_collection(root, layout="batocera", games=1997, rom=b"rom", systems=SYSTEMS):
    """Fills `root` as a stick would be. Returns the games that a menu should show."""
    root = Path(root)
    roms = root / ("ROMs" if layout == "es-de" else "roms")
    whole = sum(system.games for system in systems)
    counts = [system.games * games // whole for system in systems]
    counts[0] += games - sum(counts)
    made = [game for system, count in zip(systems, counts)
            for game in make_system(root, roms, layout, system, count, rom)]
    put(root / "bios/scph5501.bin", "bios")
    put(roms / "gamecube/_info.txt", "An empty system")
    put(roms / "System Volume Information/IndexerVolumeGuid", "clutter")
    return made


if __name__ == "__main__":
    make_collection(sys.argv[1], *sys.argv[2:3], *map(int, sys.argv[3:4]))
