#!/usr/bin/env python3
"""Write, as C, the mappings of pads that a build of SDL holds. The library is only read, so it may
be for any CPU. A gamecontrollerdb.txt will do as well."""

import argparse
import re
from pathlib import Path

CREDIT = (b"# From the game controller database of SDL (libsdl.org), in an altered form.\n"
          b"# Copyright (C) Sam Lantinga and contributors; zlib licence.")
MAPPING = re.compile(rb"(?<![0-9a-f])([0-9a-f]{32}),[^,\0\n]*,([ -~]*:[ -~]*)")


def literal_of(line: bytes) -> str:
    return '"' + re.sub(r'["\\?]', r"\\\g<0>", line.decode()).replace("\n", r"\n") + r'\n"'


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("output", type=Path)
    parser.add_argument("library", type=Path, nargs="?", help="with none, the database is empty")
    arguments = parser.parse_args()

    found = MAPPING.findall(arguments.library.read_bytes()) if arguments.library else []
    if arguments.library and not found:
        parser.exit(1, f"{arguments.library} holds no mappings of pads; name another with "
                       "-Dpad_database=FILE, or go without by -Dpad_database=none\n")
    lines = [CREDIT, *(guid + b",," + fields for guid, fields in found)]
    arguments.output.write_text(
        '#include "input/map/controller_db.h"\n\n'
        f"const int kv_built_in_pad_count = {len({guid for guid, _ in found})};\n"
        "const char kv_built_in_pads[] =\n" + "\n".join(map(literal_of, lines)) + ";\n",
        encoding="ascii")


if __name__ == "__main__":
    main()
