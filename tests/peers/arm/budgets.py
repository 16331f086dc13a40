#!/usr/bin/env python3
"""Fails if a key job takes over 5% more ARM instructions than budgets.tsv records.

Usage: budgets.py TARGET BUILD PLUGIN PROGRAM [--rewrite], where BUILD names the compiler and its
options. Meson runs it in a cross build, and `scripts/bench-arm --rewrite` sets the figures anew.
"""

import os
import sys
from pathlib import Path

from counts import count, instructions

TABLE = Path(__file__).with_name("budgets.tsv")
TOLERANCE = 1.05
SKIPPED = 77


def skip(reason: str) -> int:
    print(f"Skipped: {reason}")
    return SKIPPED


def main(target: str, build: str, plugin: str, program: str, *options: str) -> int:
    heading, *rows = (line.split("\t") for line in TABLE.read_text().splitlines())
    rewriting = options == ("--rewrite",)
    if heading[0] != build and not rewriting:
        return skip(f"the figures are for {heading[0]}, and this build has {build}")
    if target not in heading or "QEMU_CPU" in os.environ:
        return skip("the figures are for the cross targets of scripts/test, on their own CPUs")

    column = heading.index(target)
    runner = os.environ["MESON_EXE_WRAPPER"]
    profiles = count(runner, "-plugin", plugin, program, *(row[0] for row in rows))
    grown = []
    for row in rows:
        recorded, counted = int(row[column]), round(instructions(profiles[row[0]]["ours"]))
        print(f"{row[0]:24}{recorded:10} recorded{counted:10} now")
        if counted > recorded * TOLERANCE:
            grown.append(row[0])
        row[column] = str(counted)

    if rewriting:
        lines = [build, *heading[1:]], *rows
        TABLE.write_text("".join("\t".join(line) + "\n" for line in lines))
    elif grown:
        print(f"Over 5% more instructions: {', '.join(grown)}.",
              "If that is the price of something better, run scripts/bench-arm --rewrite.")
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
