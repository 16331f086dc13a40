"""The HDMI ports, with their hot-plug lines and DDC buses."""

SCHEDULER_WANTS_HDMI, SCHEDULER_IS_HDMI = 1 << 0, 1 << 1


class Ddc:
    """An I2C controller with a monitor that answers, or none.

    A FIFO cannot be played in RAM, so no data crosses it. Once the kernel has an answer, it takes
    the EDID from the file that drm.edid_firmware names.
    """
    CONTROL, STATUS = 0x00, 0x04
    READ, START, INTERRUPT_WHEN_DONE = 1 << 0, 1 << 7, 1 << 8
    DONE, NO_ANSWER = 1 << 1, 1 << 8
    WANTS_DATA, HAS_DATA = 1 << 2 | 1 << 4, 1 << 3 | 1 << 5

    def __init__(self, bus):
        self._registers, self._interrupt = bus.new_block(), bus.new_interrupt()
        self.label = f"ddc_{self._registers.address:x}"

    def node(self):
        return f"""{self.label}: i2c@{self._registers.address:x} {{
            compatible = "brcm,bcm2835-i2c"; reg = <{self._registers.reg}>;
            interrupts = <{self._interrupt.cells}>;
            clocks = <&clock>; clock-frequency = <100000>; }};"""

    def play(self, port):
        while True:
            yield
            control = self._registers[self.CONTROL]
            if not control & self.START:
                continue
            if not (port.plugged and port.edid):
                yield from self._report(self.NO_ANSWER)
                continue
            yield from self._report(self.HAS_DATA if control & self.READ else self.WANTS_DATA)
            if control & self.INTERRUPT_WHEN_DONE:
                yield from self._report(self.DONE)

    def _report(self, status):
        self._registers[self.STATUS] = status
        yield from self._interrupt.until_handled()


class Port:
    def __init__(self, bus):
        self.plugged, self.edid = False, None
        self.ddc = Ddc(bus)
        self._registers = bus.new_block()

    def play(self):
        while True:
            self._show_hot_plug()
            self._registers[self.PACKETS_SENT] = self._registers[self.PACKETS_WANTED]
            scheduler = self._registers[self.SCHEDULER]
            if bool(scheduler & SCHEDULER_WANTS_HDMI) != bool(scheduler & SCHEDULER_IS_HDMI):
                self._registers[self.SCHEDULER] = scheduler ^ SCHEDULER_IS_HDMI
            yield


class Pi3Port(Port):
    """Its hot-plug line is a GPIO pin, which the kernel reads every ten seconds."""
    PACKETS_WANTED, PACKETS_SENT, SCHEDULER = 0xA0, 0xA4, 0xC0
    PIN_LEVELS = 0x34
    dma_request = 17

    def __init__(self, bus, pins):
        super().__init__(bus)
        self._pins, self._hd = pins, bus.new_block()

    def node(self):
        return f"""hdmi {{
            compatible = "brcm,bcm2835-hdmi"; reg = <{self._registers.reg} {self._hd.reg}>;
            clocks = <&clock &clock>; clock-names = "pixel", "hdmi";
            hpd-gpios = <&pins 0 0>; ddc = <&{self.ddc.label}>;
            dmas = <&dma {self.dma_request}>; dma-names = "audio-rx"; }};"""

    def _show_hot_plug(self):
        self._pins[self.PIN_LEVELS] = self.plugged


class Pi4Port(Port):
    PACKETS_WANTED, PACKETS_SENT, SCHEDULER, HOT_PLUG = 0xBC, 0xC4, 0xE0, 0x1A8
    IDLE_BLOCKS = "dvp", "phy", "rm", "packet", "metadata", "csc", "cec"
    INTERRUPTS = "cec-tx", "cec-rx", "hpd-connected", "hpd-removed"

    def __init__(self, bus, index, shared_hd):
        super().__init__(bus)
        self._index, self.dma_request = index, (10, 17)[index]
        self._blocks = {"hdmi": self._registers, "hd": shared_hd,
                        **{name: bus.new_block() for name in self.IDLE_BLOCKS}}
        self._interrupts = {name: bus.new_interrupt() for name in self.INTERRUPTS}

    def node(self):
        return f"""hdmi{self._index} {{
            compatible = "brcm,bcm2711-hdmi{self._index}";
            reg = <{" ".join(block.reg for block in self._blocks.values())}>;
            reg-names = {strings(self._blocks)};
            interrupts = <{" ".join(line.cells for line in self._interrupts.values())}>;
            interrupt-names = {strings(self._interrupts)};
            clocks = <&clock &clock &clock &clock>; clock-names = "hdmi", "bvb", "audio", "cec";
            resets = <&dvp {self._index}>; ddc = <&{self.ddc.label}>;
            dmas = <&dma {self.dma_request}>; dma-names = "audio-rx"; }};"""

    def _show_hot_plug(self):
        if self._registers[self.HOT_PLUG] != self.plugged:
            self._registers[self.HOT_PLUG] = self.plugged
            self._interrupts["hpd-connected" if self.plugged else "hpd-removed"].fire()


def strings(names):
    return ", ".join(f'"{name}"' for name in names)
