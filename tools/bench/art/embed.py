#!/usr/bin/env python3
"""Turn a picture file into C: embed.py PICTURE OUTPUT. sprites.pcx becomes art_sprites_file."""

import sys
from pathlib import Path


def main(picture: Path, output: Path) -> None:
    data = picture.read_bytes()
    lines = "\n".join("".join(f"{byte}," for byte in data[start:start + 32])
                      for start in range(0, len(data), 32))
    output.write_text(
        '#include "base/bytes.h"\n\n'
        f"static const uint8_t data[] = {{\n{lines}\n}};\n\n"
        f"const kv_bytes art_{picture.stem}_file = {{ data, sizeof data }};\n"
    )


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
