"""Puts the parts of a Pi together, and runs them beside a Machine."""

import contextlib
import functools
import shutil
import tempfile
import threading
import time
from pathlib import Path

from ..host import capture, require
from ..picture import Picture
from . import sd, sound
from .bus import REGISTERS_MB, Bus, bits
from .edid import TV
from .firmware import Firmware
from .hdmi import Pi3Port, Pi4Port
from .scaler import CHANNELS, HVS4, HVS5, PixelValve, Scaler

HDMI_1, HDMI_2, COMPOSITE = "HDMI-A-1", "HDMI-A-2", "Composite-1"
VIRT = "virt,gic-version=2,highmem=off"
FRAME_RATE = 60

VALVES = {3: {HDMI_1: 2, COMPOSITE: 2}, 4: {HDMI_1: 2, HDMI_2: 4, COMPOSITE: 3}}
# The HVS registers that say which channel feeds a Pi 4's port. All else has a fixed one.
CHANNEL_MUXES, MUX_FIELD, FIXED_CHANNEL = {HDMI_1: 0x18, HDMI_2: 0x14}, (31, 30), 1
VEC_CONFIG, STANDARD_FIELD, TV_STANDARDS = 0x104, (1, 0), ("NTSC", "PAL", "PAL-M", "PAL-N")


@functools.cache
def virt_tree():
    with tempfile.NamedTemporaryFile() as tree:
        capture("qemu-system-aarch64", "-M", f"{VIRT},dumpdtb={tree.name}", "-cpu", "cortex-a53",
                "-nodefaults", "-display", "none")
        return capture("dtc", "-q", "-I", "dtb", "-O", "dts", tree.name)


