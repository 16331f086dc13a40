"""The DMA controller, which feeds IEC958 frames to the HDMI ports."""

import collections
import struct
import time
from typing import NamedTuple

from .bus import RAM, bits

RATE = 48000
FRAME_SIZE = 8

CHANNELS, CHANNEL_STRIDE = range(2), 0x100
STATUS, CONTROL_BLOCK, POSITION = 0x00, 0x04, 0x0C
ACTIVE = 1 << 0
REQUEST_LINE = (20, 16)  # In a control block's first word.


class Subframe(int):
    """One channel's word of an IEC958 frame."""

    @property
    def preamble(self):
        return bits(self, (3, 0))

    @property
    def sample(self):
        """Its top 16 bits, signed."""
        return (bits(self, (27, 12)) ^ 0x8000) - 0x8000

    @property
    def channel_status(self):
        return bits(self, (30, 30))

    @property
    def parity_is_even(self):
        return (self >> 4).bit_count() % 2 == 0


class Frame(NamedTuple):
    left: Subframe
    right: Subframe


class Dma:
    def __init__(self, bus, slowdown):
        self._bus, self._slowdown = bus, slowdown
        self._registers = bus.new_block()
        self._interrupts = [bus.new_interrupt() for _ in CHANNELS]
        self._sent = collections.defaultdict(bytearray)

    def node(self):
        return f"""dma: dma {{
            compatible = "brcm,bcm2835-dma"; reg = <{self._registers.reg}>;
            interrupts = <{" ".join(line.cells for line in self._interrupts)}>;
            interrupt-names = "dma0", "dma1"; brcm,dma-channel-mask = <3>; #dma-cells = <1>; }};"""

    def take(self, request_line):
        data = bytes(self._sent.pop(request_line, b""))
        return [Frame(*map(Subframe, words)) for words in struct.iter_unpack("<II", data)]

    def play(self, channel):
        base, due = CHANNEL_STRIDE * channel, 0
        while True:
            yield
            block = self._current_block(base)
            if not block:
                continue
            info, source, _, size, _, following = struct.unpack("<6I", self._bus.read(block, 24))
            self._registers[base + POSITION] = source
            # After a stall it does not catch up, since the guest has stalled too.
            due = max(due, time.monotonic() - 0.005) + size / FRAME_SIZE / RATE * self._slowdown
            while time.monotonic() < due:
                yield
            if self._current_block(base) == block:
                self._sent[bits(info, REQUEST_LINE)] += self._bus.read(source, size)
                self._registers[base + CONTROL_BLOCK] = following
                self._registers[base + POSITION] = self._bus[following + 4] if following else 0
                self._interrupts[channel].fire()

    def _current_block(self, base):
        """A late interrupt makes a stopped channel look active, but its blocks have been freed."""
        block = self._registers[base + CONTROL_BLOCK]
        running = self._registers[base + STATUS] & ACTIVE and block >= RAM
        return running and bits(self._bus[block], REQUEST_LINE) and block
