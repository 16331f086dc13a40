"""What the parts of a Pi share: the guest's RAM, room for registers, and interrupt lines."""

import itertools
import mmap
import os
import socket

RAM = 0x4000_0000
REGISTERS_MB = 16
BLOCK_SIZE = 0x1_0000
FIRST_FREE_SPI = 100

GIC = 0x0800_0000
GIC_PENDING, GIC_ACTIVE = GIC + 0x200, GIC + 0x300
SPI_BASE = 32


class Bus:
    def __init__(self, memory_mb):
        """The registers follow the kernel's `memory_mb`."""
        size = memory_mb + REGISTERS_MB << 20
        self.ram_fd = os.memfd_create("ram")
        os.ftruncate(self.ram_fd, size)
        self._ram = mmap.mmap(self.ram_fd, size)
        self._words = memoryview(self._ram).cast("I")
        self._blocks = itertools.count(RAM + (memory_mb << 20), BLOCK_SIZE)
        self._lines = itertools.count(FIRST_FREE_SPI)
        self._qtest, self.qtest_end = socket.socketpair()
        self._answers = self._qtest.makefile()

    def close(self):
        for stream in self._answers, self._qtest, self.qtest_end:
            stream.close()
        self._words.release()
        self._ram.close()
        os.close(self.ram_fd)

    def __getitem__(self, address):
        return self._words[(address - RAM) // 4]

    def __setitem__(self, address, value):
        self._words[(address - RAM) // 4] = value

    def read(self, address, size):
        return self._ram[address - RAM:address - RAM + size]

    def new_block(self):
        return Block(self, next(self._blocks))

    def new_interrupt(self):
        return Interrupt(self, next(self._lines))

    def read_device(self, address):
        """Reads a register of one of QEMU's own devices."""
        return int(self._ask(f"readl {address:#x}").split()[1], 16)

    def write_device(self, address, value):
        self._ask(f"writel {address:#x} {value:#x}")

    def _ask(self, command):
        self._qtest.sendall(f"{command}\n".encode())
        answer = self._answers.readline()
        if not answer:
            raise ConnectionError("QEMU has ended")
        return answer


class Block:
    """Registers of 32 bits, by their offsets."""

    def __init__(self, bus, address):
        self._bus, self.address = bus, address
        self.reg = f"{address:#x} {BLOCK_SIZE:#x}"  # For a device tree.

    def __getitem__(self, offset):
        return self._bus[self.address + offset]

    def __setitem__(self, offset, value):
        self._bus[self.address + offset] = value


class Interrupt:
    def __init__(self, bus, spi):
        self._bus = bus
        word, bit = divmod(SPI_BASE + spi, 32)
        self._offset, self._mask = 4 * word, 1 << bit
        self.cells = f"0 {spi} 1"  # For a device tree: shared, on a rising edge.

    def fire(self):
        self._bus.write_device(GIC_PENDING + self._offset, self._mask)

    def until_taken(self):
        """Fires, and yields until the guest has entered its handler."""
        self.fire()
        while self._bus.read_device(GIC_PENDING + self._offset) & self._mask:
            yield

    def until_handled(self):
        """Fires, and yields until the guest has left its handler."""
        yield from self.until_taken()
        while self._bus.read_device(GIC_ACTIVE + self._offset) & self._mask:
            yield


def bits(word, field):
    high, low = field
    return word >> low & (2 << high - low) - 1
