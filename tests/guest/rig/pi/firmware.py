"""The mailbox of a Pi 4's firmware. It agrees to every request."""

import time

READ_STATUS, WRITE = 0x18, 0x20
EMPTY = 1 << 30
CHANNEL_MASK = 0xF

RESULT, TAG, SECOND_VALUE = 4, 8, 24  # In a request.
SUCCESS = 1 << 31
GET_MAX_CLOCK_RATE, CORE_HZ = 0x3_0004, 500_000_000


class Firmware:
    def __init__(self, bus):
        self._bus = bus
        self._registers, self._interrupt = bus.new_block(), bus.new_interrupt()

    def node(self):
        return f"""mailbox: mailbox {{
            compatible = "brcm,bcm2835-mbox"; reg = <{self._registers.reg}>;
            interrupts = <{self._interrupt.cells}>; #mbox-cells = <0>; }};
        firmware {{ compatible = "raspberrypi,bcm2835-firmware"; mboxes = <&mailbox>; }};"""

    def play(self):
        while True:
            self._registers[READ_STATUS] = EMPTY
            yield
            if request := self._registers[WRITE] & ~CHANNEL_MASK:
                yield from self._answer(request)

    def _answer(self, request):
        if self._bus[request + TAG] == GET_MAX_CLOCK_RATE:
            self._bus[request + SECOND_VALUE] = CORE_HZ
        self._bus[request + RESULT] = SUCCESS
        self._registers[WRITE] = self._registers[READ_STATUS] = 0
        yield from self._interrupt.until_taken()
        # The handler reads until the mailbox is empty, and a read leaves no trace in RAM.
        surely_read = time.monotonic() + 0.1
        while time.monotonic() < surely_read:
            yield
