"""The HVS, which composes planes from a display list, and the pixel valves that time its output."""

import functools
import operator
from dataclasses import dataclass

from ..picture import Picture
from .bus import bits

CHANNELS = range(3)
NEXT_LIST, ACTIVE_LIST = 0x20, 0x30  # A word for each channel.
CHANNEL_CONTROL, CHANNEL_STATUS, CHANNEL_STRIDE = 0x40, 0x48, 0x10
CHANNEL_ENABLED, CHANNEL_EMPTY = 1 << 31, 1 << 28

ENTRY_KIND, ENTRY_WORDS, ENTRY_FORMAT = (31, 30), (29, 24), (3, 0)
PLANE_ENTRY, RGB565 = 1, 4
WIDTH, HEIGHT, PITCH = (12, 0), (28, 16), (15, 0)


@dataclass(frozen=True)
class Generation:
    """Where the HVS of the Pi 3 and that of the Pi 4 differ. Pairs are ranges of bits."""
    compatible: str
    lists: int
    screen_width: tuple
    screen_height: tuple
    unscaled: int
    x: tuple
    y: tuple
    position_words: int
    flips: tuple  # The entry's word that has them, and the bits for across and for down.


HVS4 = Generation("brcm,bcm2835-hvs", lists=0x2000, screen_width=(23, 12), screen_height=(11, 0),
                  unscaled=1 << 4, x=(11, 0), y=(23, 12), position_words=1,
                  flips=(0, 1 << 16, 1 << 15))
HVS5 = Generation("brcm,bcm2711-hvs", lists=0x4000, screen_width=(28, 16), screen_height=(12, 0),
                  unscaled=1 << 15, x=(13, 0), y=(27, 16), position_words=2,
                  flips=(1, 1 << 15, 1 << 31))


@dataclass(frozen=True)
class Plane:
    source: tuple  # The buffer's width and height.
    place: tuple  # x, y, w and h on the screen.
    address: int  # Of the row that is shown first.
    pitch: int
    depth: int
    flipped: tuple  # Across, and down.


@dataclass(frozen=True)
class DisplayList:
    size: tuple
    planes: list


