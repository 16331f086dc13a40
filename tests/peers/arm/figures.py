"""Prints the table of scripts/bench-arm. Usage: figures.py TARGET RUNNER PLUGIN PROGRAM ARGUMENT...

Instructions are counted exactly. Cycles are an estimate: llvm-mca's for each of the busiest blocks
of code, run as a loop, times that block's runs. It knows of no cache miss or mispredicted branch.
"""

import os
import re
import sys

from counts import Profile, count, instructions, run

MODELS = ["cortex-a53", "cortex-a72"]
MODELLED_SHARE = 0.98  # Of the instructions. The rest are taken to cost the same each.
ITERATIONS = 50


def busiest(blocks: Profile) -> Profile:
    chosen: Profile = {}
    wanted = MODELLED_SHARE * instructions(blocks)
    for block in sorted(blocks, key=lambda block: -block.instructions * blocks[block]):
        if instructions(chosen) < wanted:
            chosen[block] = blocks[block]
    return chosen


def regions(blocks: Profile) -> str:
    """The blocks as llvm-mca reads them. It charges 100 cycles for a call, so those are jumps."""
    code = " ".join(hex(byte) for block in blocks for byte in block.code)
    listing = run("llvm-mc", "-triple=aarch64", "--disassemble", text=code).stdout
    listing = re.sub(r"\bbl(r?)\b", r"b\1", listing)
    lines = iter(line for line in listing.splitlines() if line.strip() != ".text")
    return "".join(
        "# LLVM-MCA-BEGIN\n"
        + "".join(next(lines) + "\n" for _ in range(block.instructions))
        + "# LLVM-MCA-END\n"
        for block in blocks
    )


def cycles(blocks: Profile, model: str) -> float:
    chosen = busiest(blocks)
    report = run("llvm-mca", "-mtriple=aarch64", f"-mcpu={model}", f"-iterations={ITERATIONS}",
                 text=regions(chosen)).stdout
    totals = map(int, re.findall(r"Total Cycles:\s+(\d+)", report))
    modelled = sum(total * runs for total, runs in zip(totals, chosen.values(), strict=True))
    return modelled / ITERATIONS * instructions(blocks) / instructions(chosen)


def print_row(row: str, profiles: dict[str, Profile], models: list[str]) -> None:
    counts = {name: instructions(blocks) for name, blocks in profiles.items()}
    peers = sorted(counts.keys() - {"ours", "plain"}, key=lambda name: counts[name])
    line = f"{row:24}{counts['ours']:11.0f}"
    if peers:
        ratio = counts[peers[0]] / counts["ours"]
        line += f"{counts[peers[0]]:11.0f}{ratio:7.2f} {'behind' if ratio < 1 else '':6}"
    else:
        line += f"{'-':>11}{'-':>7}{'':7}"
    line += f"{counts['plain']:11.0f}" if "plain" in counts else f"{'-':>11}"
    for model in models:
        estimates = [f"{cycles(profiles[name], model):.0f}" for name in ["ours", *peers[:1]]]
        line += f"{' / '.join(estimates):>24}"
    print(line, *peers[:1], sep="  ")


def main(target: str, runner: str, plugin: str, program: str, *arguments: str) -> None:
    models = MODELS if target == "arm64" and os.environ.get("CYCLES") else []
    print(f"\n{target:24}{'ours':>11}{'best peer':>11}{'ratio':>7}{'plain loop':>18}"
          + "".join(f"{name + ' cycles':>24}" for name in models), flush=True)
    for row, profiles in count(runner, "-plugin", plugin, program, "--count", *arguments).items():
        print_row(row, profiles, models)


if __name__ == "__main__":
    main(*sys.argv[1:])
