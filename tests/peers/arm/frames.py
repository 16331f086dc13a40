"""Prints the whole frames of scripts/bench-arm.

Usage: frames.py TARGET RUNNER PLUGIN FOLDER NES_CORE NES_GAME, where FOLDER has the programs.
"""

import os
import re
import sys
import tempfile
from pathlib import Path

from counts import run

REPLAYS = Path(__file__).parents[2] / "released" / "0.2.0"
GAMES = ["aphelion", "bramble", "fuse"]
# Start is pressed until a game begins, and then the player runs to and fro.
NES_REPLAY = ("kmsvga replay 2\nseed 0\n" + "60\n5 p1=start\n" * 3
              + "90 p1=right+b1\n30 p1=left+b2\n" * 7)


def print_row(name: str, replay: Path, *command: str) -> None:
    os.environ["KMSVGA_REPLAY"] = str(replay)
    report = run(*command).stderr
    counted = re.search(r"^frames (\d+) (\d+)$", report, re.MULTILINE)
    accounts = re.search(r"^accounts \d+ (\d+) (\d+) (\d+)$", report, re.MULTILINE)
    if not counted or not accounts:
        sys.exit(f"{name} ended too soon to be counted\n{report}")
    frames, written = map(int, counted.groups())
    program, presenting, core = (int(total) // frames for total in accounts.groups())
    print(f"{name:24}{program:14}{presenting:12}{program + presenting:12}{written:15}"
          f"{core or '-':>12}", flush=True)


def main(target: str, runner: str, plugin: str, folder: str, core: str, nes_game: str) -> None:
    print(f"\n{target + ', a frame':24}{'game or host':>14}{'presenting':>12}{'all ours':>12}"
          f"{'bytes written':>15}{'core':>12}")
    emulator = [runner, "-plugin", plugin]
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(KMSVGA_BACKEND="headless", XDG_CONFIG_HOME=home, XDG_STATE_HOME=home)
        for game in GAMES:
            print_row(game, REPLAYS / f"{game}-win.replay", *emulator, f"{folder}/count-{game}")
        replay = Path(home, "nes.replay")
        replay.write_text(NES_REPLAY)
        libraries = f"LD_LIBRARY_PATH={Path(core).parents[1]}"
        print_row(Path(nes_game).name, replay, *emulator, "-E", libraries,
                  f"{folder}/count-kmsvga", "retro", core, nes_game)


if __name__ == "__main__":
    main(*sys.argv[1:])
