"""The Pi 4's SD host, whose driver waits for two regulators.

Its registers are those of QEMU's PCI SD host. Linux does not see that as a PCI device, because it
is the second function of a slot that has no first.
"""

SLOT, FUNCTION = 31, 1
CONFIGURATION = 0x3F00_0000 + (SLOT << 15) + (FUNCTION << 12)
COMMAND, BAR0 = 0x04, 0x10
MEMORY_AND_DMA = 0x6
ADDRESS = 0x3EFE_0000  # At the top of the PCI window, which Linux fills from below.
SPI = 3 + SLOT % 4

NODES = f"""
    sd_power: sd-power {{
        compatible = "regulator-fixed"; regulator-name = "sd-power";
        regulator-min-microvolt = <3300000>; regulator-max-microvolt = <3300000>; }};
    sd_level: sd-level {{
        compatible = "regulator-gpio"; regulator-name = "sd-level"; gpios = <&pins 4 0>;
        regulator-min-microvolt = <1800000>; regulator-max-microvolt = <3300000>;
        states = <1800000 1>, <3300000 0>; }};
    mmc {{
        compatible = "brcm,bcm2711-emmc2"; reg = <{ADDRESS:#x} 0x100>; interrupts = <0 {SPI} 4>;
        clocks = <&clock>; vmmc-supply = <&sd_power>; vqmmc-supply = <&sd_level>; }};"""


def qemu_args(card):
    return ["-drive", f"if=none,id=sd,format=raw,file={str(card).replace(',', ',,')}",
            "-device", f"sdhci-pci,addr={SLOT:x}.{FUNCTION}", "-device", "sd-card,drive=sd"]


def map_registers(bus):
    bus.write_device(CONFIGURATION + BAR0, ADDRESS)
    bus.write_device(CONFIGURATION + COMMAND, MEMORY_AND_DMA)