class Pi:
    """The `board` of one Machine."""

    MODULES = """fixed gpio_regulator i2c_bcm2835 snd_soc_hdmi_codec vc4
                 mmc_block sdhci_iproc""".split()

    def __init__(self, model, monitors=None, *, composite=False, sd_card=None, slowdown=2):
        """`monitors` is {port: EDID, or None for a monitor without}; by default a TV on HDMI-A-1.

        `sd_card` is a file whose size is a power of two. Vblank and sound are `slowdown` times
        slower than real, so that an emulated CPU keeps up.
        """
        require("dtc")
        self.model, self._slowdown = model, slowdown
        self._monitors = {HDMI_1: TV} if monitors is None else monitors
        self._composite, self._sd_card = composite, sd_card
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._play, daemon=True)

    def plug(self, port=HDMI_1):
        self.ports[port].plugged = True

    def unplug(self, port=HDMI_1):
        self.ports[port].plugged = False

    @property
    def flips(self):
        """How many vblanks have brought a new display list."""
        return self._scaler.flips

    @property
    def tv_standard(self):
        """That of the composite encoder."""
        return TV_STANDARDS[bits(self._vec[VEC_CONFIG], STANDARD_FIELD)]

    def valve(self, connector=HDMI_1):
        """The PixelValve, which has the connector's timings."""
        return self._valves[VALVES[self.model][connector]]

    def display_list(self, connector=HDMI_1):
        """None while the connector is dark."""
        valve = self.valve(connector)
        if not valve.running:
            return None
        if self.model == 3 and valve.feeds_vec != (connector == COMPOSITE):
            return None
        channel = FIXED_CHANNEL
        if self.model == 4 and connector in CHANNEL_MUXES:
            channel = bits(self._scaler.registers[CHANNEL_MUXES[connector]], MUX_FIELD)
        return self._scaler.display_list(channel) if channel in CHANNELS else None

    def picture(self, connector=None):
        """By default that of the first connector that is lit. A dark one's is empty."""
        for name in [connector] if connector else VALVES[self.model]:
            if display_list := self.display_list(name):
                return self._scaler.compose(display_list)
        return Picture(0, 0, b"")

    def take_sound(self, port=HDMI_1):
        """The IEC958 frames that the port has got since the last call."""
        return self._dma.take(self.ports[port].dma_request)

    # The rest is for Machine.

    def prepare(self, folder, initramfs, memory_mb):
        """Sets `initramfs`, `qemu_args`, `kernel_args` and `fds`."""
        self._bus = bus = Bus(memory_mb)
        self._build()
        capture("dtc", "-q", "-o", folder / "pi.dtb", input=virt_tree() + self._tree())
        self.initramfs = self._add_edids(folder, initramfs)
        self.fds = [bus.ram_fd, bus.qtest_end.fileno()]
        size = f"{memory_mb + REGISTERS_MB}M"
        self.qemu_args = [
            "-M", f"{VIRT},memory-backend=ram", "-m", size, "-dtb", folder / "pi.dtb", "-object",
            f"memory-backend-file,id=ram,size={size},mem-path=/proc/self/fd/{bus.ram_fd},share=on",
            "-chardev", f"socket,id=bus,fd={bus.qtest_end.fileno()}",
            "-object", "qtest,id=qtest,chardev=bus,log=none",
            *(sd.qemu_args(self._sd_card) if self._sd_card else []),
        ]
        edids = ",".join(f"{port}:{port}" for port, edid in self._monitors.items() if edid)
        self.kernel_args = [f"mem={memory_mb}M", "firmware_class.path=/edid",
                            f"drm.edid_firmware={edids}"]

    def start(self):
        self._bus.qtest_end.close()
        self._thread.start()

    def stop(self):
        """Comes after QEMU's end. The last picture and sound can no longer be had."""
        if not self._stopping.is_set():
            self._stopping.set()
            self._thread.join()
            self._bus.close()

    def _build(self):
        bus = self._bus
        self._pins, self._vec = bus.new_block(), bus.new_block()
        self._dma = sound.Dma(bus, self._slowdown)
        if self.model == 3:
            self._chip, self._scaler, valves = "bcm2835", Scaler(bus, HVS4), 3
            self.ports = {HDMI_1: Pi3Port(bus, self._pins)}
            self._firmware = []
        else:
            self._chip, self._scaler, valves = "bcm2711", Scaler(bus, HVS5), 5
            hd = bus.new_block()
            self.ports = {HDMI_1: Pi4Port(bus, 0, hd), HDMI_2: Pi4Port(bus, 1, hd)}
            self._firmware = [Firmware(bus)]
        self._valves = [PixelValve(bus, f"brcm,{self._chip}-pixelvalve{i}") for i in range(valves)]
        for name, edid in self._monitors.items():
            self.ports[name].plugged, self.ports[name].edid = True, edid

    def _tree(self):
        ports = self.ports.values()
        parts = [*self._firmware, self._dma, *(port.ddc for port in ports), self._scaler,
                 *self._valves, *ports]
        nodes = self._idle_nodes() + [part.node() for part in parts]
        return f"""/ {{
            clock: clock {{
                compatible = "fixed-clock"; #clock-cells = <0>; clock-frequency = <163680000>; }};
            core_clock: core-clock {{
                compatible = "fixed-clock"; #clock-cells = <0>; clock-frequency = <600000000>; }};
            soc {{
                compatible = "simple-bus"; #address-cells = <1>; #size-cells = <1>;
                ranges = <0 0 0 0xf0000000>;
                {" ".join(nodes)}
                gpu {{ compatible = "brcm,{self._chip}-vc{self.model + 1}"; }}; }}; }};"""

    def _idle_nodes(self):
        """The devices that need no playing."""
        block, interrupt = self._bus.new_block, self._bus.new_interrupt
        nodes = [f"""
            pins: gpio {{
                compatible = "brcm,bcm2835-gpio"; reg = <{self._pins.reg}>;
                interrupts = <{" ".join(interrupt().cells for _ in range(3))}>;
                gpio-controller; #gpio-cells = <2>; }};
            txp {{
                compatible = "brcm,bcm2835-txp"; reg = <{block().reg}>;
                interrupts = <{interrupt().cells}>; }};"""]
        if self.model == 4:
            nodes.append(f"""dvp: dvp {{
                compatible = "brcm,brcm2711-dvp"; reg = <{block().reg}>; clocks = <&clock>;
                #clock-cells = <1>; #reset-cells = <1>; }};""")
        if self._composite:
            nodes.append(f"""vec {{
                compatible = "brcm,{self._chip}-vec"; reg = <{self._vec.reg}>;
                clocks = <&clock>; }};""")
        return nodes + [sd.NODES] if self._sd_card else nodes

    def _add_edids(self, folder, initramfs):
        """They travel in an archive of their own, in front of the guest's."""
        edids = {f"edid/{port}": edid for port, edid in self._monitors.items() if edid}
        (folder / "edid").mkdir()
        for path, edid in edids.items():
            (folder / path).write_bytes(edid)
        joined = folder / "initramfs"
        capture("cpio", "--create", "--format=newc", "-O", joined,
                input="\n".join(["edid", *edids]), cwd=folder)
        with joined.open("ab") as archive, Path(initramfs).open("rb") as guests_own:
            shutil.copyfileobj(guests_own, archive)
        return joined

    def _play(self):
        """Each part is a generator, which yields when it has to wait."""
        parts = [self._play_vblanks(), *map(self._dma.play, sound.CHANNELS)]
        parts += [firmware.play() for firmware in self._firmware]
        for port in self.ports.values():
            parts += [port.play(), port.ddc.play(port)]
        with contextlib.suppress(ConnectionError):
            if self._sd_card:
                sd.map_registers(self._bus)
            while not self._stopping.is_set():
                for part in parts:
                    next(part)
                time.sleep(0.001)

    def _play_vblanks(self):
        due = 0
        while True:
            due = max(due + self._slowdown / FRAME_RATE, time.monotonic())
            while time.monotonic() < due:
                yield
            for part in self._scaler, *self._valves:
                part.end_frame()
            yield
