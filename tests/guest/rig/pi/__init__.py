"""A Raspberry Pi 3 or 4 for the unmodified vc4 driver, on QEMU's `virt` machine.

A device tree puts the Pi's registers in RAM that the kernel is told not to use. The host shares
that RAM, plays the hardware's part in it, and raises interrupts through QEMU's qtest protocol.
"""

from .board import COMPOSITE, HDMI_1, HDMI_2, Pi
from .edid import DVI_MONITOR, SILENT_TV, TV

__all__ = ["COMPOSITE", "DVI_MONITOR", "HDMI_1", "HDMI_2", "Pi", "SILENT_TV", "TV"]
