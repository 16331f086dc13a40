"""Runs a program under qemu-user with count_blocks.c, and reads what was counted."""

import re
import subprocess
import sys
from collections import Counter
from typing import NamedTuple


class Block(NamedTuple):
    instructions: int
    code: bytes


Profile = dict[Block, float]  # The runs of each block in one operation.


def run(*command: str, text: str = "") -> subprocess.CompletedProcess[str]:
    result = subprocess.run(command, input=text, capture_output=True, text=True)
    if result.returncode:
        sys.exit(re.sub(r"^(block|counted|accounts) .*\n", "", result.stderr, flags=re.MULTILINE))
    return result


def count(*command: str) -> dict[str, dict[str, Profile]]:
    """The profile of each candidate of each row."""
    rows: dict[str, dict[str, Profile]] = {}
    blocks: Counter[Block] = Counter()
    for line in run(*command).stderr.splitlines():
        match line.split(maxsplit=3):
            case "block", runs, size, code:
                blocks[Block(int(size), bytes.fromhex(code))] += int(runs)
            case "counted", operations, row, candidate:
                profile = {block: total / int(operations) for block, total in blocks.items()}
                rows.setdefault(row, {})[candidate] = profile
                blocks.clear()
    return rows


def instructions(blocks: Profile) -> float:
    return sum(block.instructions * runs for block, runs in blocks.items())
