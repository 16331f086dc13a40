"""Tiny cartridges for real cores. Each colours the screen. Those for Nintendo's Game Boys and
Super NES also add one to the first byte of their battery-backed memory as they start."""


def image(size, pieces):
    rom = bytearray(size)
    for offset, piece in pieces.items():
        piece = bytes.fromhex(piece) if isinstance(piece, str) else piece
        rom[offset:offset + len(piece)] = piece
    return rom


def words(*values, size=4):
    return b"".join(value.to_bytes(size, "little") for value in values)


def game_boy():
    """Vertical stripes, on a cartridge with a clock."""
    rom = image(0x8000, {
        0x100: "00 c3 50 01",                    # nop; jp $150
        0x104: "ce ed 66 66",                    # What emulators look for.
        0x134: b"STRIPES",
        0x147: "10 00 02",                       # MBC3 with a clock and a battery; 32 KB; 8 KB
        0x150: "3e 0a ea 00 00"                  # Enable the RAM.
               "21 00 a0 34"                     # inc [$a000]
               "af e0 40"                        # Screen off.
               "21 00 80 06 10 3e f0 22 05 20 fc"  # Tile 0: sixteen bytes of $f0.
               "3e e4 e0 47 3e 91 e0 40"         # Palette; screen on.
               "76 18 fd",                       # halt, for ever
    })
    rom[0x14D] = (-sum(rom[0x134:0x14D]) - 25) % 256
    return rom


def game_boy_advance():
    """A green screen."""
    return image(0x10000, {
        0x00: words(0xEA00002E),  # b 0xc0
        0xA0: b"GREEN",
        0xB2: "96",
        0xC0: words(
            0xE3A0040E, 0xE5D01000, 0xE2811001, 0xE5C01000,  # [0x0e000000] += 1
            0xE3A00405, 0xE3A01E3E, 0xE1C010B0,              # The backdrop is 0x03e0.
            0xE3A00301, 0xE3A01000, 0xE1C010B0,              # Screen on.
            0xEF020000, 0xEAFFFFFD,                          # Halt, for ever.
        ),
        0x200: b"SRAM_V113",
    })


def super_nes():
    """A red screen."""
    return image(0x8000, {
        0x0000: "78 18 fb"                       # sei; native mode
                "a2 33 9e 00 21 ca d0 fa"        # Clear the picture's registers.
                "af 00 00 70 1a 8f 00 00 70"     # [$700000] += 1
                "9c 21 21 a9 1f 8d 22 21 9c 22 21"  # The backdrop is $001f.
                "a9 0f 8d 00 21"                 # Screen on.
                "80 fe",
        0x7FC0: b"RED".ljust(21),
        0x7FD5: "20 02 05 03 01 00 00 ff ff 00 00",  # LoROM with a battery; 32 KB; 8 KB; NTSC
        0x7FFC: "00 80",
    })


def pc_engine():
    """A red screen."""
    return image(0x2000, {
        0x0000: "78 d4 a9 ff 53 01"                    # sei; fast; map the hardware
                "9c 02 04 9c 03 04 a9 38 8d 04 04 9c 05 04"  # Colour 0 is red,
                "9c 02 04 a9 01 8d 03 04 a9 38 8d 04 04 9c 05 04"  # and so is the border.
                "03 0b 13 1f 23 04"                    # 256 pixels across.
                "03 0d 13 ef 23 00"                    # 240 lines.
                "80 fe",
        0x1FFE: "00 e0",
    })


def wonderswan():
    """A red screen."""
    return image(0x10000, {
        0x0000: "fa 31 c0 8e d8 e6 00 e6 01"  # cli; no layers; the backdrop is colour 0
                "b0 c0 e6 60"                 # Colour mode.
                "c7 06 00 fe 00 0f"           # Colour 0 is $0f00.
                "b0 01 e6 14 eb fe",          # Screen on.
        0xFFF0: "ea 00 00 00 f0 00 00 01",    # jmp $f000:0; for the colour model
    })


def virtual_boy():
    """A lit screen."""
    def store(address, value):
        return words(0xBC20, (address + 0x8000) >> 16,  # movhi to r1
                     0xA040, value,                     # movea to r2
                     0xD441, address & 0xFFFF, size=2)  # st.h r2, [r1]

    return image(0x400, {
        0x000: store(0x3DBE0, 0x40)                     # No worlds.
        + store(0x5F824, 32) + store(0x5F826, 64) + store(0x5F828, 32)  # Brightness.
        + store(0x5F870, 3)                             # The backdrop is the brightest.
        + store(0x5F822, 0x302) + store(0x5F842, 2)     # Display and drawing on.
        + words(0x8A00, size=2),
        0x3F0: words(0xABFF, 0xFC10, size=2),           # jr to the start
    })


def nintendo_ds():
    """A red upper screen."""
    return image(0x20000, {
        0x0000: b"RED",
        0x000C: b"####",
        0x0020: words(0x200, 0x2000000, 0x2000000, 0x100,   # Each CPU's code: where it lies,
                      0x400, 0x2380000, 0x2380000, 0x100),  # starts and goes, and its size.
        0x0200: words(
            0xE3A00301, 0xE3A01902, 0xE3811003, 0xE5801304,  # Power on.
            0xE3A01801, 0xE5801000,                          # Screen on.
            0xE3A00405, 0xE3A0101F, 0xE1C010B0,              # The backdrop is 0x001f.
            0xEE070F90, 0xEAFFFFFD,                          # Halt, for ever.
        ),
        0x0400: words(0xEAFFFFFE),
    })


def playstation_bios():
    """It only jumps to where the core puts its loader of programs."""
    return image(0x80000, {0: words(0x0BF01A64, 0)})  # j 0xbfc06990


def playstation():
    """A red screen."""
    def send(port, value):
        return words(0x3C090000 | value >> 16, 0x35290000 | value & 0xFFFF, 0xAD090000 | port)

    draw, control = 0x1810, 0x1814
    return image(0x1000, {
        0x000: b"PS-X EXE",
        0x010: words(0x80010000, 0, 0x80010000, 0x800),  # Where it starts and goes, and its size.
        0x030: words(0x801FFF00),                        # The stack.
        0x800: words(0x3C081F80)                         # lui t0, 0x1f80
        + send(control, 0) + send(control, 0x08000001) + send(control, 0x03000000)  # Screen on.
        + send(draw, 0x020000FF) + send(draw, 0) + send(draw, 0x01000200)           # Fill it.
        + words(0x1000FFFF, 0),
    })


def game_boy_with_a_tone():
    """The stripes scroll, twice as fast while Right is held, and a tone plays."""
    rom = game_boy()
    start = rom.index(bytes.fromhex("76 18 fd"))
    code = bytes.fromhex(
        "3e 80 e0 26 3e 77 e0 24 3e ff e0 25"  # Sound on, on both sides.
        "3e 80 e0 11 3e f0 e0 12 3e 87 e0 14"  # A square wave that never ends.
        "3e 01 e0 ff 3e 20 e0 00"              # Wake at vblank; choose the directions.
        "af e0 0f 76"                          # halt
        "f0 00 2f e6 01 3c"                    # 1, or 2 for Right
        "47 f0 43 80 e0 43 18 ee")             # Add it to the scroll; again.
    rom[start:start + len(code)] = code
    return rom
