"""Boots Debian's kernel in QEMU. docs/testing.md shows how to use it."""

from .guest import Guest, Process, Result
from .host import Build, Kernel, Unavailable
from .machine import Machine, wait_until
from .pi import Pi
from .picture import Picture

__all__ = [
    "Build", "Guest", "Kernel", "Machine", "Pi", "Picture", "Process", "Result", "Unavailable",
    "wait_until",
]
