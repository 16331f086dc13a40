"""The EDIDs of three 1080p screens."""

import struct

BLOCK_SIZE = 128

IDENTITY = b"\0\xff\xff\xff\xff\xff\xff\0" + b"\x52\x74" + bytes(6) + bytes([1, 30])
VERSION = bytes([1, 3])
DIGITAL_16_BY_9 = bytes([0x80, 160, 90, 120, 0x0A]) + bytes(10)
# 720x400@70, 640x480@60, 800x600@60 and 1024x768@60, and no standard timings.
PC_TIMINGS = bytes([0xA1, 0x08, 0]) + b"\1\1" * 8
FULL_HD = struct.pack("<H", 14850) + bytes(
    [128, 24, 0x71, 56, 45, 0x40, 88, 44, 0x45, 0, 160, 90, 0, 0, 0, 0x1E])
NAME = b"\0\0\0\xfc\0Test TV\n     "
UNUSED = b"\0\0\0\x10" + bytes(14)

# The data blocks of CTA-861.
TV_MODES = bytes([0x49, 16, 31, 4, 19, 5, 3, 2, 6, 18])
STEREO_PCM = bytes([0x23, 9, 7, 7])
TWO_SPEAKERS = bytes([0x83, 1, 0, 0])
HDMI_VENDOR = bytes([0x65, 3, 12, 0, 0x10, 0])
YCBCR, BASIC_AUDIO = 0x30, 0x40


def sealed(block):
    return block.ljust(BLOCK_SIZE - 1, b"\0") + bytes([-sum(block) % 256])


def edid(*extensions):
    base = IDENTITY + VERSION + DIGITAL_16_BY_9 + PC_TIMINGS + FULL_HD + NAME + 2 * UNUSED
    return b"".join(map(sealed, [base + bytes([len(extensions)]), *extensions]))


def cta_extension(abilities, data_blocks):
    tag, revision, header_size = 2, 3, 4
    return bytes([tag, revision, header_size + len(data_blocks), abilities]) + data_blocks


TV = edid(cta_extension(YCBCR | BASIC_AUDIO, TV_MODES + STEREO_PCM + TWO_SPEAKERS + HDMI_VENDOR))
SILENT_TV = edid(cta_extension(YCBCR, TV_MODES + HDMI_VENDOR))
DVI_MONITOR = edid()