class Scaler:
    def __init__(self, bus, generation):
        self._bus, self._generation = bus, generation
        self.registers, self._interrupt = bus.new_block(), bus.new_interrupt()
        self.flips = 0

    def node(self):
        return f"""hvs {{
            compatible = "{self._generation.compatible}"; reg = <{self.registers.reg}>;
            interrupts = <{self._interrupt.cells}>; clocks = <&core_clock>; }};"""

    def end_frame(self):
        for channel in CHANNELS:
            wanted = self.registers[NEXT_LIST + 4 * channel]
            self.flips += wanted != self.registers[ACTIVE_LIST + 4 * channel]
            self.registers[ACTIVE_LIST + 4 * channel] = wanted
            self.registers[CHANNEL_STATUS + CHANNEL_STRIDE * channel] = CHANNEL_EMPTY

    def display_list(self, channel):
        """None while the channel is off."""
        control = self.registers[CHANNEL_CONTROL + CHANNEL_STRIDE * channel]
        if not control & CHANNEL_ENABLED:
            return None
        layout, planes = self._generation, []
        entry = layout.lists + 4 * self.registers[ACTIVE_LIST + 4 * channel]
        while bits(self.registers[entry], ENTRY_KIND) == PLANE_ENTRY:
            planes.append(self._plane(entry))
            entry += 4 * max(bits(self.registers[entry], ENTRY_WORDS), 1)
        size = bits(control, layout.screen_width), bits(control, layout.screen_height)
        return DisplayList(size, planes)

    def _plane(self, entry):
        layout = self._generation
        words = [self.registers[entry + 4 * i] for i in range(9)]
        control, position = words[:2]
        rest = words[1 + layout.position_words:]
        shown = rest[0] if control & layout.unscaled else rest.pop(0)
        source, _, address, _, pitch = rest[:5]
        flip_word, *flips = layout.flips
        return Plane(source=size_in(source),
                     place=(bits(position, layout.x), bits(position, layout.y), *size_in(shown)),
                     address=address, pitch=bits(pitch, PITCH),
                     depth=16 if bits(control, ENTRY_FORMAT) == RGB565 else 32,
                     flipped=tuple(bool(words[flip_word] & flip) for flip in flips))

    def compose(self, display_list):
        """The picture, scaled by nearest neighbours where the real HVS would smooth it."""
        width, height = display_list.size
        rows = [bytearray(3 * width) for _ in range(height)]
        for plane in display_list.planes:
            left, top, w, h = plane.place
            source_rows = self._stretched_rows(plane)
            for y, row in enumerate(rows[top:top + h]):
                row[3 * left:3 * (left + w)] = source_rows[y * len(source_rows) // h]
        return Picture(width, height, b"".join(rows))

    def _stretched_rows(self, plane):
        (source_w, source_h), w = plane.source, plane.place[2]
        across, down = (-1 if flipped else 1 for flipped in plane.flipped)
        start = plane.address - (plane.pitch * (source_h - 1) if down < 0 else 0)
        pixels = self._bus.read(start, plane.pitch * source_h)
        columns = range(source_w)[::across]
        pick = operator.itemgetter(*(4 * columns[x * source_w // w] + part
                                     for x in range(w) for part in (2, 1, 0)))

        @functools.cache
        def stretch(row):
            return bytes(pick(row if plane.depth == 32 else deepened(row)))

        return [stretch(pixels[y * plane.pitch:(y + 1) * plane.pitch])
                for y in range(source_h)[::down]]


def size_in(word):
    # Bit 28 is an alpha flag on the Pi 3, and no test has a plane of 4096 rows.
    return bits(word, WIDTH), bits(word, HEIGHT) % 4096


@functools.cache
def xrgb_of(rgb565):
    fields = ((4, 0), 31), ((10, 5), 63), ((15, 11), 31)
    return bytes([*(bits(rgb565, field) * 255 // top for field, top in fields), 0])


def deepened(row):
    return b"".join(map(xrgb_of, memoryview(row).cast("H")))


class PixelValve:
    CONTROL, V_CONTROL, INTERRUPTS_ENABLED, INTERRUPT_STATUS = 0x00, 0x04, 0x24, 0x28
    HORIZONTAL_A, HORIZONTAL_B, VERTICAL_A, VERTICAL_B = 0x0C, 0x10, 0x14, 0x18
    CLOCK_SELECT, VEC_CLOCK = (3, 2), 2
    VIDEO_ENABLED, INTERLACED = 1 << 0, 1 << 4
    FRONT_PORCH_START = 1 << 7

    def __init__(self, bus, compatible):
        self._compatible = compatible
        self._registers, self._interrupt = bus.new_block(), bus.new_interrupt()

    def node(self):
        return f"""pixelvalve@{self._registers.address:x} {{
            compatible = "{self._compatible}"; reg = <{self._registers.reg}>;
            interrupts = <{self._interrupt.cells}>; }};"""

    @property
    def running(self):
        return bool(self._registers[self.V_CONTROL] & self.VIDEO_ENABLED)

    @property
    def feeds_vec(self):
        return bits(self._registers[self.CONTROL], self.CLOCK_SELECT) == self.VEC_CLOCK

    @property
    def interlaced(self):
        return bool(self._registers[self.V_CONTROL] & self.INTERLACED)

    @property
    def horizontal(self):
        """The active pixels, front porch, sync and back porch. A Pi 4 counts HDMI's in pairs."""
        return self._timings(self.HORIZONTAL_A, self.HORIZONTAL_B)

    @property
    def vertical(self):
        """The same, in the lines of a field."""
        return self._timings(self.VERTICAL_A, self.VERTICAL_B)

    def _timings(self, a, b):
        back_porch, sync = divmod(self._registers[a], 1 << 16)
        front_porch, active = divmod(self._registers[b], 1 << 16)
        return active, front_porch, sync, back_porch

    def end_frame(self):
        if self.running and self._registers[self.INTERRUPTS_ENABLED] & self.FRONT_PORCH_START:
            self._registers[self.INTERRUPT_STATUS] = self.FRONT_PORCH_START
            self._interrupt.fire()
